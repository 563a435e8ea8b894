"""What runs by itself: the clock, pruning, and work in another process."""
