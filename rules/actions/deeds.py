"""What a fighter can do with a turn, in any game."""

from collections.abc import Mapping
from dataclasses import field
from itertools import dropwhile

from rules.actions.base import (
    FighterAction,
    own_fighter,
    read_own,
    require_standing,
    require_unhindered,
    require_whole_action,
)
from rules.core import attacks, speech
from rules.core.fighters import roster
from rules.core.flow import turn_order, turns
from rules.core.movement import closing
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.core.view import in_sight
from rules.model.events import GearUsed, Held, Left
from rules.model.fight import Fight, Fighter
from rules.parsing.names import clean_name
from rules.refusal import Refusal


class Attack(FighterAction):
    verb = "attack"
    target: str | int
    weapon: str | None = None
    modifier: int | None = None
    distance: int | None = None
    surprise: bool = False
    free: bool = False
    rolled: str | None = None
    improvised: str | None = None
    options: Mapping[str, object] = field(default_factory=dict)  # the game's own, not yet read

    def needs_turn(self, play: Play) -> bool:
        return not self.free

    def act(self, play: Play, fighter: Fighter) -> None:
        if (self.free or self.surprise) and not play.is_gm:
            raise Refusal("Only a GM may grant a free or a surprise attack. Leave that option out, or ask them.")
        given = read_own(play, play.system.attack_columns, self.options)
        play.require_trust("table", modifier=self.modifier, distance=self.distance, **self.options)
        require_standing(fighter)
        if not self.free:
            require_unhindered(fighter)
        target = play.view.find(self.target)
        self.require_still_a_foe(play, fighter, target)
        if self.weapon is not None and self.improvised is not None:
            raise Refusal("Give weapon or improvised, not both.")
        if self.weapon is not None:
            fighter = play.change(fighter, weapon=attacks.find_weapon(fighter, self.weapon))
        improvised = None if self.improvised is None else clean_name(self.improvised)
        with play.dice_by_hand(fighter, self.rolled):
            blow = Blow(self.modifier, self.distance, self.surprise, self.free, improvised, given)
            if self.free and target.status == "fled":
                _parting_blow(play, fighter, target, blow)
            else:
                attacks.strike(play, fighter, target, blow)


def _parting_blow(play: Play, attacker: Fighter, fugitive: Fighter, blow: Blow) -> None:
    """They are struck where they stood, and get away unless it drops them."""
    attacks.strike(play, attacker, play.change(fugitive, status="up"), blow)
    if play.current(fugitive).standing:
        play.change(fugitive, status="fled")


class Engage(FighterAction):
    """The first button and the target menu. With no target, it is the obvious one."""

    verb = "action"
    target: int | None = None

    def _target(self, play: Play, fighter: Fighter) -> Fighter | None:
        if self.target is not None:
            return play.view.find(self.target)
        offered = closing.first_target(play.system, play.fight, play.table.settings, play.public, fighter)
        return offered or closing.obvious_target(play.system, play.fight, play.public, fighter)

    def suits(self, play: Play, fighter: Fighter) -> bool:
        if not fighter.kit.action_spent:
            return True
        target = self._target(play, fighter)
        return bool(target and closing.engagement(play.system, play.fight, play.table.settings, fighter, target))

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if (target := self._target(play, fighter)) is None:
            raise Refusal(f"{fighter.name} sees no enemy standing. Use Pass, or name a target with /attack.")
        self.require_still_a_foe(play, fighter, target)
        attacks.require_target(fighter, target)
        closing.engage(play, fighter, target)


class Wield(FighterAction):
    verb = "change of weapon"
    weapon: str | None

    def act(self, play: Play, fighter: Fighter) -> None:
        require_unhindered(fighter)
        if self.weapon is None:
            raise Refusal(f"Say what to wield, with weapon: {', '.join(attacks.weapons_at_hand(fighter))}.")
        weapon = attacks.find_weapon(fighter, self.weapon)
        if weapon == fighter.weapon:
            raise Refusal(f"That is already how {fighter.name} is armed. Carry on with the turn.")
        fighter = play.change(fighter, weapon=weapon)
        play.emit(GearUsed(who=who(fighter), action="wield", weapon=None if weapon is None else fighter.weapon_name))


