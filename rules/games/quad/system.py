"""Quad as a game: its buttons, and how it plays itself."""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rules.actions.base import Button
from rules.actions.deeds import Attack, Wield
from rules.core import attacks
from rules.core.play import Play
from rules.core.system import Blow, Odds, Offer
from rules.games.base import Game
from rules.games.quad import combat, gear, movement
from rules.games.quad.combat import contest, gap, kit_of, manner_at, use_of
from rules.games.quad.foes import FOES, READY_MADE
from rules.games.quad.rulebook import RULEBOOK
from rules.games.quad.sheet import QuadSheet
from rules.model.fight import Fight, Fighter
from rules.model.sheet import Sheet


class Plan(NamedTuple):
    weapon: int | None
    must_close: bool


def _lying(fighter: Fighter) -> list[str]:
    gaps = {name: abs(lying.position - fighter.position) for name, lying in movement.thrown(fighter).items()}
    return [f"{name} lies {f'{feet} ft off' if feet else 'at their feet'}" for name, feet in gaps.items()]


def _throw(button: Button, argument: str) -> Attack:
    target, _, weapon = argument.partition(" ")
    return Attack(button=button, target=int(target), weapon=weapon)


class Quad(Game):
    key = "quad"
    title = "Quad"
    life_word = "LP"
    about = "opposed d6"
    modifier_words = "to combat rolls"
    initiative_die = 6
    dead_at = -6
    has_positions = True
    sheet_kinds: Mapping[str, type[Sheet]] = MappingProxyType({"quad": QuadSheet})
    foes: Sequence[Sheet] = FOES
    ready_made: Sequence[Sheet] = READY_MADE
    rulebook = RULEBOOK

    actions = MappingProxyType(
        {
            "move": movement.Move,
            "retrieve": movement.Retrieve,
            "mount": lambda by, weapon: movement.Ride(by=by, mount=True),
            "dismount": lambda by, weapon: movement.Ride(by=by, mount=False),
        }
    )
    taps = MappingProxyType(
        {
            "move": lambda button, target: movement.Move(button=button, toward=int(target)),
            "fetch": lambda button, weapon: movement.Move(button=button, toward=weapon),
            "retrieve": lambda button, weapon: movement.Retrieve(button=button, weapon=weapon),
            "mount": lambda button, _: movement.Ride(button=button, mount=True),
            "wield": lambda button, weapon: Wield(button=button, weapon=weapon),
            "throw": _throw,
        }
    )

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        combat.attack(play, attacker, target, blow)

    def odds(self, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool) -> list[Odds]:
        return combat.odds(attacker, target, weapon_chosen)

    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        if fighter.committed or manner_at(fighter, gap(fighter, target)):
            attacks.strike(play, fighter, target, Blow())
        else:
            movement.move(play, fighter, target)

    def engagement(self, fighter: Fighter, target: Fighter) -> Offer | None:
        match manner_at(fighter, gap(fighter, target)):
            case "melee":
                return Offer("Attack", "⚔️", "engage")
            case "shot":
                return Offer("Shoot", "🏹", "engage")
            case "thrown":
                return Offer(f"Throw {fighter.weapon_name} at", "🎯", "engage")
        return None if fighter.committed else Offer("Move toward", "👣", "engage")

    def offers(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[Offer]:
        offers = []
        if not fighter.committed:
            if target and manner_at(fighter, gap(fighter, target)) in ("shot", "thrown"):
                offers.append(Offer(f"Move toward {target.name}", "👣", "move", str(target.id)))
            for name, lying in list(movement.thrown(fighter).items())[:1]:
                if lying in movement.at_feet(fighter):
                    offers.append(Offer(f"Retrieve {name}", "🫳", "retrieve", name))
                else:
                    offers.append(Offer(f"Fetch {name}", "👣", "fetch", name))
            if combat.sheet_of(fighter).mounted and not kit_of(fighter).mounted:
                offers.append(Offer("Mount", "🐎", "mount"))
        return offers + self._other_weapons(fighter, target) if target else offers

    def _other_weapons(self, fighter: Fighter, target: Fighter) -> list[Offer]:
        """One to throw, and one that would do better from here than what is in hand."""
        weapons, feet = list(attacks.weapons_at_hand(fighter).values()), gap(fighter, target)
        to_throw = [n for n in weapons if manner_at(fighter.but(weapon=n), feet) == "thrown"]
        offers = []
        spare = self._best_weapon(fighter, target, to_throw, must_win=False)
        if spare and fighter.weapon not in to_throw:
            name = spare.weapon_name
            offers.append(Offer(f"Throw {name} at {target.name}", "🎯", "throw", f"{target.id} {name}"))
        better = self._best_weapon(fighter, target, weapons, must_win=False)
        if better and better.weapon not in (None, fighter.weapon):
            offers.append(Offer(f"Wield {better.weapon_name}", "🗡️", "wield", better.weapon_name))
        return offers

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        notes = []
        if target and (feet := gap(fighter, target)) > gear.MELEE_FEET:
            too_far = "" if manner_at(fighter, feet) else f", and {combat.reach_of(fighter)}"
            notes.append(f"{target.name} is {feet} ft away{too_far}")
        elif target and use_of(fighter) == "ranged":
            notes.append(f"{target.name} is in melee, where the {fighter.weapon_name} is only a club")
        if lying := _lying(fighter):
            notes += ["nothing in hand" if fighter.weapon is None else f"{fighter.weapon_name} in hand", *lying[:3]]
        return notes

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        return [*fighter.kit.but(dropped=()).tags(), *_lying(fighter)]

    def effort(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        plan = self._plan(fighter, target, choose_weapon)
        return None if plan is None else gap(fighter, target) if plan.must_close else 0

    def press(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        plan = self._plan(fighter, target, choose_weapon)
        assert plan is not None
        fighter = play.change(fighter, weapon=plan.weapon)
        if plan.must_close:
            movement.move(play, fighter, target)
        else:
            attacks.strike(play, fighter, target, Blow())

    def _plan(self, fighter: Fighter, target: Fighter, choose_weapon: bool) -> Plan | None:
        """Attack now if that can win, else close in if it could win from nearer."""
        weapons = list(attacks.weapons_at_hand(fighter).values()) if choose_weapon else [fighter.weapon]
        best = self._best_weapon(fighter, target, weapons)
        if fighter.committed or gap(fighter, target) <= gear.MELEE_FEET:
            return Plan(best.weapon, False) if best else None
        in_melee = self._best_weapon(fighter.but(position=target.position), target, weapons)
        # The autopilot does not throw away the only weapon that it has.
        last_weapon = choose_weapon and best and use_of(best) == "thrown" and len(weapons) <= 2
        if best and not (last_weapon and in_melee):
            return Plan(best.weapon, False)
        nearer = in_melee or self._best_weapon(
            fighter.but(position=target.position + gear.MELEE_FEET + 1), target, weapons
        )
        return Plan(nearer.weapon, True) if nearer else None

    @staticmethod
    def _best_weapon(
        fighter: Fighter, target: Fighter, weapons: list[int | None], must_win: bool = True
    ) -> Fighter | None:
        """The fighter, holding whichever of these does best from here, if any reaches and, where it must, can win."""
        best, best_margin = None, 0 if must_win else -math.inf
        for weapon in sorted(weapons, key=lambda weapon: weapon != fighter.weapon):
            armed = fighter.but(weapon=weapon)
            manner = manner_at(armed, gap(fighter, target))
            if manner and (margin := contest(armed, target, manner).best_margin) > best_margin:
                best, best_margin = armed, margin
        return best
