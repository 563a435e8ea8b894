"""All that is known of an attack before its dice, by weapon or by spell. The engine, odds and estimates all read it."""

from typing import NamedTuple

from rules.core.system import Blow
from rules.core.view import in_sight
from rules.dice import Part, Parts, nonzero, total
from rules.games.fifth.combat import active, d20, damage, saves, space
from rules.games.fifth.combat.active import Facts, incapacitated_by
from rules.games.fifth.combat.damage import DamageRoll, Nature
from rules.games.fifth.combat.state import sheet_of, turn_of
from rules.games.fifth.model.effects import CONDITIONS
from rules.games.fifth.model.powers import Arm, Power
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Effect, Fight, Fighter
from rules.model.rule import DOWN, UP, AddDamage, Allow, AtLeast, Edge, Scale


class Threat(NamedTuple):
    """What a power does to one target with no attack roll: a save spell, darts, or the save that follows a hit."""

    power: Power
    save: saves.Demand | None
    damage: DamageRoll

    def damage_if(self, saved: bool) -> DamageRoll | None:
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

    def chances(self) -> tuple[float, float]:
        """Of a hit, and of a critical one."""
        _, hits, twenty = self.test.chances(total(self.ac))
        return hits, hits if self.critical else twenty

    @property
    def follow_up(self) -> Threat | None:
        power = self.arm.follows
        if not power or not power.save or is_spared(self.target, power) or is_futile(self.target, power):
            return None
        save = saves.Demand(power.save, power.dc, grave=bool(power.inflicts or power.also))
        return Threat(power, save, DamageRoll(damage.packs(power.damage)))


def is_spared(target: Fighter, power: Power) -> bool:
    """By their type, size or strength."""
    sheet = sheet_of(target)
    wrong_type = sheet.creature_type in power.spares or bool(power.only and sheet.creature_type not in power.only)
    too_strong = power.threshold is not None and target.life > power.threshold
    return wrong_type or too_strong or space.too_large(target, power.largest)


def is_futile(target: Fighter, power: Power) -> bool:
    """They are immune to what it does, and so need no save."""
    return bool(power.inflicts) and not power.damage and active.is_immune(target, power.inflicts[0].name)


def can_reach(arm: Arm, feet: int | None) -> bool:
    return feet is None or feet <= arm.furthest


def armour_class(fighter: Fighter) -> Parts:
    sheet = sheet_of(fighter)
    base = Part("AC", sheet.ac)
    if not active.on(fighter):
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


def of_weapon(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow) -> Matchup:
    sheet = sheet_of(attacker)
    feet = space.feet(fight, attacker, target) if blow.distance is None else blow.distance
    dice = arm.damage if _is_melee(arm, feet) else arm.at_range or arm.damage
    if arm.when_bloodied and attacker.life * 2 <= attacker.max_life:
        dice = arm.when_bloodied
    magical = arm.magical or active.find(attacker, Allow, "magical weapon")
    own = DamageRoll(damage.packs(dice, sheet.damage_bonus(arm)), Nature(None if magical else arm.name, arm.spell))
    return describe(fight, attacker, target, arm, blow, sheet.to_hit(arm), own)


def describe(
    fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow, bonus: Parts, own: DamageRoll
) -> Matchup:
    """`bonus` and `own` are the weapon's or the spell's, before any rule bears on them."""
    feet = space.feet(fight, attacker, target) if blow.distance is None else blow.distance
    melee = _is_melee(arm, feet)
    close = melee if feet is None else feet <= MELEE_FEET
    ruled = active.on(attacker) or active.on(target)
    facts = _facts(fight, attacker, target, arm, melee, close, blow.unseen) if ruled else active.NO_FACTS
    edges = _circumstances(fight, attacker, target, blow)
    if not melee and feet is not None:
        edges += _hindrances(fight, attacker, target, arm, feet, mapped=blow.distance is None)
    test = d20.test(attacker, "attack", facts, bonus + nonzero(Part("modifier", blow.modifier or 0)), edges)
    ac, critical = armour_class(target) + (() if close else space.cover(fight, target)), None
    if ruled:
        for edge in active.find(target, Edge, "attacked", facts):
            name = edge.told(f"target is {edge.name}" if edge.name in CONDITIONS else "")
            test = test.with_edge(name, edge.rule.sign)
        for exposure in active.find(target, Allow, "critical hit taken", facts):
            critical = exposure.told()
        own = _damage(attacker, target, own, facts)
    return Matchup(attacker, target, arm, feet, melee, facts, test, ac, critical, own)


def _facts(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, melee: bool, close: bool, unseen: bool) -> Facts:
    """All that a rule may ask of an attack."""
    return {
        "melee": melee,
        "close": close,  # within 5 ft
        "remote": arm.spell and MELEE_FEET < (arm.reach or 0) < space.ANY_RANGE,  # as a conjured blade is
        "weapon": not arm.spell,
        "strength": not arm.spell and arm.uses == "str" and bool(arm.reach or arm.adds_modifier),
        "unseen": unseen,
        f"by {sheet_of(attacker).creature_type}": True,
        "by the source": lambda effect: effect.caster == attacker.id,
        "source out of sight": lambda effect: _is_out_of_sight(fight, attacker, effect),
        "ally beside the target": lambda _: _has_ally_beside(fight, attacker, target),
    }


def _damage(attacker: Fighter, target: Fighter, own: DamageRoll, facts: Facts) -> DamageRoll:
    packs = own.packs
    if packs:
        first = packs[0]
        if more := active.terms(attacker, "damage", facts):
            packs = first._replace(bonus=first.bonus + more), *packs[1:]
        dealt = active.find(attacker, AddDamage, "damage", facts)
        for added in (*dealt, *active.find(target, AddDamage, "damage taken", facts)):
            packs = packs + damage.packs(added.rule.dice, label=added.told(), usual_type=first.type)
    halving = active.find(attacker, Scale, "damage", facts)
    return DamageRoll(
        packs, own.nature, halving[0].told() if halving else "", active.terms(target, "armour", facts, -1)
    )


def _is_melee(arm: Arm, feet: int | None) -> bool:
    return arm.reach is not None and (feet is None or feet <= arm.reach)


def _circumstances(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow) -> list[tuple[str, int]]:
    edges = [("given", sign) for sign, given in ((UP, blow.advantage), (DOWN, blow.disadvantage)) if given]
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
        if ally.side == attacker.side and ally.id != attacker.id and turn_of(ally).helping == target.id:
            return ally if in_sight(ally) else None
    return None


def _has_ally_beside(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    near = space.beside(fight, target) if fight.grid else ()
    return any(ally.side == attacker.side and ally.id != attacker.id for ally in near)


def _is_out_of_sight(fight: Fight, bearer: Fighter, effect: Effect) -> bool:
    source = fight.get(effect.caster)
    return effect.caster is not None and not (source and source.standing and space.within(fight, bearer, source, None))
