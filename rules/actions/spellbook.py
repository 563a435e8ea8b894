"""A change to the spells on a player's sheet, brought to their fighter in the channel where they made it."""

from rules.actions.base import ANY_TIME, Action
from rules.core.play import Play
from rules.model.fight import Fighter
from rules.model.spell import Spell
from rules.parsing.names import key
from rules.refusal import Refusal


def require_trust_for_a_late_spell(play: Play) -> None:
    play.require_trust("table", **{"a spell that was saved after joining": True})


class ReviseSpells(Action):
    """Uses that have been spent stay spent, and an effect that a spell has left runs its course."""

    verb = "change of spells"
    phases = ANY_TIME
    rouses = False
    sheet: str
    kind: str
    saved: tuple[Spell, ...] = ()  # new or mended
    removed: tuple[str, ...] = ()  # one removed as one is saved has been renamed

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        require_trust_for_a_late_spell(play)
        for fighter in play.fight.fighters:
            theirs = fighter.player == play.actor.user and fighter.may_take_from(play.actor.user)
            if theirs and (fighter.sheet.kind, key(fighter.sheet.name)) == (self.kind, key(self.sheet)):
                self._revise(play, fighter)
        if play.doer is None:
            raise Refusal("No fighter of yours here is changed by that.")

    def _revise(self, play: Play, fighter: Fighter) -> None:
        gone = set(map(key, self.removed))
        sheet = fighter.sheet.but(spells=tuple(s for s in fighter.sheet.spells if key(s.name) not in gone))
        for spell in self.saved:
            sheet = sheet.putting_spell(spell)
        spent = dict(fighter.spent)
        if len(self.saved) == len(self.removed) == 1 and key(self.removed[0]) in spent:
            spent[key(self.saved[0].name)] = spent.pop(key(self.removed[0]))
        if sheet != fighter.sheet:
            play.doer = play.change(fighter, sheet=sheet, spent=spent)
