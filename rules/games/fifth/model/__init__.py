"""What the game stores: sheets, what they can do, and what a fight does to them."""
