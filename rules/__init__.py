"""The game, with no I/O. `rules.engine.apply` is the way in."""

import sys

from rules.moves import Finder

sys.meta_path.insert(0, Finder())
