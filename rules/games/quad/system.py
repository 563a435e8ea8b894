"""Quad behind the `System` protocol: its buttons, and how it plays itself."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.actions.base import Action, Button
from rules.actions.deeds import Wield
from rules.core import attacks, turns
from rules.core.play import Play
from rules.core.system import Blow, Odds, Offer
from rules.games.quad import combat, gear, movement
from rules.games.quad.combat import contest, gap, kit_of, manner_at, use_of
from rules.games.quad.foes import FOES, READY_MADE
from rules.games.quad.rulebook import RULEBOOK
from rules.games.quad.sheet import QuadSheet
from rules.model.fight import Fight, Fighter
from rules.model.sheet import Sheet
from rules.model.table import Order, Stance
from rules.refusal import Refusal


class Plan(NamedTuple):
    weapon: int | None
    must_close: bool


class Quad:
    key = "quad"
    title = "Quad"
    life_word = "LP"
    round_word = "Round"
    hurt_back_words = "Hurt back"
    initiative_die = 6
    dead_at = -6
    has_positions = True
    has_injuries = False
    sheet_kinds: Mapping[str, type[Sheet]] = {"quad": QuadSheet}
    foes: Sequence[Sheet] = FOES
    ready_made: Sequence[Sheet] = READY_MADE
    rulebook = RULEBOOK

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return 1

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
            for lying in movement.at_feet(fighter)[:1]:
                name = fighter.sheet.weapons[lying.weapon].name
                offers.append(Offer(f"Retrieve {name}", "🫳", "retrieve", name))
            if combat.sheet_of(fighter).mounted and not kit_of(fighter).mounted:
                offers.append(Offer("Mount", "🐎", "mount"))
        better = self._best_weapon(fighter, target, list(attacks.weapons_at_hand(fighter).values())) if target else None
        if better and better.weapon not in (None, fighter.weapon):
            offers.append(Offer(f"Wield {better.weapon_name}", "🗡️", "wield", better.weapon_name))
        return offers

    def answer(self, verb: str, argument: str, button: Button) -> Action | None:
        match verb:
            case "move":
                return movement.Move(button=button, toward=int(argument))
            case "retrieve":
                return movement.Retrieve(button=button, weapon=argument)
            case "mount":
                return movement.Ride(button=button, mount=True)
            case "wield":
                return Wield(button=button, weapon=argument)
        return None

    def effort(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        plan = self._plan(fighter, target, choose_weapon)
        return None if plan is None else gap(fighter, target) * plan.must_close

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
    def _best_weapon(fighter: Fighter, target: Fighter, weapons: list[int | None]) -> Fighter | None:
        """The fighter, holding whichever of these does best from here, if any can win."""
        best, best_margin = None, 0
        for weapon in sorted(weapons, key=lambda weapon: weapon != fighter.weapon):
            armed = fighter.but(weapon=weapon)
            manner = manner_at(armed, gap(fighter, target))
            if manner and (margin := contest(armed, target, manner).best_margin) > best_margin:
                best, best_margin = armed, margin
        return best

    def guard(self, play: Play, fighter: Fighter) -> None:
        turns.pass_turn(play, fighter)

    def check_order(self, order: Order) -> None:
        if order.stance not in (None, "normal"):
            raise Refusal("Quad has no stances. Leave that option out.")

    def adopt(self, play: Play, fighter: Fighter, stance: Stance) -> None:
        """Only "normal" gets past `check_order`, and that is how Quad is always fought."""
