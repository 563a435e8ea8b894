"""A game that shared code has never heard of, and a fight in it through the real bot."""
