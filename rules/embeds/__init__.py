"""State and events, worded and laid out for Discord."""
