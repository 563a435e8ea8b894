"""What becomes of declared turns."""

from typing import Literal

from rules.model.events import FighterEvent, Who

Lapse = Literal["fallen", "lost", "over", "undone", "handed", "cleared", "replaced", "upgrade", "setting"]


class TurnDeclared(FighterEvent):
    """Always a secret. It is for the receipt, and no account of the fight tells it."""

    kind: Literal["turn_declared"] = "turn_declared"
    deeds: tuple[str, ...]  # none when a declaration is taken back
    named: tuple[Who, ...] = ()  # in those, so that erasure can find them
    afresh: bool = False


class Retargeted(FighterEvent):
    kind: Literal["retargeted"] = "retargeted"
    target: Who
    gone: Who | None  # none if the channel no longer knows of them
    fallback: bool = False


class Thwarted(FighterEvent):
    """What they declared has become impossible."""

    kind: Literal["thwarted"] = "thwarted"
    verb: str
    keeps_safe: bool


class DeclarationLapsed(FighterEvent):
    kind: Literal["declaration_lapsed"] = "declaration_lapsed"
    why: Lapse
