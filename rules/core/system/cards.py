"""A game's part: its buttons, and what its cards say."""

from collections.abc import Sequence
from typing import Generic

from rules.core.system.records import P
from rules.core.system.released import ReleasedHooks
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.offer import Offer
from rules.model.record import Record
from rules.model.spell import Spell
from rules.model.table import Button


class CardRules(ReleasedHooks, Generic[P]):
    def engage(self, play: P, fighter: Fighter, target: Fighter) -> None:
        """What the first button does: attack, or else get closer."""
        raise NotImplementedError

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        """That button, if there is anything that it could do."""
        return Offer("Attack", "⚔️", "engage")

    def staple(self, fighter: Fighter) -> Spell | None:
        """A spell that costs nothing, and that they would rather open with than with their weapon."""
        return None

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        """The game's further buttons, of those that are possible now."""
        return []

    def passing(self, fighter: Fighter) -> Offer | None:
        """The button that gives up the rest of the turn, if they may."""
        return Offer("Pass", "⏭️", "pass")

    def follow_ups(self, fighters: Sequence[Fighter], entry: int, events: Sequence[Event]) -> list[Offer]:
        """Further buttons for the card of a log entry. Several with a `shared_label` fold into one."""
        return []

    def corrections(self, fighter: Fighter) -> list[Offer]:
        """What a GM's panel can do to this fighter at any time, beyond what it does in every game."""
        return []

    def failed_saves(self, events: Sequence[Event]) -> list[int]:
        """The fighters who failed a roll that a command of the game's own called for."""
        return []

    def answer(self, verb: str, argument: str, button: Button) -> Record | None:
        """The action that one of those buttons stands for."""
        return None

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        """What the one who is up should know before choosing, a phrase each."""
        return []

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        """A word or two each, for the tracker."""
        return fighter.kit.tags()

    def private_notes(self, fighter: Fighter) -> list[str]:
        """More of the same, on the status card of their own player and of a GM."""
        return []
