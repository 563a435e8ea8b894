"""Getting within reach of a target on a map. The first button, orders and the autopilot all go this way."""

from rules.core.flow import turns
from rules.core.movement import ground, walking
from rules.core.movement.walking import Walker, Way
from rules.core.play import Play
from rules.core.system import Offer, System
from rules.core.view import View
from rules.grid.board import spot_of
from rules.model.fight import Fight, Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.table import Settings
from rules.refusal import Refusal

_LONGEST_MELEE = 15  # feet. With more reach than this, a fighter keeps out of the enemy's
CLOSE_IN = Offer("Move toward", "👣", "engage")


def on_map(system: System, fight: Fight) -> bool:
    """Whether a map decides who can be attacked, rather than only showing where they are."""
    return fight.grid is not None and system.has_positions


def must_close(system: System, fight: Fight, fighter: Fighter, target: Fighter) -> bool:
    """Whether the map keeps the weapon in hand from the target."""
    return on_map(system, fight) and not ground.reaches(fight, fighter, target, system.reach(fighter))


def way_in(fight: Fight, fighter: Fighter, target: Fighter, reach: int, stride: int) -> Way | None:
    """None if there is no path. It has no steps if there is one, but friends or rough ground hold the fighter up."""
    walker = Walker(fight, fighter)
    goal = walker.goal_by(ground.footprint(target), reach, keep_off=reach > _LONGEST_MELEE)
    return None if goal is None else walker.way_to(goal, stride)


def can_close(fight: Fight, fighter: Fighter, target: Fighter, reach: int) -> bool:
    walker, mark = Walker(fight, fighter), ground.footprint(target)
    return walker.goal_by(mark) is not None or walker.goal_by(mark, reach) is not None


def engagement(system: System, fight: Fight, settings: Settings, fighter: Fighter, target: Fighter) -> Offer | None:
    """The first button, if there is anything that it could do to this target."""
    if not must_close(system, fight, fighter, target):
        return system.engagement(fighter, target)
    if system.stride(fighter, settings) < SQUARE_FEET:
        return None
    return CLOSE_IN if can_close(fight, fighter, target, system.approach(fighter)) else None


def sure_engagement(
    system: System, fight: Fight, settings: Settings, fighter: Fighter, target: Fighter
) -> Offer | None:
    """As `engagement`, but with a move only if its first step can be taken now, which costs a longer search."""
    offer = engagement(system, fight, settings, fighter, target)
    if offer is not CLOSE_IN:
        return offer
    way = way_in(fight, fighter, target, system.approach(fighter), system.stride(fighter, settings))
    if way and way.steps and system.dares_step(fight, fighter, spot_of(way.cells[1], fighter.sheet.span)):
        return offer
    return None


def obvious_target(system: System, fight: Fight, public: View, fighter: Fighter) -> Fighter | None:
    """The last one, else the nearest. On a map, one in reach comes first, and the nearest is nearest by path."""
    enemies = sorted(_threats(system, public, fighter), key=lambda enemy: ground.feet(fighter, enemy))
    if not enemies:
        return None
    obvious = next((enemy for enemy in enemies if enemy.id == fighter.last_target), enemies[0])
    if in_reach := next((e for e in (obvious, *enemies) if not must_close(system, fight, fighter, e)), None):
        return in_reach
    if obvious.id == fighter.last_target and can_close(fight, fighter, obvious, system.approach(fighter)):
        return obvious
    return next(Walker(fight, fighter).by_distance(enemies), obvious)


def _threats(system: System, public: View, fighter: Fighter) -> list[Fighter]:
    """The subdued are left for last, unless this fighter is already attacking them."""
    enemies, attacked = public.enemies(fighter), None if fighter.cast_last else fighter.last_target
    return [e for e in enemies if not (e.effects and system.is_subdued(e)) or e.id == attacked] or enemies


def first_target(system: System, fight: Fight, settings: Settings, public: View, fighter: Fighter) -> Fighter | None:
    """Whom the first button is for. With the action spent, it never walks off from the obvious target to another."""
    obvious = obvious_target(system, fight, public, fighter)
    if obvious is None or engagement(system, fight, settings, fighter, obvious):
        return obvious
    useless = (None, CLOSE_IN) if fighter.kit.action_spent else (None,)
    enemies = _threats(system, public, fighter)
    return next((e for e in enemies if engagement(system, fight, settings, fighter, e) not in useless), None)


def close_in(play: Play, fighter: Fighter, target: Fighter, reach: int) -> bool:
    """Walks toward the first square from which the target is within `reach`. False if they could not take a step."""
    play.require_nameable(fighter, target)
    way = way_in(play.fight, fighter, target, reach, play.system.stride(fighter, play.table.settings))
    if way is None or not way.steps:
        return False
    walking.walk(play, fighter, way, target.name, ranged=reach > _LONGEST_MELEE)
    return True


def close_in_or_pass(play: Play, fighter: Fighter, target: Fighter, reach: int) -> None:
    """For automatic play, which must always spend something."""
    if not close_in(play, fighter, target, reach):
        turns.pass_turn(play, fighter)


def engage(play: Play, fighter: Fighter, target: Fighter) -> None:
    """What the first button does."""
    system = play.system
    if not must_close(system, play.fight, fighter, target) or system.stride(fighter, play.table.settings) < SQUARE_FEET:
        system.engage(play, fighter, target)
    elif not close_in(play, fighter, target, system.approach(fighter)):
        raise Refusal(f"{fighter.name} can get no nearer to {target.name} now. Choose another target, or Pass.")
