"""Spells, in any game."""
