"""Whether a wall lies on the straight line between two squares' centres."""

from functools import lru_cache

from rules.grid.board import STRIDE, Board, Spot, around, spot_of, under


@lru_cache(maxsize=1_024)
def _line(across: int, down: int) -> tuple[tuple[int, int], ...]:
    """Pairs of cells, from the line's start, that stop it if both are walls.

    A square that it passes through is paired with itself. The two that it only grazes at a corner make a pair.
    """
    sideways, vertical = (1 if across > 0 else -1), (STRIDE if down > 0 else -STRIDE)
    across, down = abs(across), abs(down)
    pairs, cell, columns, rows = [], 0, 0, 0
    while columns < across or rows < down:
        ahead = (2 * columns + 1) * down - (2 * rows + 1) * across  # below 0 if a column's edge comes before a row's
        if ahead == 0:
            pairs.append((cell + sideways, cell + vertical))
        if ahead <= 0:
            cell, columns = cell + sideways, columns + 1
        if ahead >= 0:
            cell, rows = cell + vertical, rows + 1
        pairs.append((cell, cell))
    return tuple(pairs[:-1])


def clear_line(board: Board, start: int, end: int) -> bool:
    """Nothing comes between neighbours."""
    across, down, walls = end % STRIDE - start % STRIDE, end // STRIDE - start // STRIDE, board.walls
    if -1 <= across <= 1 and -1 <= down <= 1:
        return True
    for one, other in _line(across, down):  # noqa: SIM110  (twice as fast as `any`, and the autopilot asks often)
        if start + one in walls and start + other in walls:
            return False
    return True


def sees(board: Board, one: Spot, other: Spot) -> bool:
    """Between large tokens, any one clear line will do."""
    if not board.walls:
        return True
    if one.span == other.span == 1:
        return clear_line(board, one.cell, other.cell)
    return any(clear_line(board, start, end) for start in under(one) for end in under(other))


def vantages(board: Board, target: Spot, squares: int, span: int = 1) -> set[int]:
    """The cells from which a token of `span` sees `target`, within so many squares."""
    near = board.footing(span).fits.intersection(around(target, squares, span)).difference(under(target, span))
    if squares <= 1 or not board.walls:
        return set(near)
    if span == target.span == 1:
        end = target.cell
        return {cell for cell in near if clear_line(board, end, cell)}
    return {cell for cell in near if sees(board, spot_of(cell, span), target)}
