"""Where fighters stand, and how they get about on a map."""
