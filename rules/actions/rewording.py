"""Changing the prose of a turn that has been declared, and is still sealed."""

from rules import limits
from rules.actions import rehearsal, stored
from rules.actions.base import Action
from rules.actions.deeds import Act
from rules.core import speech
from rules.core.play import Play, who
from rules.model.declaration import Deed
from rules.model.events import Acted
from rules.model.table import Table
from rules.refusal import Refusal
from rules.wording.rounds import intention


def sealed_deed(table: Table, fighter: int, user: int | None) -> Deed | None:
    """The last of this fighter's that has words, if this user wrote them."""
    declaration = table.declared.get(fighter)
    deeds = declaration.deeds[declaration.played :] if declaration else ()
    return next((deed for deed in reversed(deeds) if deed.action.words and deed.action.user == user), None)


def words_of(deed: Deed) -> str:
    return deed.prose or deed.action.words or ""


class Reword(Action):
    """No die of it has been rolled, so it may hold new ones."""

    phases = ("fighting",)
    rouses = False
    round: int
    fighter: int
    words: str

    def perform(self, play: Play) -> None:
        old, fighter = sealed_deed(play.table, self.fighter, play.actor.user), play.fight.get(self.fighter)
        if old is None or fighter is None or self.round != play.fight.round or play.table.resolving:
            raise Refusal("That turn has been played, or declared afresh. /say edit:True opens your latest post.")
        action, told = rehearsal.action_of(old), old.told
        if old.prose or not isinstance(action, Act):
            action = action.but(say=speech.checked(play, self.words, fighter, option="words") if self.words else None)
        elif self.words:
            action = action.but(
                what=speech.checked(play, " ".join(self.words.split()), fighter, limits.SPEECH, "words")
            )
            told = intention(play.system, fighter, action.verb, (), [Acted(who=who(fighter), what=action.what)], False)
        else:
            raise Refusal("Those words are the whole deed. Declare something else, or use /orders clear.")
        new = old.but(action=stored.store(action, play.actor.user, fighter), prose=action.say, told=told)
        declaration = play.table.declared[fighter.id]
        deeds = tuple(new if deed is old else deed for deed in declaration.deeds)
        play.change_table(declared=play.table.declared | {fighter.id: declaration.but(deeds=deeds)})
