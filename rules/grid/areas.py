"""The squares that a spell's area takes in. A wall shelters what is behind it."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from rules.grid.board import Board, Spot, around, feet, spot_of, under
from rules.grid.sight import sees
from rules.model.grid import SQUARE_FEET

Shape = Literal["sphere", "cylinder", "cube", "cone", "line"]
Group = tuple[int, ...]  # tokens, by their places in a list
_SLACK = 1e-9


def area(board: Board, shape: Shape, size: int, caster: Spot, at: Spot, spreads: bool = False) -> set[int]:
    """`size` is in feet: a radius, a cube's side, or a length.

    A sphere, cylinder or cube is centred on `at`. A cone or a line starts at the caster, and points at it.
    One that `spreads` also goes round corners, as far as its radius.
    """
    squares = max(1, size // SQUARE_FEET)
    if shape == "cube":
        back = (squares - 1) // 2
        origin, cells = at, around(Spot(at.column - back, at.row - back, squares))
    elif shape in ("sphere", "cylinder"):
        origin, cells = at, around(at, squares)
    else:
        ahead = (cell for cell in around(caster, squares) if _in_front(shape, caster, at, spot_of(cell)))
        origin, cells = caster, tuple(ahead)
    fits = board.footing(1).fits
    reached = _within_steps(board, at.cell, squares) if spreads and board.walls else set()
    return {cell for cell in cells if cell in fits and (cell in reached or sees(board, origin, spot_of(cell)))}


def _within_steps(board: Board, start: int, count: int) -> set[int]:
    steps, reached, rim = board.footing(1).steps, {start}, {start}
    for _ in range(count):
        rim = {onto for cell in rim for onto in steps[cell]} - reached
        reached |= rim
    return reached


def caught(cells: set[int], token: Spot) -> bool:
    return not cells.isdisjoint(under(token))


def placings(board: Board, shape: Shape, size: int, caster: Spot, tokens: Sequence[Spot]) -> dict[Group, list[Spot]]:
    """Each group of these tokens that one area could take in if no wall were in the way, with the squares to aim at."""
    squares, fits = max(1, size // SQUARE_FEET), board.footing(1).fits
    within: dict[int, list[int]] = defaultdict(list)
    if shape in ("cone", "line"):
        reach = set(around(caster, squares))
        near = [(n, spot_of(cell)) for n, token in enumerate(tokens) for cell in under(token) if cell in reach]
        rim = reach.difference(around(caster, squares - 1))
        for cell in fits.intersection([*rim, *(cell for _, square in near for cell in around(square, 1))]):
            within[cell] = sorted({n for n, square in near if _in_front(shape, caster, spot_of(cell), square)})
    else:
        side = squares if shape == "cube" else 2 * squares + 1
        ahead = side // 2
        for n, token in enumerate(tokens):
            for cell in around(Spot(token.column - ahead, token.row - ahead, token.span + side - 1)):
                within[cell].append(n)
    groups: dict[Group, list[Spot]] = defaultdict(list)
    for cell, group in sorted(within.items()):
        if group and cell in fits:
            groups[tuple(group)].append(spot_of(cell))
    return groups


def _in_front(shape: Shape, caster: Spot, at: Spot, square: Spot) -> bool:
    """A cone is as wide as it is far from the caster, and a line one square wide."""
    (aim_x, aim_y), (x, y) = _offset(caster, at), _offset(caster, square)
    length = math.hypot(aim_x, aim_y)
    if not length or not feet(caster, square):
        return False
    along, aside = (x * aim_x + y * aim_y) / length, abs(x * aim_y - y * aim_x) / length
    return along > 0 and aside <= (along / 2 if shape == "cone" else 0.5) + _SLACK


def _offset(start: Spot, end: Spot) -> tuple[float, float]:
    growth = (end.span - start.span) / 2
    return end.column - start.column + growth, end.row - start.row + growth
