"""Where each fighter comes in the round."""

from collections.abc import Callable

from rules.model.fight import Fight, Fighter
from rules.model.table import Settings

Place = tuple[int, ...]
_AFTER_THE_SIDE = 2  # above the first number of any fighter's own place


def places(fight: Fight, settings: Settings) -> Callable[[Fighter], Place]:
    """A key to sort by. With `order:sides`, a side stands together at its best initiative."""
    if settings.order != "sides":
        return lambda fighter: fighter.place
    best = _best_of_each_side(fight)
    return lambda fighter: fighter.held_place or (*best[fighter.side], *fighter.place)


def behind(fight: Fight, settings: Settings, leader: Fighter) -> Place:
    """For one who holds until after the leader, and so after all of the leader's block."""
    if settings.order != "sides" or leader.held_place:
        return leader.place
    return (*_best_of_each_side(fight)[leader.side], _AFTER_THE_SIDE)


def _best_of_each_side(fight: Fight) -> dict[str, Place]:
    """The fallen still count, so that the order does not change as they fall."""
    best: dict[str, Place] = {}
    for fighter in fight.fighters:
        place = fighter.but(held_place=None).place
        best[fighter.side] = min(place, best.get(fighter.side, place))
    return best
