"""Distance, size and speed. With no map, everyone is as near as they need to be."""

from rules import limits
from rules.core.movement import ground
from rules.core.view import in_sight
from rules.dice import Part, Parts
from rules.games.fifth.combat import active
from rules.games.fifth.combat.active import R, incapacitated_by
from rules.games.fifth.combat.state import sheet_of, turn_of
from rules.games.fifth.model.terms import MELEE_FEET, SIZES, Size
from rules.model.fight import Fight, Fighter
from rules.model.rule import Add, AtLeast, End, Moment, Scale

COVER = 2
ANY_RANGE = limits.FEET  # of a spell that states none


def feet(fight: Fight, one: Fighter, other: Fighter) -> int | None:
    return ground.feet(one, other) if fight.grid else None


def within(fight: Fight, one: Fighter, other: Fighter, most: int | None) -> bool:
    """And with no wall between."""
    return not fight.grid or one.id == other.id or ground.reaches(fight, one, other, most or ground.ANY_DISTANCE)


def cover(fight: Fight, target: Fighter) -> Parts:
    return (Part("cover", COVER),) if ground.covered(fight, target) else ()


def seen(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.fighters if in_sight(fighter)]


def beside(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Those in the open, within 5 ft, who can act."""
    able = [other for other in seen(fight) if other.id != fighter.id and not incapacitated_by(other)]
    return [other for other in able if within(fight, fighter, other, MELEE_FEET)]


def is_set_upon(attacker: Fighter, victim: Fighter) -> bool:
    """With no map: the attacker's last blow was at them, with a melee weapon."""
    struck = attacker.last_target == victim.id and not attacker.cast_last
    return struck and sheet_of(attacker).arm(attacker.weapon).reach is not None


def in_melee(one: Fighter, other: Fighter) -> bool:
    """With no map: whichever of the two struck."""
    return is_set_upon(one, other) or is_set_upon(other, one)


def has_ally_adjacent(fight: Fight, attacker: Fighter, target: Fighter) -> bool:
    allies = (ally for ally in beside(fight, target) if ally.side == attacker.side and ally.id != attacker.id)
    return any(fight.grid or in_melee(ally, target) for ally in allies)


def auras(fight: Fight, fighter: Fighter, kind: type[R], at: Moment) -> list[active.Active[R]]:
    """The rules of friends that reach this one."""
    return [
        aura
        for friend in fight.fighters
        if friend.side == fighter.side and friend.id != fighter.id and sheet_of(friend).classes and in_sight(friend)
        for aura in active.find(friend, kind, at)
        if aura.rule.feet and within(fight, friend, fighter, aura.rule.feet)
    ]


def too_large(fighter: Fighter, largest: Size | None) -> bool:
    return largest is not None and SIZES.index(sheet_of(fighter).size) > SIZES.index(largest)


def speed(fighter: Fighter) -> int:
    pace: float = sheet_of(fighter).speed
    if not active.on(fighter):
        return int(pace)
    for least in active.find(fighter, AtLeast, "base speed"):
        pace = max(pace, least.rule.amount)
    for more in active.find(fighter, Add, "speed"):
        pace += more.rule.amount
    for scale in active.find(fighter, Scale, "speed"):
        pace *= scale.rule.factor
    return max(0, int(pace))


def feet_left(fighter: Fighter) -> int:
    return max(0, speed(fighter) * (1 + turn_of(fighter).dashes) - fighter.moved)


def is_lying(fighter: Fighter) -> bool:
    return bool(fighter.effects and active.find(fighter, End, "standing up"))


def can_stand(fighter: Fighter) -> bool:
    return is_lying(fighter) and 0 < speed(fighter) <= 2 * feet_left(fighter) + 1


def stride(fighter: Fighter) -> int:
    """How far they could go now. The prone must stand first."""
    left = feet_left(fighter) if fighter.standing else 0
    if is_lying(fighter):
        return left - speed(fighter) // 2 if can_stand(fighter) else 0
    return left
