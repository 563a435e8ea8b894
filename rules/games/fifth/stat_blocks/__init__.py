"""Reading stat blocks: `formats` finds the parts of one, and `sentences` makes figures of them."""
