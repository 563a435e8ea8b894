"""Builds the library of the game `5e` from its sources. Run it as `python -m tests.library`."""
