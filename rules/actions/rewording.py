"""Changing the prose of a declared turn: one that is still sealed, or one that an undo would give back."""

from rules import limits
from rules.actions import rehearsal, stored
from rules.actions.base import Action, FighterAction
from rules.actions.deeds import Act
from rules.actions.speaking import Improvise
from rules.core import speech
from rules.core.play import Play, who
from rules.core.system import System
from rules.model.declaration import Deed
from rules.model.events import Acted
from rules.model.fight import Fighter
from rules.model.table import Step, Table
from rules.parsing.names import without_controls
from rules.refusal import Refusal
from rules.wording.rounds import intention


def sealed_deed(table: Table, fighter: int, user: int | None) -> Deed | None:
    """The last of this fighter's that has words, if this user wrote them."""
    declaration = table.declared.get(fighter)
    deeds = declaration.deeds[declaration.played :] if declaration else ()
    return next((deed for deed in reversed(deeds) if deed.action.words and deed.action.user == user), None)


def words_of(deed: Deed) -> str:
    return deed.prose or deed.action.words or ""


def with_post_edited(step: Step, system: System, fighter: Fighter, old: str, new: str) -> Step:
    """So that an undo gives back a declaration or an order as its post now reads, and no word that was retracted."""
    if declaration := step.declarations.get(fighter.id):
        deeds = tuple(_edited(deed, system, fighter, old, new) for deed in declaration.deeds)
        step = step.but(declarations=step.declarations | {fighter.id: declaration.but(deeds=deeds)})
    if (order := step.used_orders.get(fighter.id)) and _reads(order.say, old):
        step = step.but(used_orders=step.used_orders | {fighter.id: order.but(say=new or None)})
    return step


def _reads(words: str | None, post: str) -> bool:
    return words is not None and without_controls(words).split() == post.split()


def _edited(deed: Deed, system: System, fighter: Fighter, old: str, new: str) -> Deed:
    try:
        action = rehearsal.action_of(deed)
    except Refusal:
        return deed  # of another release, so an undo would only hand it back
    if _reads(action.say, old):
        action = action.but(say=new or None)
    elif not (isinstance(action, Act) and _reads(action.what, old)):
        return deed
    elif 0 < len(new) <= limits.SPEECH:
        action = action.but(what=new)
    else:
        action = Improvise(by=action.by, say="\n\n".join(filter(None, (action.say, new))) or None)
    return _with_action(deed, system, fighter, action)


def _with_action(deed: Deed, system: System, fighter: Fighter, action: FighterAction) -> Deed:
    """The same deed in other words."""
    told, was = deed.told, rehearsal.action_of(deed)
    what = action.what if isinstance(action, Act) else ""
    if isinstance(was, Act) and was.what != what:
        told = intention(system, fighter, action.verb, (), [Acted(who=who(fighter), what=what)], False)
    return deed.but(action=stored.store(action, deed.action.user, fighter), prose=action.say, told=told)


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
        action = rehearsal.action_of(old)
        if not isinstance(action, Act) or old.prose:
            action = action.but(say=speech.checked(play, self.words, fighter, option="words") if self.words else None)
        elif self.words:
            action = action.but(
                what=speech.checked(play, " ".join(self.words.split()), fighter, limits.SPEECH, "words")
            )
        else:
            raise Refusal("Those words are the whole deed. Declare something else, or use /orders clear.")
        new = _with_action(old, play.system, fighter, action)
        declaration = play.table.declared[fighter.id]
        deeds = tuple(new if deed is old else deed for deed in declaration.deeds)
        play.change_table(declared=play.table.declared | {fighter.id: declaration.but(deeds=deeds)})
