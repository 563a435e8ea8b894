"""Distance and speed. With no map, everyone is as near as they need to be."""

from rules.core import ground
from rules.core.view import in_sight
from rules.dice import Part, Parts
from rules.games.fifth.combat.state import sheet_of, turn_of
from rules.games.fifth.combat.sways import bears, incapacitated_by, sways_on
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter

COVER = 2
FLYING = 60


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
    near = (other for other in seen(fight) if other.id != fighter.id and other.status == "up")
    return [other for other in near if within(fight, fighter, other, MELEE_FEET) and not incapacitated_by(other)]


def speed(fighter: Fighter) -> int:
    pace: float = sheet_of(fighter).speed
    if not fighter.effects:
        return int(pace)
    sways = sways_on(fighter).values()
    pace = max(pace, FLYING if bears(fighter, "Fly") else 0) + sum(sway.feet for sway in sways)
    for sway in sways:
        pace *= sway.pace
    return max(0, int(pace))


def held_by(fighter: Fighter) -> str | None:
    return next((sway.told(name) for name, sway in sways_on(fighter).items() if not sway.pace), None)


def feet_left(fighter: Fighter) -> int:
    return max(0, speed(fighter) * (1 + turn_of(fighter).dashes) - fighter.moved)


def can_stand(fighter: Fighter) -> bool:
    return bool(fighter.effects and bears(fighter, "Prone")) and 0 < speed(fighter) <= 2 * feet_left(fighter) + 1


def stride(fighter: Fighter) -> int:
    """How far they could go now. The prone must stand first."""
    left = feet_left(fighter) if fighter.standing else 0
    if fighter.effects and bears(fighter, "Prone"):
        return left - speed(fighter) // 2 if can_stand(fighter) else 0
    return left
