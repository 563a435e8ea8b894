"""A question that holds up play, and the end of one that is never answered."""

from typing import Literal

from rules.model.events import AnyWorking, Event, FighterEvent, Who

Withdrawal = Literal["undone", "upgrade", "impossible"]


class Asked(FighterEvent):
    kind: Literal["asked"] = "asked"
    text: str
    working: tuple[AnyWorking, ...] = ()  # the rolls so far
    lead_up: tuple[str, ...] = ()


class Withdrawn(Event):
    kind: Literal["withdrawn"] = "withdrawn"
    doer: Who | None
    why: Withdrawal
