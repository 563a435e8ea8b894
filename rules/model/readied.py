"""An attack or a spell that is held until its moment."""

from typing import Annotated, Literal

from rules.model.record import Count, Name, Record, on_upload, within
from rules.parsing.names import clean_text

Trigger = Literal["attacks", "casts", "comes near"]
TRIGGERS: tuple[Trigger, ...] = ("attacks", "casts", "comes near")
WHENS = (*TRIGGERS, "I give the word")  # those that a menu offers. A button holds a place in this
TRIGGER_TEXT = 100


class Readied(Record):
    when: Annotated[str, on_upload(lambda text: clean_text(text, TRIGGER_TEXT))]  # a trigger, or the player's words
    target: Count | None = None  # none for any enemy in sight
    spell: Name | None = None
    weapon: Name | None = None  # none for whatever is in hand
    entry: Count = 0  # which readied it, so that an old button releases no later one
    slot: Annotated[int, within(0, 9)] | None = None  # with which the spell has been paid for already
    hangs_on: Name | None = None  # an effect of its owner's, without which it is lost

    @property
    def by_hand(self) -> bool:
        """Only a person can tell when its moment has come."""
        return self.when not in TRIGGERS
