"""A game's part: playing itself better than by attacking with what is in hand, and following orders."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Generic

from rules.core.system.records import P
from rules.core.system.released import ReleasedHooks
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.model.table import Order, Stance
from rules.refusal import Refusal


class AutomaticRules(ReleasedHooks, Generic[P]):
    title: str
    hopeless_words = "could not win"  # why automatic play makes no attack whose `feet_to_close` is None
    stances: Mapping[str, str] = MappingProxyType({})  # those that an order may name, by their stored codes

    def open_turn(self, play: P, fighter: Fighter, enemy: Callable[[], Fighter | None]) -> bool:
        """Whatever the autopilot does ahead of its attacks. False leaves it to cast as it does in any game."""
        return False

    def feet_to_close(self, play: P, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        """How far automatic play is from hurting this target: 0 if it can now, None if it should not try."""
        return 0

    def attack_or_approach(self, play: P, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        """One automatic step against a target whose `feet_to_close` is not None. It always spends something."""
        raise NotImplementedError

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        """The damage to expect of a turn's attacks, which the autopilot weighs spells against."""
        return 0

    def spell_promise(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> float:
        raise NotImplementedError

    def check_order(self, order: Order) -> None:
        """Refuses an order that makes no sense in this game."""
        if order.stance not in (None, "normal", *self.stances):
            raise Refusal(f"That option is for another game, and this fight is in {self.title}. Leave it out.")

    def adopt(self, play: P, fighter: Fighter, stance: Stance) -> None:
        """Takes an order's stance, if it can apply at once."""

    def free_to_fight(self, fighter: Fighter) -> Fighter:
        """Free of any lasting choice that would keep the autopilot from fighting."""
        return fighter
