"""The game, with no I/O. `rules.engine.apply` is the way in."""
