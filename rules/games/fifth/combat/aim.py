"""All that is known of an attack before its dice."""

from typing import NamedTuple

from rules.core.system import Blow
from rules.core.view import in_sight, public_name
from rules.dice import Part, Parts, nonzero, total
from rules.games.fifth.combat import damage, space
from rules.games.fifth.combat.d20 import Test
from rules.games.fifth.combat.damage import Nature, Pack
from rules.games.fifth.combat.saves import is_dodging
from rules.games.fifth.combat.state import marks_on, sheet_of, traits_of, turn_of
from rules.games.fifth.combat.sways import CONDITIONS, DOWN, UP, incapacitated_by, sways_on
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter

MAGE_ARMOUR = 13


class Aim(NamedTuple):
    test: Test
    ac: Parts
    melee: bool
    feet: int | None
    critical: str | None  # what makes any hit a critical one


def can_reach(arm: Arm, feet: int | None) -> bool:
    return feet is None or feet <= arm.furthest


def is_melee(arm: Arm, feet: int | None) -> bool:
    return arm.reach is not None and (feet is None or feet <= arm.reach)


def armour_class(fighter: Fighter) -> Parts:
    sheet = sheet_of(fighter)
    base = Part("AC", sheet.ac)
    if not fighter.effects:
        return (base,)
    sways = sways_on(fighter)
    if "Mage Armor" in sways and MAGE_ARMOUR + sheet.modifier("dex").value > base.value:
        base = sways["Mage Armor"].term("Mage Armor", MAGE_ARMOUR + sheet.modifier("dex").value)
    parts = (
        base,
        *nonzero(*(sway.term(name, sway.ac) for name, sway in sways.items())),
        *fighter.effect_parts("defense"),
    )
    return max([parts, *((s.term(name, s.least_ac),) for name, s in sways.items() if s.least_ac)], key=total)


def aim(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, bonus: Parts, blow: Blow) -> Aim:
    feet = space.feet(fight, attacker, target) if blow.distance is None else blow.distance
    melee = is_melee(arm, feet)
    close = melee if feet is None else feet <= MELEE_FEET
    edges = _circumstances(fight, attacker, target, blow)
    if not melee and feet is not None:
        edges += _hindrances(fight, attacker, target, arm, feet, blow.distance is None)
    bonus += nonzero(Part("modifier", blow.modifier or 0))
    fours, critical = [], None
    if attacker.effects:
        bonus += attacker.effect_parts("modifier")
        for name, sway in sways_on(attacker).items():
            if sway.attacks and not (name == "Frightened" and _fear_is_gone(fight, attacker)):
                edges.append((sway.told(name), sway.attacks))
            if sway.attack_die:
                fours.append((sway.told(name), sway.attack_die))
            if sway.weapon and not arm.spell:
                bonus += (sway.term(name, sway.weapon),)
    if target.effects or not target.standing:
        sways = sways_on(target)
        for name, sway in sways.items():
            applies = not sway.against or sheet_of(attacker).creature_type in sway.against
            if sway.attacked and applies and not (name == "Invisible" and "Faerie Fire" in sways):
                edges.append((sway.told(f"target is {name}" if name in CONDITIONS else name), sway.attacked))
            critical = sway.told(name) if sway.exposed and close else critical
        if lying := sways.get("Prone") or sways.get("Unconscious"):
            edges.append((lying.told("target is Prone"), UP if close else DOWN))
    cover = () if close else space.cover(fight, target)
    return Aim(Test(bonus, tuple(edges), tuple(fours)), armour_class(target) + cover, melee, feet, critical)


def _circumstances(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> list[tuple[str, int]]:
    given = (("given", UP, blow.advantage), ("given", DOWN, blow.disadvantage), ("unseen", UP, blow.unseen))
    edges = [(name, sign) for name, sign, holds in given if holds]
    if turn_of(target).dodging and is_dodging(target) and not blow.unseen:
        edges.append(("Dodge", DOWN))
    if helper_of(fight, attacker, target):
        edges.append(("Help", UP))
    pack = fight.grid and traits_of(attacker).pack_tactics
    if pack and any(ally.side == attacker.side and ally.id != attacker.id for ally in space.beside(fight, target)):
        edges.append(("Pack Tactics", UP))
    return edges


def _hindrances(
    fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, feet: int, mapped: bool
) -> list[tuple[str, int]]:
    edges = [("long range", DOWN)] if feet > (arm.near or 0) else []
    if mapped:
        beset = any(other.side != attacker.side for other in space.beside(fight, attacker))
    else:
        beset = feet <= MELEE_FEET and not incapacitated_by(target)
    if beset:
        edges.append(("an enemy within 5 ft", DOWN))
    return edges


def helper_of(fight: Fight, attacker: Fighter, target: Fighter) -> Fighter | None:
    for ally in fight.fighters:
        if ally.side == attacker.side and ally.id != attacker.id and turn_of(ally).helping == target.id:
            return ally if in_sight(ally) else None
    return None


def _fear_is_gone(fight: Fight, fighter: Fighter) -> bool:
    source = next((effect.caster for effect in fighter.effects if effect.name == "Frightened"), None)
    feared = fight.get(source)
    return source is not None and not (feared and feared.standing and space.within(fight, fighter, feared, None))


def nature_of(attacker: Fighter, arm: Arm) -> Nature:
    magical = arm.magical or (attacker.effects and any(sway.weapon for sway in sways_on(attacker).values()))
    return Nature(weapon=None if magical else arm.name, spell=arm.spell)


def armour_terms(target: Fighter) -> Parts:
    return target.effect_parts("armour", -1)


def enfeebled(attacker: Fighter, arm: Arm) -> str:
    weak = attacker.effects and "Ray of Enfeeblement" in sways_on(attacker) and arm.uses == "str" and not arm.spell
    return "Ray of Enfeeblement" if weak and (arm.reach or arm.adds_modifier) else ""


def weapon_packs(attacker: Fighter, target: Fighter, arm: Arm, melee: bool) -> list[Pack]:
    """Its own dice, and those that spells add to it."""
    own = arm.damage if melee else arm.at_range or arm.damage
    if arm.when_bloodied and attacker.life * 2 <= attacker.max_life:
        own = arm.when_bloodied
    bonus = sheet_of(attacker).damage_bonus(arm)
    if arm.spell or not own or not (attacker.effects or target.effects):
        return damage.packs(own, bonus)
    bonus += nonzero(*(sway.term(name, sway.weapon) for name, sway in sways_on(attacker).items()))
    riders = [
        (e, mark) for e, mark in marks_on(attacker) if mark.adds and e.name not in ("Fire Shield", "Hunter's Mark")
    ]
    riders += [(e, mark) for e, mark in marks_on(target) if e.name == "Hunter's Mark" and e.caster == attacker.id]
    added = [pack for effect, mark in riders for pack in damage.packs(mark.adds, label=public_name(effect))]
    return [*damage.packs(own, bonus), *(pack._replace(type=pack.type or own[0].type) for pack in added)]
