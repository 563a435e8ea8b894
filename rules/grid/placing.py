"""Finding a token somewhere to stand."""

from collections.abc import Set as AbstractSet

from rules.grid.board import Board, Spot, spot_of
from rules.grid.paths import Routes, apart


def free_near(board: Board, wanted: Spot, taken: AbstractSet[int]) -> Spot | None:
    """The nearest free place, on the same side of the walls if there is one. None if the map is full."""
    free = board.footing(wanted.span).fits - taken
    if not free:
        return None
    found = Routes(board, wanted).nearest(free) if board.fits(wanted) else None
    if found is None:
        found = min(free, key=lambda cell: (apart(cell, wanted.cell), cell))
    return spot_of(found, wanted.span)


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
    wanted = (Spot(along, across) if board.width >= board.height else Spot(across, along)).cell
    found = min(main_ground(board, span), key=lambda cell: (apart(cell, wanted), cell), default=None)
    return None if found is None else spot_of(found, span)
