"""Whom automatic play attacks."""

import math
from collections import Counter
from collections.abc import Iterator

from rules.core.attacks import weapons_at_hand
from rules.core.movement import closing, ground
from rules.core.movement.walking import Walker
from rules.core.play import Play
from rules.core.view import condition, in_sight
from rules.model.fight import Fighter
from rules.model.grid import SQUARE_FEET

_WEAKEST_FIRST = ("bloodied", "hurt", "unhurt")


def first_possible(play: Play, fighter: Fighter, *wanted: int | None) -> Fighter | None:
    for target in map(play.fight.get, wanted):
        if (
            target
            and target.standing
            and in_sight(target)
            and play.system.feet_to_close(play, fighter, target, False) is not None
        ):
            return target
    return None


def _by_preference(play: Play, fighter: Fighter) -> Iterator[Fighter]:
    """The enemies, from what anyone can see: not yet beset by their share, already engaged, weakest."""
    enemies, engaged = [], None
    marks: list[int | None] = []  # each ally's last target
    for other in play.fight.fighters:
        if other.status == "up" and in_sight(other):
            if other.side != fighter.side:
                enemies.append(other)
                if other.id == fighter.last_target:
                    engaged = other
            elif other.id != fighter.id:
                marks.append(other.last_target)
    share = math.ceil((len(marks) + 1) / (len(enemies) or 1))
    kept_to = engaged if engaged and marks.count(engaged.id) < share else None
    if kept_to:
        yield kept_to  # as a rule that settles it, and the rest need not be ranked
    beset = Counter(marks)

    def rank(enemy: Fighter) -> tuple[int, ...]:
        attackers = beset.get(enemy.id, 0)
        return attackers >= share, enemy is not engaged, _WEAKEST_FIRST.index(condition(enemy)), attackers

    yield from sorted([enemy for enemy in enemies if enemy is not kept_to], key=rank)


def sensible_target(play: Play, fighter: Fighter, choose_weapon: bool) -> Fighter | None:
    """The first who can be hurt now, or else whoever is nearest to it."""
    ranked = _by_preference(play, fighter)
    if closing.on_map(play.system, play.fight):
        return _target_on_map(play, fighter, ranked, choose_weapon)
    best: tuple[int, Fighter] | None = None
    for enemy in ranked:
        feet = play.system.feet_to_close(play, fighter, enemy, choose_weapon)
        if feet == 0:
            return enemy
        if feet is not None and (best is None or feet < best[0]):
            best = feet, enemy
    return best[1] if best else None


def _target_on_map(play: Play, fighter: Fighter, ranked: Iterator[Fighter], choose_weapon: bool) -> Fighter | None:
    """The first who can be hurt from here, or else the nearest by path. The rest are never weighed."""
    system, weapons = play.system, weapons_at_hand(fighter).values() if choose_weapon else [fighter.weapon]
    reach = max(system.reach(fighter.but(weapon=weapon)) for weapon in weapons)
    enemies = []
    for enemy in ranked:
        enemies.append(enemy)
        if (
            ground.reaches(play.fight, fighter, enemy, reach)
            and system.feet_to_close(play, fighter, enemy, choose_weapon) == 0
        ):
            return enemy
    # A move that is only used up is left to `feet_to_close`, since the game may allow a dash.
    if system.stride(fighter.but(moved=0), play.table.settings) < SQUARE_FEET:
        return None
    nearest_first = Walker(play.fight, fighter).by_distance(enemies)
    return next((e for e in nearest_first if system.feet_to_close(play, fighter, e, choose_weapon) is not None), None)
