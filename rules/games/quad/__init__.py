"""Quad, the opposed-d6 game."""
