"""A declared turn, tried as things stand. Nothing of it is kept, and it rolls none of the fight's dice."""

from collections.abc import Iterable

from rules import limits
from rules.actions import aiming, stored
from rules.actions.base import FighterAction, require_standing
from rules.core.flow import turns
from rules.core.play import Actor, Play
from rules.core.system import System
from rules.core.view import without_secrets
from rules.model.declaration import Deed
from rules.model.events import Event
from rules.model.fight import Fighter
from rules.model.table import Encounter
from rules.refusal import Refusal

_SPARE_LIFE = 100 * limits.LIFE


class _MiddlingDice:
    """So that no rehearsal has a fumble, or a stroke of luck."""

    def __init__(self) -> None:
        self.rolled = 0

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return (sides + 1) // 2


def act(play: Play, fighter: Fighter, action: FighterAction, user: int | None) -> None:
    """The deed alone, on the authority of whoever declared it. They need not be at the table."""
    outer = play.actor, play.doer
    play.actor, play.doer = Actor(user), fighter
    try:
        action.authorise(play)
        require_standing(fighter)
        action.act(play, fighter)
    finally:
        play.actor, play.doer = outer


def action_of(deed: Deed) -> FighterAction:
    action = stored.revive(deed.action)
    if not isinstance(action, FighterAction):
        raise Refusal("That action is no longer a fighter's.")
    return action


class Rehearsal:
    """What it refuses, or leaves of the turn, must tell a player nothing new.

    So it knows of no hidden effect, nobody reacts in it, nobody can fall, and only the declarer is changed by it.
    """

    def __init__(self, encounter: Encounter, system: System[Play], fighters: Iterable[Fighter]) -> None:
        """The turns of `fighters` have just begun."""
        self._real, self._dice = encounter, _MiddlingDice()
        table = encounter.table.but(settings=encounter.table.settings.but(autopilot=False, reactions="off"))
        fight = encounter.fight.but(fighters=tuple(map(_stand_in, encounter.fight.fighters)))
        self._play = play = Play(encounter.but(fight=fight, table=table), system, Actor(), self._dice, now=0)
        for fighter in fighters:
            turns.start_turn(play, play.current(fighter), may_skip=False)

    def fighter(self, fighter: Fighter) -> Fighter:
        return self._play.current(fighter)

    @property
    def encounter(self) -> Encounter:
        """For showing what could be declared next."""
        real = {fighter.id: fighter for fighter in self._real.fight.fighters}
        fighters = (f.but(life=real[f.id].life, max_life=real[f.id].max_life) for f in self._play.fight.fighters)
        return self._real.but(fight=self._play.fight.but(fighters=tuple(fighters)))

    def perform(self, fighter: Fighter, action: FighterAction, user: int | None) -> tuple[list[Event], bool]:
        """Its events, and whether they hang on dice."""
        play = self._play
        if play.current(fighter).turn != "up":
            raise Refusal(f"Nothing is left of {fighter.name}'s turn.")
        before, start, rolled = play.fight, len(play.events), self._dice.rolled
        act(play, play.current(fighter), action, user)
        after = play.current(fighter)
        if after.turn == "held":  # the rest is played when it comes round again
            after = after.but(turn="up")
        play.fight = before.but(fighters=tuple(after if f.id == after.id else f for f in before.fighters))
        return play.events[start:], self._dice.rolled > rolled

    def repeat(self, fighter: Fighter, deeds: Iterable[Deed]) -> None:
        """Those that were declared earlier."""
        for deed in deeds:
            action = action_of(deed)
            if targets := list(filter(None, map(self._play.fight.get, deed.targets))):
                action = action.but(**aiming.aim(action, targets))
            self.perform(fighter, action, deed.action.user)


def _stand_in(fighter: Fighter) -> Fighter:
    fighter = without_secrets(fighter).but(readied=None, protecting=None)
    if not fighter.standing:
        return fighter
    return fighter.but(life=fighter.life + _SPARE_LIFE, max_life=fighter.max_life + _SPARE_LIFE)


def next_to_declare(encounter: Encounter, system: System[Play], fighter: Fighter, carry_on: bool = False) -> Encounter:
    """The fight as this fighter's next deed would find it: after a turn that is half declared, or else afresh.

    With `carry_on`, also after one that has used its action and has something left.
    """
    declaration = encounter.table.declared.get(fighter.id)
    if declaration and (carry_on or not declaration.complete):
        rehearsal = Rehearsal(encounter, system, [fighter])
        try:
            rehearsal.repeat(fighter, declaration.deeds[declaration.played :])
        except Refusal:
            pass  # the fight has been corrected since
        else:
            if rehearsal.fighter(fighter).turn == "up":
                return rehearsal.encounter
    return Rehearsal(encounter, system, [fighter]).encounter