class Act(FighterAction):
    verb = "action"
    what: str

    @property
    def words(self) -> str:
        return "\n\n".join(filter(None, (self.say, self.what)))

    def needs_turn(self, play: Play) -> bool:
        deed = play.system.named_deed(self.what)
        return not isinstance(deed, FighterAction) or deed.needs_turn(play)

    def act(self, play: Play, fighter: Fighter) -> None:
        if isinstance(deed := play.system.named_deed(self.what), FighterAction):
            deed.act(play, fighter)
            return
        require_whole_action(fighter)
        speech.describe_deed(play, fighter, self.what)
        play.system.after_action(play, fighter)


class Pass(FighterAction):
    verb = "pass"

    def act(self, play: Play, fighter: Fighter) -> None:
        turns.pass_turn(play, fighter)


def still_to_act(fight: Fight, holder: Fighter) -> list[Fighter]:
    """In this round, after the holder. While it is being declared, those before them have not acted either."""
    behind = dropwhile(lambda other: other.id != holder.id, fight.fighters)
    return [other for other in behind if other.standing and other.turn in ("waiting", "held")]


class Hold(FighterAction):
    """With nobody named, to the end of the round."""

    verb = "hold"
    after: str | None = None

    def act(self, play: Play, fighter: Fighter) -> None:
        if fighter.committed:
            raise Refusal(f"{fighter.name} has already started to act. Finish with /attack, or /pass.")
        to_come = still_to_act(play.fight, fighter)
        later = list(filter(in_sight, to_come))
        if self.after is None and not later:
            raise Refusal("Nobody else is still to act this round. Act now, or /pass.")
        leader = later[-1] if self.after is None else play.other(fighter, self.after)
        if leader.turn == "up" and leader.id != fighter.id:
            raise Refusal(f"{fighter.name} and {leader.name} are up together, and may act in any order. Just wait.")
        if leader not in to_come:
            raise Refusal(f"{leader.name} has no turn to come this round. Hold until after someone who has.")
        behind = turn_order.behind(play.fight, play.table.settings, leader)
        play.change(fighter, turn="held", held_place=(*behind, play.version))
        play.sort()
        play.emit(Held(who=who(fighter), after=who(leader)))


class Leave(FighterAction):
    """Fleeing takes the turn. Anyone may surrender, or withdraw before the fight, at any time."""

    verb = "leaving"
    phases = ("setup", "fighting")
    surrender: bool = False
    picked: tuple[int, ...] = ()  # from the panel, in place of `by`, which may itself be a list or a side

    def perform(self, play: Play) -> None:
        if not (wanted := self.picked or self.by):
            super().perform(play)
            return
        leaving = [own_fighter(play.view, fighter.id) for fighter in play.view.find_one_or_many(wanted)]
        if play.fight.phase == "fighting":  # a side leaves its fallen behind
            leaving = [fighter for fighter in leaving if fighter.standing] or leaving
        for fighter in leaving:
            FighterAction.perform(self.but(by=fighter.name, button=None), play)
        if len(leaving) > 1:
            play.doer = None

    def needs_turn(self, play: Play) -> bool:
        return play.fight.phase == "fighting" and not (self.surrender or play.is_gm)

    def act(self, play: Play, fighter: Fighter) -> None:
        if play.fight.phase == "setup":
            play.emit(Left(who=who(fighter), how="withdrew"))
            roster.take_out(play, [fighter])
            return
        require_standing(fighter)
        if self.needs_turn(play):
            require_whole_action(fighter)
        play.emit(Left(who=who(fighter), how="surrendered" if self.surrender else "fled"))
        play.change(fighter, status="surrendered" if self.surrender else "fled")
        if fighter.turn in ("up", "held"):
            turns.end_turn(play, fighter)
