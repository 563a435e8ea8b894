"""Where fighters stand, on a map or else on a line. Every distance is asked here."""

from rules.grid import board, sight
from rules.grid.board import Spot, board_of, spot
from rules.model.fight import Fight, Fighter
from rules.model.sheet import Lying
from rules.refusal import Refusal

ANY_DISTANCE = 100_000


def footprint(fighter: Fighter) -> Spot:
    """Of a fighter on a map."""
    assert fighter.square is not None
    return spot(fighter.square, fighter.sheet.span)


def feet(one: Fighter, other: Fighter) -> int:
    if one.square and other.square:
        return board.feet(spot(one.square, one.sheet.span), spot(other.square, other.sheet.span))
    return abs(one.position - other.position)


def feet_to(fighter: Fighter, lying: Lying) -> int:
    if fighter.square and lying.square:
        return board.feet(footprint(fighter), spot(lying.square))
    return abs(fighter.position - lying.position)


def walled_off(fight: Fight, one: Fighter, other: Fighter) -> bool:
    """Whether a wall is on the straight line between them."""
    if not (fight.grid and fight.grid.decides and one.square and other.square):
        return False
    return not sight.sees(board_of(fight.grid), footprint(one), footprint(other))


def reaches(fight: Fight, one: Fighter, other: Fighter, reach: int) -> bool:
    return feet(one, other) <= reach and not walled_off(fight, one, other)


def require_clear_line(fight: Fight, one: Fighter, other: Fighter) -> None:
    if walled_off(fight, one, other):
        raise Refusal(
            f"A wall stands between {one.name} ({one.square}) and {other.name} ({other.square}). "
            "Choose another target, or /move for a clear line."
        )


def covered(fight: Fight, fighter: Fighter) -> bool:
    grid = fight.grid
    return bool(grid and grid.decides and fighter.square and board_of(grid).covers(footprint(fighter)))
