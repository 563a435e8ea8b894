"""All that is known of an attack before its dice, by weapon or by spell. The engine, odds and estimates all read it."""

import re
from functools import partial
from typing import Any, NamedTuple

from rules.caching import by_identity
from rules.core.movement import ground
from rules.core.system import Blow
from rules.core.view import in_sight
from rules.dice import Part, Parts, nonzero, total
from rules.dice.notation import parse_amount
from rules.dice.tree import dice_in
from rules.games.fifth.combat import active, charging, d20, damage, economy, saves, space
from rules.games.fifth.combat.active import Facts, incapacitated_by
from rules.games.fifth.combat.damage import DamageRoll, Nature, Pack
from rules.games.fifth.combat.state import is_bloodied, sheet_of, traits_of, turn_of
from rules.games.fifth.model.arms import arm_facts
from rules.games.fifth.model.effects import CONDITIONS
from rules.games.fifth.model.powers import Arm, Power
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Effect, Fight, Fighter
from rules.model.rule import DOWN, UP, Add, AddDamage, Allow, AtLeast, AtMost, Edge, Forbid, Moment, Reroll, Scale

_PLAIN_DICE = re.compile(r"d[0-9]+\b")
# The moments at which `describe` looks for the attacker's rules, and the target's.
_ATTACKING: frozenset[Moment] = frozenset({"attack", "d20", "critical roll", "critical dice", "damage", "hit"})
_ATTACKED: frozenset[Moment] = frozenset(
    {"attacked", "critical hit taken", "advantage against", "damage taken", "armour"}
)


class Threat(NamedTuple):
    """What a power does to one target with no attack roll: a save spell, darts, or the save that follows a hit."""

    power: Power
    save: saves.Demand | None
    damage: DamageRoll
    evaded: str = ""  # what turns half to nothing, and all to half

    def damage_if(self, saved: bool) -> DamageRoll | None:
        if self.evaded and self.damage.packs:
            return None if saved else self.damage._replace(halved=self.evaded)
        if not self.damage.packs or (saved and not (self.power.half or self.power.regardless)):
            return None
        return self.damage._replace(halved="saved for half") if saved and self.power.half else self.damage


class Matchup(NamedTuple):
    attacker: Fighter
    target: Fighter
    arm: Arm
    feet: int | None
    melee: bool
    facts: Facts
    test: d20.Test
    ac: Parts
    critical: str | None  # what makes any hit a critical one
    on_hit: DamageRoll
    on_miss: DamageRoll | None = None
    once: tuple[str, ...] = ()  # what a hit would use up for this turn
    auras: Parts = ()  # on the save that follows

    def chances(self) -> tuple[float, float]:
        """Of a hit, and of a critical one."""
        _, hits, twenty = self.test.chances(total(self.ac))
        return hits, hits if self.critical else twenty

    @property
    def follow_up(self) -> Threat | None:
        power = self.arm.follows
        if not power or not power.save or is_spared(self.target, power) or is_futile(self.target, power):
            return None
        grave = bool(power.inflicts or power.also)
        save = saves.Demand(power.save, power.dc, grave=grave, against=saves.at_stake(power), auras=self.auras)
        return Threat(power, save, DamageRoll(damage.packs(power.damage)), evasion(self.target, power))


def evasion(target: Fighter, power: Power) -> str:
    found = active.find(target, Allow, "evasion") if power.half and power.save == "dex" else ()
    return found[0].told() if found else ""


def is_spared(target: Fighter, power: Power) -> bool:
    """By their type, species, size or strength."""
    sheet = sheet_of(target)
    wrong_type = sheet.creature_type in power.spares or bool(power.only and sheet.creature_type not in power.only)
    too_strong = power.threshold is not None and target.life > power.threshold
    wrong_species = bool(power.spares_species) and (sheet.species or "").rpartition(" ")[2] in power.spares_species
    return wrong_type or wrong_species or too_strong or space.too_large(target, power.largest)


def is_futile(target: Fighter, power: Power) -> bool:
    """They are immune to what it does, and so need no save."""
    return bool(power.inflicts) and not power.damage and active.is_immune(target, power.inflicts[0].name)


def can_reach(arm: Arm, feet: int | None) -> bool:
    return feet is None or feet <= arm.furthest


def armour_class(fighter: Fighter) -> Parts:
    sheet = sheet_of(fighter)
    base = Part("AC", sheet.ac)
    rules = active.on(fighter)
    if "defense" not in rules and "base defense" not in rules:
        return (base,)
    for least in active.find(fighter, AtLeast, "base defense"):
        value = least.rule.amount + (sheet.numbers()[least.rule.plus] if least.rule.plus else 0)
        if value > base.value:
            base = least.term(value)
    parts = base, *active.terms(fighter, "defense")
    for least in active.find(fighter, AtLeast, "defense"):
        if least.rule.amount > total(parts):
            parts = (least.term(least.rule.amount),)
    return parts


class _Wielded(NamedTuple):
    """A weapon as it is in someone's hands."""

    arm: Arm
    to_hit: Parts
    bonus: Parts  # to damage
    usual: DamageRoll


