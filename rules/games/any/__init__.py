"""Any game: a fight with no rulebook, whose dice say how it works."""
