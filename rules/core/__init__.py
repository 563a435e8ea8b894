"""What every game shares, and what a game must provide."""
