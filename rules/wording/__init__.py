"""Events in words, as Markdown. A game words its own events with `@word.register`."""

from rules.wording import fighters, maps, orders, party, prose, questions, reactions, rolls, rounds, table  # noqa: F401  (they register the shared events)
from rules.wording.line import Line, word

__all__ = ["Line", "word"]
