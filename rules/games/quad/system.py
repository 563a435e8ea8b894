"""Quad as a game: its buttons, and how it plays itself."""

import math
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from rules.actions.deeds import Attack
from rules.core import attacks, damage_rules
from rules.core.movement import closing, ground
from rules.core.play import Play
from rules.core.system import PLAIN_BLOW, Blow, Odds, Offer
from rules.core.usual_effects import usual_effects
from rules.games.base import Game
from rules.games.quad import combat, gear, movement
from rules.games.quad.combat import contest, gap, kit_of, manner_at, use_of
from rules.games.quad.rulebook import RULEBOOK
from rules.games.quad.sheet import QuadSheet
from rules.games.quad.stock import FOES, READY_MADE
from rules.model.does import WEAPON_TYPES
from rules.model.fight import Fight, Fighter
from rules.model.rule import Immune, Resist, Rule
from rules.model.sheet import Sheet
from rules.model.table import Button, Settings


class Plan(NamedTuple):
    weapon: int | None
    must_close: bool
    reach: int = gear.MELEE_FEET  # how near to close, on a map


def _lying(fighter: Fighter) -> list[str]:
    notes = []
    for name, lying in movement.thrown(fighter).items():
        feet, square = ground.feet_to(fighter, lying), f", at {lying.square}" if lying.square else ""
        notes.append(f"{name} lies {feet} ft off{square}" if feet else f"{name} lies at their feet")
    return notes


def _range(fight: Fight, fighter: Fighter, target: Fighter) -> int:
    """As weapons find it: none reaches through a wall."""
    return ground.ANY_DISTANCE if ground.walled_off(fight, fighter, target) else gap(fighter, target)


