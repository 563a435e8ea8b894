"""Seeded random play through the real bot. test_random_play.py says how to run it for longer."""
