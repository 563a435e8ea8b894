"""What lasts from one fight to the next."""