def _wielding(sheet: FifthSheet, arm: Arm) -> _Wielded:
    arm = sheet.wielded(arm)
    bonus, nature = sheet.damage_bonus(arm), Nature(None if arm.magical else arm.name, arm.spell)
    return _Wielded(arm, sheet.to_hit(arm), bonus, DamageRoll(damage.packs(arm.damage, bonus), nature))


@by_identity
def _own_weapons(sheet: FifthSheet) -> dict[int, _Wielded]:
    return {id(arm): _wielding(sheet, arm) for arm in sheet.weapons}


def of_weapon(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow) -> Matchup:
    sheet = sheet_of(attacker)
    arm, to_hit, bonus, own = _own_weapons(sheet).get(id(arm)) or _wielding(sheet, arm)
    melee = _is_melee(arm, distance(fight, attacker, target, blow))
    dice = arm.damage if melee else arm.at_range or arm.damage
    if arm.when_bloodied and is_bloodied(attacker):
        dice = arm.when_bloodied
    rules = active.on(attacker)
    if "magical weapon" in rules or "damage" in rules:
        facts = {"melee": melee, **dict.fromkeys(arm_facts(arm), True)}
        if active.find(attacker, Allow, "magical weapon", facts):
            own = own._replace(nature=Nature(None, arm.spell))
        for reroll in active.find(attacker, Reroll, "damage", facts) if dice else ():
            dice = dice[0]._replace(dice=_PLAIN_DICE.sub(rf"\g<0>ro<{reroll.rule.most + 1}", dice[0].dice)), *dice[1:]
    off_hand = not blow.free and economy.is_off_hand(attacker, arm)
    if off_hand and not active.find(attacker, Allow, "off-hand modifier"):
        bonus += nonzero(Part("off hand", -max(0, sheet.arm_modifier(arm).value)))
    if off_hand or dice is not arm.damage:
        own = own._replace(packs=damage.packs(dice, bonus))
    known = describe(fight, attacker, target, arm, blow, to_hit, own)
    return known._replace(auras=saves.auras(fight, target)) if known.arm.follows else known


