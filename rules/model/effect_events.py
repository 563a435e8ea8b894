"""What comes of an effect's own rules."""

from typing import Literal

from rules.model.events import FighterEvent


class Unaffected(FighterEvent):
    """One effect has kept off another."""

    kind: Literal["unaffected"] = "unaffected"
    name: str
    cause: str