def _in_the_way(fight: Fight, fighter: Fighter, target: Fighter) -> str:
    if ground.walled_off(fight, fighter, target):
        return ", behind a wall"
    if not manner_at(fighter, gap(fighter, target)):
        return f", and {combat.reach_of(fighter)}"
    return ", in cover" if ground.covered(fight, target) else ""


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
    positions = "line"
    sheet_kinds: Mapping[str, type[Sheet]] = MappingProxyType({"quad": QuadSheet})
    foes: Sequence[Sheet] = FOES
    ready_made: Sequence[Sheet] = READY_MADE
    rulebook = RULEBOOK
    usual_effects = usual_effects(step=1, wound="1", opposed=True)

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
            "unhorse": lambda button, rider: movement.Unhorse(button=button, target=(int(rider),)),
            "throw": _throw,
        }
    )

    def attack(self, play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
        combat.attack(play, attacker, target, blow)

    def attack_odds(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        return combat.odds(
            attacker, target, weapon_chosen, ground.covered(fight, target), ground.walled_off(fight, attacker, target)
        )

    def reach(self, fighter: Fighter) -> int:
        return gear.RANGES[use_of(fighter)]

    def approach(self, fighter: Fighter) -> int:
        return self.reach(fighter) if use_of(fighter) == "ranged" else gear.MELEE_FEET

    def stride(self, fighter: Fighter, settings: Settings) -> int:
        return 0 if fighter.committed else movement.speed(fighter, settings)

    def arrived(self, play: Play, fighter: Fighter) -> bool:
        engaged = movement.in_melee(play, fighter)
        movement.finish_move(play, fighter, engaged)
        return engaged

    def engage(self, play: Play, fighter: Fighter, target: Fighter) -> None:
        if fighter.committed or play.fight.grid or manner_at(fighter, gap(fighter, target)):
            attacks.strike(play, fighter, target, PLAIN_BLOW)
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
            # On a map, the Move menu offers this and the fetching.
            if target and not fight.grid and manner_at(fighter, gap(fighter, target)) in ("shot", "thrown"):
                offers.append(Offer(f"Move toward {target.name}", "👣", "move", str(target.id)))
            for name, lying in list(movement.thrown(fighter).items())[:1]:
                if lying in movement.at_feet(fighter):
                    offers.append(Offer(f"Retrieve {name}", "🫳", "retrieve", name))
                elif not fight.grid:
                    offers.append(Offer(f"Fetch {name}", "👣", "fetch", name))
            if combat.sheet_of(fighter).mounted and not kit_of(fighter).mounted:
                offers.append(Offer("Mount", "🐎", "mount", menu="more"))
        return offers + self._other_weapons(fight, fighter, target) if target else offers

    def _other_weapons(self, fight: Fight, fighter: Fighter, target: Fighter) -> list[Offer]:
        """One to throw, and one that would do better from here than what is in hand."""
        weapons, feet = list(attacks.weapons_at_hand(fighter).values()), _range(fight, fighter, target)
        to_throw = [n for n in weapons if manner_at(fighter.but(weapon=n), feet) == "thrown"]
        offers = []
        spare = self._best_weapon(fight, fighter, target, to_throw, feet, must_win=False)
        if spare and fighter.weapon not in to_throw:
            name = spare.weapon_name
            offers.append(Offer(f"Throw {name} at {target.name}", "🎯", "throw", f"{target.id} {name}"))
        better = self._best_weapon(fight, fighter, target, weapons, feet, must_win=False)
        if better and better.weapon not in (None, fighter.weapon):
            offers.append(Offer(f"Wield {better.weapon_name}", "🗡️", "wield", better.weapon_name))
        return offers

    def corrections(self, fighter: Fighter) -> list[Offer]:
        unhorse = Offer("Unhorse", "🐎", "unhorse", str(fighter.id), about="It costs them no action")
        return [unhorse] if kit_of(fighter).mounted else []

    def situation(self, fight: Fight, fighter: Fighter, target: Fighter | None) -> list[str]:
        notes = []
        if target and (feet := gap(fighter, target)) > gear.MELEE_FEET:
            notes.append(f"{target.name} is {feet} ft away{_in_the_way(fight, fighter, target)}")
        elif target and use_of(fighter) == "ranged":
            notes.append(f"{target.name} is in melee, where the {fighter.weapon_name} is only a club")
        if lying := _lying(fighter):
            notes += ["nothing in hand" if fighter.weapon is None else f"{fighter.weapon_name} in hand", *lying[:3]]
        return notes

    def tags(self, fight: Fight, fighter: Fighter) -> list[str]:
        return [*kit_of(fighter).but(dropped=()).tags(), *_lying(fighter)]

    def plays(self, rule: Rule) -> bool:
        """Weapons have no type here, so a guard against slashing would promise what it cannot do."""
        named = rule.type if isinstance(rule, Resist) else rule.to if isinstance(rule, Immune) else "".join(rule.when)
        return named not in WEAPON_TYPES and (super().plays(rule) or damage_rules.plays(rule, ["melee"]))

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        """What they would deal from here, less what they would take."""
        feet = _range(fight, attacker, target)
        armed = self._best_weapon(fight, attacker, target, list(attacks.weapons_at_hand(attacker).values()), feet)
        if not (armed and (manner := manner_at(armed, feet))):
            return 0
        rolls = contest(armed, target, manner, covered=ground.covered(fight, target))
        margins = rolls.margins()
        lost = {-margin: n for margin, n in margins.items() if rolls.risky}
        dealt = combat.roughly_dealt(margins, armed, target, manner)
        taken = combat.roughly_dealt(lost, target, armed, manner)
        return max(0, (dealt - taken) / margins.total())

    def feet_to_close(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        plan = self._plan(play.fight, fighter, target, choose_weapon)
        if plan is None:
            return None
        if not plan.must_close:
            return 0
        if play.fight.grid and not closing.can_close(play.fight, fighter, target, plan.reach):
            return None
        return gap(fighter, target)

    def attack_or_approach(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        plan = self._plan(play.fight, fighter, target, choose_weapon)
        assert plan is not None
        if plan.weapon != fighter.weapon:
            fighter = play.change(fighter, weapon=plan.weapon)
        if not plan.must_close:
            attacks.strike(play, fighter, target, PLAIN_BLOW)
        elif play.fight.grid:
            closing.close_in_or_pass(play, fighter, target, plan.reach)
        else:
            movement.move(play, fighter, target)

    def _plan(self, fight: Fight, fighter: Fighter, target: Fighter, choose_weapon: bool) -> Plan | None:
        """Attack now if that can win, else close in if it could win from nearer."""
        weapons = list(attacks.weapons_at_hand(fighter).values()) if choose_weapon else [fighter.weapon]
        feet = _range(fight, fighter, target)
        best = self._best_weapon(fight, fighter, target, weapons, feet)
        if fighter.committed or feet <= gear.MELEE_FEET:
            return Plan(best.weapon, False) if best else None
        in_melee = self._best_weapon(fight, fighter, target, weapons, 0)
        # The autopilot does not throw away the only weapon that it has.
        one_left = len(fighter.sheet.weapons) - len(kit_of(fighter).dropped) == 1
        if best and not (choose_weapon and one_left and use_of(best) == "thrown" and in_melee):
            return Plan(best.weapon, False)
        # On a map an archer keeps their range, and goes only as far as a clear shot.
        if fight.grid and (archer := self._best_weapon(fight, fighter, target, weapons, gear.RANGES["ranged"])):
            return Plan(archer.weapon, True, self.reach(archer))
        if in_melee:
            return Plan(in_melee.weapon, True)
        nearer = self._best_weapon(fight, fighter, target, weapons, gear.MELEE_FEET + 1)
        return Plan(nearer.weapon, True, self.reach(nearer)) if nearer else None

    @staticmethod
    def _best_weapon(
        fight: Fight, fighter: Fighter, target: Fighter, weapons: list[int | None], feet: int, must_win: bool = True
    ) -> Fighter | None:
        """The fighter, holding whichever does best at this range, if any reaches and, where it must, can win."""
        best, best_margin, covered = None, 0 if must_win else -math.inf, ground.covered(fight, target)
        others = [fighter.but(weapon=weapon) for weapon in weapons if weapon != fighter.weapon]
        for armed in [fighter, *others] if fighter.weapon in weapons else others:
            manner = manner_at(armed, feet)
            if manner and (margin := contest(armed, target, manner, covered=covered).best_margin) > best_margin:
                best, best_margin = armed, margin
        return best
