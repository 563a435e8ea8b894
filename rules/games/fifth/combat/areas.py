"""Whom a spell can reach, whom it would catch, and whom it is best cast on."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rules.core.magic import spell_choice
from rules.core.magic.spells import NO_OPTIONS
from rules.core.movement import ground
from rules.core.play import Play
from rules.core.system.magic import MagicRules
from rules.core.view import View, in_sight
from rules.games.fifth.combat import conditions, economy, estimates, pools, shaping, space, threats, wounds
from rules.games.fifth.combat.state import is_dying, own, sheet_of
from rules.games.fifth.model import terms
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell
from rules.grid import areas, sight
from rules.grid.board import Spot, board_of, feet, spot
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.refusal import Refusal

_FEET_A_TARGET = {"sphere": 5, "around": 5, "cube": 5, "cone": 10, "line": 30}  # with no map
_FROM_THE_CASTER = ("cone", "line", "around")  # these only point at their square
_CENTRES_TRIED = 4
FRIEND_WEIGHT = 2  # harm to a friend counts this many times over


class Plan(NamedTuple):
    promise: float
    targets: Sequence[Fighter]
    options: Mapping[str, object] = NO_OPTIONS  # where an area is aimed


class FifthTargets(MagicRules[Play]):
    def may_target(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        spell = own(spell)
        power = shaping.shaped(caster, spell, spell.power)
        if target.id == caster.id and (use := pools.use_of(caster, spell)) and use.for_another:
            return False
        present = target.status == "dead" if power.also == "revive" else target.in_play
        return present and not (spell.harmful and target.id == caster.id) and in_range(fight, caster, power, target)

    def would_help(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
        """Whether it would do, to this target, what it is for."""
        spell = own(spell)
        power = shaping.shaped(caster, spell, spell.power)
        if not in_range(fight, caster, power, target) or threats.cannot_affect(caster, spell, target):
            return False
        fresh = not power.inflicts or all(effect.name != power.inflicts[0].name for effect in target.effects)
        if not power.helpful:
            hurts = bool(power.damage) and power.also != "arm"
            return target.standing and target.side != caster.side and (fresh or hurts)
        if target.side != caster.side:
            return False
        if power.also in ("stabilise", "revive"):
            return is_dying(target) if power.also == "stabilise" else target.status == "dead"
        if spell.heals:
            return target.healable > 0 and not wounds.festering(target)
        cures = any(effect.name in power.cures for effect in target.effects)
        return target.standing and (cures or bool(power.amount) or (bool(power.inflicts) and fresh))

    def is_wasted(self, spell: Spell, target: Fighter) -> bool:
        spell = own(spell)
        power = spell.power
        if power.also == "revive" or target.status == "dead":
            return (power.also == "revive") != (target.status == "dead")
        if power.also == "stabilise":
            return not is_dying(target)
        if spell.harmful and power.inflicts and not power.damage and power.automated == "wholly":
            return not (target.standing or target.kit.will_rise)
        if not (spell.heals or power.cures) or power.inflicts or power.automated != "wholly":
            return False
        healed = spell.heals and target.healable
        return not healed and not any(effect.name in power.cures for effect in target.effects)

    def surrounds(self, spell: Spell) -> bool:
        area = own(spell).power.area
        return area is not None and area.shape == "around"

    def most_targets(self, caster: Fighter, spell: Spell) -> int | None:
        return most_targets(*power_now(caster, own(spell)))

    def default_targets(
        self, play: Play, caster: Fighter, spell: Spell, options: Mapping[str, object]
    ) -> Sequence[Fighter] | None:
        """Those under the square that it is aimed at, or else the likeliest."""
        spell = own(spell)
        fight, power = play.fight, spell.power
        if at := options.get("at"):
            return aimed_at(fight, fight.fighters if in_sight(caster) else play.view.fighters, caster, spell, str(at))
        if spell.feature and spell.helpful and spell.needs_target:
            return _beneficiaries(play, caster, spell)
        if spell.heals and spell.needs_target and not spell.harmful:
            return None  # as in any game
        if not spell.harmful:
            return [caster] if power.helpful or power.inflicts else []
        targets = plan(fight, play.public, caster, spell, play.public.obvious_target(caster)).targets
        if not targets and power.again != "free":
            raise Refusal(f"No enemy is within range of {spell.name}. Move nearer, or name a target.")
        return targets


def _beneficiaries(play: Play, caster: Fighter, spell: FifthSpell) -> list[Fighter]:
    """Of a feature: the likeliest, or for one that takes any number, all whom it would help."""
    found = spell_choice.candidates(play.fight, play.public, play.system, caster, spell)
    helped = [target for target in found if play.system.would_help(play.fight, caster, spell, target)]
    return helped[: spell.power.targets or None] or [caster]


def most_targets(power: Power, level: int | None) -> int | None:
    if power.shots:
        return power.shots
    return power.targets + power.more_targets * ((level or 0) - (power.level or 0)) if power.targets else None


def scaled(caster: Fighter, spell: FifthSpell, level: int | None) -> Power:
    power = spell.power
    return shaping.shaped(caster, spell, power.at(sheet_of(caster).level if power.level == 0 else level or 0))


def reach_of(power: Power) -> int | None:
    """The furthest that it can touch anyone. None is any distance."""
    if power.feet is None or (power.automated == "no" and not power.feet):
        return None
    return max(terms.MELEE_FEET, power.feet + (power.area.feet if power.area else 0))


def in_range(fight: Fight, caster: Fighter, power: Power, target: Fighter) -> bool:
    if power.strikes:
        arm = sheet_of(caster).arm(caster.sheet.weapon_index(power.strikes))
        return space.within(fight, caster, target, arm.furthest)
    if power.feet == 0 and not power.area and power.automated != "no":
        return target.id == caster.id
    return space.within(fight, caster, target, reach_of(power))


def caught(fight: Fight, seen: Sequence[Fighter], caster: Fighter, power: Power, at: Spot) -> list[Fighter]:
    assert fight.grid is not None and power.area is not None
    shape, size = power.area
    present = [fighter for fighter in seen if fighter.in_play and fighter.square]
    if shape == "around":
        enemies = (f for f in present if f.side != caster.side and f.id != conditions.charmer_of(caster))
        return [enemy for enemy in enemies if ground.reaches(fight, caster, enemy, size)]
    cells = areas.area(board_of(fight.grid), shape, size, ground.footprint(caster), at, power.spreads)
    spared = caster.id if not power.feet else None
    return [f for f in present if f.id != spared and areas.caught(cells, ground.footprint(f))]


def aimed_at(fight: Fight, seen: Sequence[Fighter], caster: Fighter, spell: FifthSpell, typed: str) -> list[Fighter]:
    power = spell.power
    if fight.grid is None:
        raise Refusal("This fight has no map, so name the targets instead of giving at.")
    if power.area is None:
        raise Refusal(f"{spell.name} has no area. Name its target instead of giving at.")
    at = spot(fight.grid.read(typed))
    if not can_aim(fight, caster, power, at):
        raise Refusal(f"{at.square} is beyond the range of {spell.name}, or behind a wall. Choose another square.")
    return caught(fight, seen, caster, power, at)


def aiming_range(power: Power) -> int:
    assert power.area is not None
    if power.feet is None or power.area.shape in _FROM_THE_CASTER:
        return ground.ANY_DISTANCE
    return power.feet or power.area.feet


def can_aim(fight: Fight, caster: Fighter, power: Power, at: Spot) -> bool:
    assert fight.grid is not None and power.area is not None
    if power.area.shape in _FROM_THE_CASTER:
        return True
    here = ground.footprint(caster)
    return feet(here, at) <= aiming_range(power) and sight.sees(board_of(fight.grid), here, at)


def power_now(caster: Fighter, spell: FifthSpell) -> tuple[Power, int | None]:
    """As a tap would cast it."""
    level = spell.power.level
    if mark := economy.still_lasting(caster, spell):
        level = mark.slot
    elif level and economy.takes_slot(caster, spell):
        level = economy.lowest_slot(caster, level) or level
    return scaled(caster, spell, level), level


def plan(fight: Fight, seen: View, caster: Fighter, spell: FifthSpell, favourite: Fighter | None) -> Plan:
    """The best use of a harmful spell from where the caster stands."""
    power, level = power_now(caster, spell)
    charmer = conditions.charmer_of(caster)
    enemies = [e for e in seen.enemies(caster) if e.id != charmer and in_range(fight, caster, power, e)]
    enemies.sort(key=lambda enemy: (not favourite or enemy.id != favourite.id, ground.feet(caster, enemy)))

    def worth(target: Fighter) -> float:
        value = estimates.of_spell(fight, caster, spell, power, target)
        if target.side == caster.side:
            return -FRIEND_WEIGHT * value
        return value if target.standing or target.kit.will_rise else 0

    most = most_targets(power, level)
    if power.area and fight.grid and not most:
        tried = enemies[: 1 if power.area.shape == "around" else _CENTRES_TRIED]
        plans = [
            Plan(sum(map(worth, targets)), targets, {"at": at.square})
            for at, targets in _centred_on(fight, seen, caster, power, tried)
            if all(target.id != charmer for target in targets)
        ]
        return max(plans, key=lambda found: found.promise, default=Plan(0, ()))
    most = 1 if power.shots else most or _catches_with_no_map(power)
    worthwhile = ((value, enemy) for enemy in enemies[: most + _CENTRES_TRIED] if (value := worth(enemy)) > 0)
    chosen = list(islice(worthwhile, most))
    return Plan(sum(value for value, _ in chosen), [enemy for _, enemy in chosen] or enemies[:1])


def _centred_on(
    fight: Fight, seen: View, caster: Fighter, power: Power, enemies: Sequence[Fighter]
) -> Iterator[tuple[Spot, list[Fighter]]]:
    for at in (spot(enemy.square) for enemy in enemies if enemy.square):
        if can_aim(fight, caster, power, at) and (targets := caught(fight, seen.fighters, caster, power, at)):
            yield at, targets


def _catches_with_no_map(power: Power) -> int:
    return max(1, math.ceil(power.area.feet / _FEET_A_TARGET[power.area.shape])) if power.area else 1
