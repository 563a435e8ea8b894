"""Where things stand on a map, and its terrain in the form that searches want."""

from functools import cache, lru_cache
from typing import NamedTuple

from rules.model.grid import SQUARE_FEET, TERRAINS, Grid, Terrain
from rules.parsing.squares import coordinates, square_at

# A cell is a square as one number. A row has room to spare, so that a step off either edge lands on no square.
STRIDE = 64
CELLS = STRIDE * STRIDE


class Spot(NamedTuple):
    """What one token stands on: `span` squares each way, from its top left one."""

    column: int
    row: int
    span: int = 1

    @property
    def square(self) -> str:
        return square_at(self.column, self.row)

    @property
    def cell(self) -> int:
        return self.row * STRIDE + self.column


@cache
def spot(square: str, span: int = 1) -> Spot:
    return Spot(*coordinates(square), span)


def spot_of(cell: int, span: int = 1) -> Spot:
    return Spot(cell % STRIDE, cell // STRIDE, span)


def feet(one: Spot, other: Spot) -> int:
    """Between their nearest squares."""
    (column, row, span), (other_column, other_row, other_span) = one, other
    return SQUARE_FEET * max(
        0,
        other_column - column - span + 1,
        column - other_column - other_span + 1,
        other_row - row - span + 1,
        row - other_row - other_span + 1,
    )


def around(centre: Spot, squares: int = 0, span: int = 1) -> tuple[int, ...]:
    """The cells at which a token of `span` is within so many squares of `centre`. At 0, those where they overlap."""
    columns = range(max(0, centre.column - squares - span + 1), min(STRIDE, centre.column + centre.span + squares))
    rows = range(max(0, centre.row - squares - span + 1), min(STRIDE, centre.row + centre.span + squares))
    return tuple([row * STRIDE + column for row in rows for column in columns])


@lru_cache(maxsize=4_096)
def under(token: Spot, span: int = 1) -> tuple[int, ...]:
    """The cells that `token` denies to one of `span`."""
    return around(token, 0, span)


class Footing(NamedTuple):
    """The map as a token of one size finds it, by the cell of its top left square."""

    fits: frozenset[int]
    rough: frozenset[int]
    steps: list[tuple[int, ...]]  # straight ones first, so that of equal paths the plainest is found


class Board:
    def __init__(self, width: int, height: int, rows: tuple[str, ...]) -> None:
        self.width, self.height = width, height
        marked: dict[Terrain, set[int]] = {"wall": set(), "cover": set(), "rough": set(), "clear": set()}
        for row, marks in enumerate(rows):
            for column, mark in enumerate(marks):
                marked[TERRAINS[mark]].add(row * STRIDE + column)
        self.walls, self.cover, self.rough = (frozenset(marked[kind]) for kind in ("wall", "cover", "rough"))
        self._footings: dict[int, Footing] = {}

    def holds(self, token: Spot) -> bool:
        return 0 <= token.column <= self.width - token.span and 0 <= token.row <= self.height - token.span

    def fits(self, token: Spot) -> bool:
        return self.holds(token) and self.walls.isdisjoint(under(token))

    def covers(self, token: Spot) -> bool:
        """A large token needs cover under all of it."""
        return self.cover.issuperset(under(token))

    def footing(self, span: int) -> Footing:
        if span not in self._footings:
            self._footings[span] = self._survey(span)
        return self._footings[span]

    def _survey(self, span: int) -> Footing:
        offsets = under(Spot(0, 0, span))
        inside = {row * STRIDE + col for row in range(self.height - span + 1) for col in range(self.width - span + 1)}
        fits = frozenset(inside.difference(wall - offset for wall in self.walls for offset in offsets))
        shared = {cell: cell for cell in fits}  # one number object for each cell, not one for each step to it
        steps: list[tuple[int, ...]] = [()] * CELLS
        for cell in fits:
            across = [step for step in (1, -1) if cell + step in fits]
            down = [step for step in (STRIDE, -STRIDE) if cell + step in fits]
            slanting = [a + d for a in across for d in down if cell + a + d in fits]
            steps[cell] = tuple([shared[cell + step] for step in (*across, *down, *slanting)])
        return Footing(fits, frozenset(cell - offset for cell in self.rough for offset in offsets), steps)


_boards = lru_cache(maxsize=8)(Board)


def board_of(grid: Grid) -> Board:
    return _boards(grid.width, grid.height, grid.rows)
