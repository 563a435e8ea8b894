"""Defend Only and Attack Only."""

from typing import Literal

from rules.actions.base import FighterAction, require_standing
from rules.core.flow import turns
from rules.core.play import Play, who
from rules.core.system import System
from rules.games.quint.combat import kit_of
from rules.games.quint.kit import STANCE_NAMES
from rules.model.events import FighterEvent
from rules.model.fight import Fight, Fighter
from rules.model.table import Stance
from rules.refusal import Refusal
from rules.wording import Line, word
from rules.wording.text import BLUE, plain


class StanceTaken(FighterEvent):
    kind: Literal["stance"] = "stance"
    stance: Stance
    booked: bool = False
    keep: bool = False
    until_turn: bool = False


def applies_at_once(fight: Fight, fighter: Fighter, stance: Stance) -> bool:
    kit = kit_of(fighter)
    acted = fighter.turn == "done" or fighter.committed
    if stance == "defend" and fighter.turn == "up" and not acted:
        return fight.phase == "fighting"
    too_late = acted or kit.stance_used or (stance == "attack" and kit.defended)
    return fight.phase == "fighting" and not too_late


def adopt(play: Play, fighter: Fighter, stance: Stance, keep: bool = False) -> None:
    """For this quint. What is booked for the next is left alone."""
    guarding = stance == "defend" and fighter.turn == "up"
    play.change(fighter, kit=kit_of(fighter).but(stance=stance, guarding=guarding))
    play.emit(StanceTaken(who=who(fighter), stance=stance, keep=keep, until_turn=guarding))
    if guarding:
        turns.note_fighting(play)
        turns.end_turn(play, play.current(fighter))


def guard(play: Play, fighter: Fighter) -> None:
    """The safest turn. Nobody is there to end a kept Attack Only, so this does."""
    kit = kit_of(fighter)
    if kit.keep and kit.booked == "attack":
        fighter = play.change(fighter, kit=kit.but(booked=None, keep=False))
    if applies_at_once(play.fight, fighter, "defend"):
        adopt(play, fighter, "defend")
    else:
        turns.pass_turn(play, fighter)


def lower_guard(play: Play, fighter: Fighter) -> None:
    """As the next turn starts, what was booked takes over. Attack Only waits, if the guard has met a blow."""
    kit = kit_of(fighter)
    if kit.guarding:
        kit = kit.but(guarding=False, stance="normal", stance_used=False)
        waits = kit.booked == "attack" and kit.defended
        play.change(fighter, kit=kit if waits else kit.next_round().but(defended=kit.defended))


class TakeStance(FighterAction):
    verb = "stance"
    phases = ("setup", "fighting")
    stance: Stance
    keep: bool = False

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if play.system.key != "quint":
            raise Refusal("Stances belong to the quint game. Here, use /attack or /pass.")

    def needs_turn(self, play: Play) -> bool:
        return False

    def is_declared(self, play: Play) -> bool:
        return self.whose(play).turn != "done"

    def act(self, play: Play, fighter: Fighter) -> None:
        require_standing(fighter)
        kit, keep = kit_of(fighter), self.keep and self.stance != "normal"
        at_once = applies_at_once(play.fight, fighter, self.stance)
        planned = kit.but(booked=self.stance if self.stance != "normal" and (keep or not at_once) else None, keep=keep)
        if self.button and planned == kit and (kit.stance == self.stance or not at_once):
            raise Refusal(f"{fighter.name} has already chosen {STANCE_NAMES[self.stance]}. Carry on with the turn.")
        fighter = play.change(fighter, kit=planned)
        if at_once:
            adopt(play, fighter, self.stance, keep)
        else:
            play.emit(StanceTaken(who=who(fighter), stance=self.stance, booked=True, keep=keep))


@word.register
def _stance(event: StanceTaken, system: System) -> Line:
    who, stance = plain(event.who.name), STANCE_NAMES[event.stance]
    kept = ", until changed" if event.keep else ""
    if event.booked:
        deed = "will fight normally in" if event.stance == "normal" else f"has {stance} booked for"
        return Line(f"{who} {deed} the next quint{kept}", colour=BLUE)
    if event.stance == "normal":
        return Line(f"{who} fights normally", colour=BLUE)
    gist = "Defense doubled, and no action" if event.stance == "defend" else "+20 to hit, DB twice, and no defense"
    how = "Defense doubled until their next turn" if event.until_turn else f"{gist} this quint"
    return Line(f"{who} takes {stance}{kept}", (f"*{how}*",), BLUE)