def distance(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> int | None:
    """In feet. With no map it is unknown, unless it was given."""
    return ground.feet(attacker, target) if fight.grid and blow.distance is None else blow.distance


def describe(
    fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow, bonus: Parts, own: DamageRoll
) -> Matchup:
    """`bonus` and `own` are the weapon's or the spell's, before any rule bears on them."""
    feet = distance(fight, attacker, target, blow)
    melee = _is_melee(arm, feet)
    close = melee if feet is None else feet <= MELEE_FEET
    edges = _circumstances(fight, attacker, target, blow)
    if not melee and feet is not None:
        edges += _hindrances(fight, attacker, target, arm, feet, mapped=blow.distance is None)
    test = d20.Test((*bonus, Part("modifier", blow.modifier)) if blow.modifier else bonus, tuple(edges))
    ac = armour_class(target) if close else armour_class(target) + space.cover(fight, target)
    gather = partial(_facts, fight, attacker, target, arm, melee, close, blow, feet)
    if _ATTACKING.isdisjoint(active.on(attacker)) and _ATTACKED.isdisjoint(active.on(target)):
        later = active.Later(lambda: gather() | _facts_of_the_roll(test))
        return Matchup(attacker, target, arm, feet, melee, later, test, ac, None, own)
    facts = gather()
    test, critical = _test_under_rules(attacker, target, test, facts), None
    for exposure in active.find(target, Allow, "critical hit taken", facts):
        critical = f"{exposure.told()}, within 5 ft"
    if traits_of(attacker).traits:
        arm = charging.with_riders(attacker, arm, facts)
        critical = next((sure.told() for sure in active.find(attacker, Allow, "critical dice", facts)), critical)
    facts |= _facts_of_the_roll(test)
    added = _added_damage(attacker, arm, facts)
    own, once = _damage(attacker, target, own, facts, added), tuple(a.name for a in added if a.rule.once)
    return Matchup(attacker, target, arm, feet, melee, facts, test, ac, critical, own, once=once)


def _test_under_rules(attacker: Fighter, target: Fighter, plain: d20.Test, facts: Facts) -> d20.Test:
    test = d20.test(attacker, "attack", facts, plain.bonus, plain.edges)
    for edge in active.find(target, Edge, "attacked", facts):
        test = test.with_edge(edge.told(f"target is {edge.name}" if edge.name in CONDITIONS else ""), edge.rule.sign)
    for lowest in active.find(attacker, AtMost, "critical roll", facts):
        test = test._replace(critical=min(test.critical, lowest.rule.amount))
    if test.edges and active.find(target, Forbid, "advantage against"):
        test = test._replace(edges=tuple(edge for edge in test.edges if edge[1] != UP))
    return test


def _facts_of_the_roll(test: d20.Test) -> dict[str, bool]:
    return {"advantage": test.edge > 0, "disadvantage": test.edge < 0}


def _added_damage(attacker: Fighter, arm: Arm, facts: Facts) -> list[active.Active[AddDamage]]:
    """What is once a turn comes once, and not at all with a weapon that is named for it and so has its dice."""
    found = active.find(attacker, AddDamage, "damage", facts)
    if not found:
        return []
    used = turn_of(attacker).used if attacker.turn == "up" else ()
    once = {a.name: a for a in found if a.rule.once and a.name not in used and not arm.name.startswith(a.name)}
    return [*(added for added in found if not added.rule.once), *once.values()]


def stands_in(fighter: Fighter, arm: Arm) -> bool:
    """It is a weapon with a feature's dice written in, where the feature adds them by itself when it should."""
    added = active.every(fighter, AddDamage, "damage")
    return bool(added) and any(a.rule.once and arm.name.startswith(a.name) for a in added)


def _facts(
    fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, melee: bool, close: bool, blow: Blow, feet: int | None
) -> dict[str, Any]:
    """All that a rule may ask of an attack."""
    sheet, turn = sheet_of(attacker), turn_of(attacker)
    blindsight = traits_of(attacker).blindsight >= (feet or MELEE_FEET)
    return {
        **_facts_of_an_attacker(sheet),
        **dict.fromkeys(arm_facts(arm), True),
        **charging.facts(fight, attacker, target, arm),
        arm.name if arm.spell else "": True,
        "own turn": attacker.turn == "up",
        "on a map": fight.grid is not None,
        "opportunity": blow.occasion == "opportunity attack",
        "flurry": turn.acted and turn.strikes > 0 and not blow.free,
        "blindsight": blindsight,
        "sensed": lambda _: blindsight or bool(active.find(attacker, Allow, "unseen target")),
        "target wounded": target.life < target.max_life,
        f"against {sheet_of(target).creature_type}": True,
        "ally adjacent": lambda _: space.has_ally_adjacent(fight, attacker, target),
        "melee": melee,
        "close": close,  # within 5 ft
        "remote": arm.spell and MELEE_FEET < (arm.reach or 0) < space.ANY_RANGE,  # as a conjured blade is
        "weapon": not arm.spell,
        "strength": not arm.spell and _uses_strength(attacker, arm),
        "unseen": blow.unseen or bool(attacker.effects and active.find(attacker, Forbid, "being seen")),
        "by the source": lambda effect: effect.caster == attacker.id,
        "source out of sight": lambda effect: _is_out_of_sight(fight, attacker, effect),
        "ally beside the target": lambda _: bool(fight.grid) and space.has_ally_adjacent(fight, attacker, target),
    }


@by_identity
def _facts_of_an_attacker(sheet: FifthSheet) -> dict[str, bool]:
    immunities = {f"by one immune to {name}": True for name in sheet.condition_immunities}
    return {f"by {sheet.creature_type}": True, "by a large creature": sheet.span > 1, **immunities}


def _uses_strength(attacker: Fighter, arm: Arm) -> bool:
    if arm.uses == "either":
        return arm.adds_modifier and sheet_of(attacker).arm_modifier(arm).label == "Str"
    return arm.uses == "str" and bool(arm.reach or arm.adds_modifier)


def _brutal(attacker: Fighter, first: Pack, facts: Facts) -> tuple[Pack, ...]:
    """Further dice of the weapon's, for a critical hit."""
    found = active.find(attacker, Add, "critical dice", facts)
    if not found:
        return ()
    sides = next((die.sides for die in dice_in(first.dice.terms)), 0)
    return tuple(Pack(parse_amount(f"{a.rule.amount}d{sides}"), first.type, label=a.name) for a in found if sides)


def _damage(
    attacker: Fighter, target: Fighter, own: DamageRoll, facts: Facts, dealt: list[active.Active[AddDamage]]
) -> DamageRoll:
    packs, brutal = own.packs, own.brutal
    if packs:
        first = packs[0]
        if more := active.terms(attacker, "damage", facts):
            packs = first._replace(bonus=first.bonus + more), *packs[1:]
        brutal = _brutal(attacker, first, facts)
        for added in (*dealt, *active.find(target, AddDamage, "damage taken", facts)):
            packs = packs + damage.packs(added.rule.dice, label=added.told(), usual_type=first.type)
    halving = active.find(attacker, Scale, "damage", facts)
    halved = halving[0].told() if halving else ""
    return DamageRoll(packs, own.nature, halved, active.terms(target, "armour", facts, -1), brutal, own.rerolls)


def _is_melee(arm: Arm, feet: int | None) -> bool:
    return arm.reach is not None and (feet is None or feet <= arm.reach)


def _circumstances(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> list[tuple[str, int]]:
    edges = [("given", UP)] if blow.advantage else []
    if blow.disadvantage:
        edges.append(("given", DOWN))
    if blow.unseen:
        edges.append(("unseen", UP))
    if helper_of(fight, attacker, target):
        edges.append(("Help", UP))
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
        if (
            ally.side == attacker.side
            and turn_of(ally).helping == target.id
            and ally.id != attacker.id
            and in_sight(ally)
        ):
            return ally
    return None


def _is_out_of_sight(fight: Fight, bearer: Fighter, effect: Effect) -> bool:
    source = fight.get(effect.caster)
    return effect.caster is not None and not (source and source.standing and space.within(fight, bearer, source, None))
