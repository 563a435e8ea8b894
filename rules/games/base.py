"""The class that a game subclasses: `System`, with the defaults that need the engine."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rules.actions.base import Action, require_standing, require_whole_action
from rules.core import attacks, harm
from rules.core.fighters import characters
from rules.core.flow import turns
from rules.core.magic import spell_choice, spell_odds, spells
from rules.core.movement import closing, ground
from rules.core.play import Play, who
from rules.core.reactions import held
from rules.core.system import Blow, Odds, System, Wound
from rules.dice import Part, Parts, nonzero, rolled
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.party_events import UsesRestored
from rules.model.spell import Spell
from rules.model.table import Button
from rules.parsing.values import Columns
from rules.refusal import Refusal, counted

FromTap = Callable[[Button, str], Action]  # given the button's own argument


class Command(NamedTuple):
    """A slash command that only this game has. Its options, and `by`, go to the action of the same name."""

    name: str
    about: str
    needed: Columns
    optional: Columns
    before_by: Sequence[str] = ()  # those of the optional ones that come ahead of `by`


class Game(System[Play]):
    actions: Mapping[str, Callable[..., Action]] = MappingProxyType({})  # what commands ask of it, by name
    commands: Sequence[Command] = ()
    taps: Mapping[str, FromTap] = MappingProxyType({})  # by the verbs of its offers

    def answer(self, verb: str, argument: str, button: Button) -> Action | None:
        return self.taps[verb](button, argument) if verb in self.taps else None

    def initiative(self, play: Play, fighter: Fighter) -> Parts:
        return rolled(play.dice, self.initiative_die), *nonzero(fighter.sheet.quickness)

    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        attacks.strike(play, fighter, target, Blow())

    def feet_to_close(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        if not closing.must_close(self, play.fight, fighter, target):
            return 0
        can_go = closing.engagement(self, play.fight, play.table.settings, fighter, target)
        return ground.feet(fighter, target) if can_go else None

    def attack_or_approach(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        if closing.must_close(self, play.fight, fighter, target):
            closing.close_in_or_pass(play, fighter, target, self.approach(fighter))
        else:
            self.engage(play, fighter, target)

    def take_damage(self, play: Play, victim: Fighter, wound: Wound) -> Sequence[Event]:
        harm.set_life(play, victim, victim.life - wound.amount)
        return ()

    def take_healing(self, play: Play, fighter: Fighter, amount: int) -> Sequence[Event]:
        harm.set_life(play, fighter, fighter.life + amount)
        return ()

    def after_attack(self, play: Play, attacker: Fighter) -> None:
        if attacker.attacks_made >= self.attacks_a_turn(play.fight, attacker):
            turns.end_turn(play, attacker)
        else:
            play.renewed.add(attacker.id)

    def after_action(self, play: Play, fighter: Fighter) -> None:
        turns.end_turn(play, fighter)

    def after_casting(self, play: Play, caster: Fighter) -> None:
        self.after_action(play, caster)

    def rest(self, play: Play, fighter: Fighter, kind: str, healing: Parts | None) -> None:
        if short := characters.shortfall(fighter):
            harm.heal(play, fighter, (Part("", short),) if healing is None else healing)
        if fighter.spent:
            play.emit(UsesRestored(who=who(play.change(fighter, spent={}))))

    def guard(self, play: Play, fighter: Fighter) -> None:
        turns.pass_turn(play, fighter)

    def may_target(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        return spells.may_target(fight, caster, spell, target)

    def would_help(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        return spell_choice.would_help(caster, spell, target)

    def require_casting(self, play: Play, caster: Fighter, spell: Spell, options: Mapping[str, object]) -> None:
        if not spell.is_reaction:
            require_whole_action(caster)
        elif play.fight.phase == "fighting" and not self.can_react(play.fight, caster):
            require_standing(caster)
            raise Refusal(f"{caster.name} has no reaction for {spell.name} until their next turn starts.")

    def has_time_for(self, fighter: Fighter, spell: Spell) -> bool:
        return not (spell.is_reaction and fighter.reacted)

    def casts_out_of_turn(self, fighter: Fighter, spell: Spell, options: Mapping[str, object]) -> bool:
        return spell.is_reaction

    def reaction_label(self, fighter: Fighter, spell: Spell) -> str:
        left = self.uses_left(fighter, spell)
        terms = [] if spell.chance is None else [f"{spell.chance}%"]
        terms += [] if left is None else [f"{counted(left, 'use')} left"]
        return f"{spell.name} ({', '.join(terms)})" if terms else spell.name

    def held_reach(self, fighter: Fighter) -> int:
        return self.reach(fighter)

    def release(self, play: Play, fighter: Fighter, target: Fighter, cause: Fighter | None) -> None:
        held.release(play, fighter, target, cause)

    def cast(
        self, play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Mapping[str, object]
    ) -> None:
        spells.resolve(play, caster, spell, targets)

    def spell_promise(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> float:
        return spell_choice.harm_promised(fight, self, caster, spell, target)

    def spell_odds(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
        return spell_odds.exact(fight, self, caster, spell, target)
