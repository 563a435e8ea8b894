"""The real bot on a simulated Discord, with no token or network."""
