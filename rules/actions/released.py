"""Only for programs written for 1.1. Nothing in Quintain uses these."""

from rules.actions.base import Action
from rules.actions.spellbook import ReviseSpells
from rules.core.play import Play
from rules.model.spell import Spell


class TakeUpSpell(Action):
    """A spell that has just been saved on a player's sheet reaches the fighter who is a copy of it."""

    verb = "saving of a spell"
    rouses = False
    sheet: str
    kind: str
    spell: Spell

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        ReviseSpells(sheet=self.sheet, kind=self.kind, saved=(self.spell,)).perform(play)
