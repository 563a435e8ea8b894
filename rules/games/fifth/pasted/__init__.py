"""Stat blocks that users bring. Each reader finds the parts of a block, and `reading` makes a sheet of them."""
