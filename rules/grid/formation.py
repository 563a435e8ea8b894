"""Finding a token somewhere to stand."""

from collections.abc import Set as AbstractSet
from functools import lru_cache

from rules.grid.board import CELLS, Board, Spot, around, feet, spot_of
from rules.grid.paths import Routes, apart
from rules.model.grid import SQUARE_FEET


def free_near(board: Board, wanted: Spot, taken: AbstractSet[int]) -> Spot | None:
    """The nearest free place, on the same side of the walls if there is one. None if the map is full."""
    if board.fits(wanted):
        routes = Routes(board, wanted)
        for most in (2, 8, 2 * CELLS):  # there is nearly always one close by
            if free := set(routes.within(most)) - taken:
                found = routes.nearest(free)
                assert found is not None
                return spot_of(found, wanted.span)
    return _closest(board.footing(wanted.span).fits - taken, wanted)


def _closest(cells: AbstractSet[int], wanted: Spot) -> Spot | None:
    centre = wanted.cell
    return spot_of(min(cells, key=lambda cell: (apart(cell, centre), cell)), wanted.span) if cells else None


def fall_in(board: Board, leader: Spot, enemy: Spot | None, taken: AbstractSet[int]) -> Spot | None:
    """Near `leader`, and no nearer to the enemy than they are, unless that would be a long way off."""
    plain = free_near(board, leader, taken)
    if plain is None or enemy is None or feet(plain, enemy) >= (gap := feet(leader, enemy)):
        return plain
    behind = free_near(board, leader, taken | set(around(enemy, gap // SQUARE_FEET - 1, leader.span)))
    return behind if behind and feet(behind, leader) <= feet(plain, leader) + 2 * SQUARE_FEET else plain


def main_ground(board: Board, span: int = 1) -> set[int]:
    """The largest stretch that can be walked, so that nobody is placed in a sealed room."""
    footing = board.footing(span)
    largest: set[int] = set()
    left = set(footing.fits)
    while len(left) > len(largest):
        stretch = edge = {min(left)}
        while edge := {cell for here in edge for cell in footing.steps[here]} - stretch:
            stretch |= edge
        left -= stretch
        largest = max(largest, stretch, key=len)
    return largest


@lru_cache(maxsize=16)
def muster(board: Board, side: int, gap: int | None, span: int = 1) -> Spot | None:
    """Where the first of a side stands. Sides 0 and 1 face each other along the map, `gap` squares apart if given.

    Further sides come in from its flanks.
    """
    length, breadth = max(board.width, board.height), min(board.width, board.height)
    gap = max(1, min(length - 1, min(length - 3, 10) if gap is None else gap))
    first, middle = (length - 1 - gap) // 2, (breadth - 1) // 2
    flank = min(middle, 5)
    along, across = (
        (first, middle),
        (first + gap, middle),
        (first + gap // 2, middle - flank),
        (first + gap // 2, middle + flank),
    )[side if side < 2 else 2 + side % 2]
    column, row = (along, across) if board.width >= board.height else (across, along)
    return _closest(main_ground(board, span), Spot(column, row, span))
