"""What becomes of an order that is never played."""

from typing import Literal

from rules.model.events import FighterEvent

Cancellation = Literal["cleared", "replaced", "undone", "handed", "out", "over"]


class OrderCancelled(FighterEvent):
    """Before its turn came, and not by its own player."""

    kind: Literal["order_cancelled"] = "order_cancelled"
    why: Cancellation


class WordsKept(FighterEvent):
    """All that the channel learns of an order's unspoken words."""

    kind: Literal["words_kept"] = "words_kept"


class WordsReturned(FighterEvent):
    """The words themselves, which are always a secret."""

    kind: Literal["words_returned"] = "words_returned"
    words: str
