"""Being driven back across a map."""

from rules.core.movement import ground
from rules.core.play import Play
from rules.games.fifth.combat import space
from rules.games.fifth.combat.state import remark
from rules.grid.board import Spot, board_of, feet
from rules.model.fight import Fighter
from rules.model.grid import SQUARE_FEET


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def push(play: Play, pusher: Fighter, target: Fighter, distance: int, cause: str) -> None:
    """Straight away from the pusher, as far as walls and others allow. It draws no attacks."""
    pusher, target, grid = play.current(pusher), play.current(target), play.fight.grid
    if not (grid and pusher.square and target.square) or target.status == "dead":
        return
    start, at = ground.footprint(pusher), ground.footprint(target)
    across = 2 * (at.column - start.column) + at.span - start.span
    down = 2 * (at.row - start.row) + at.span - start.span
    step = _sign(across) * (2 * abs(across) > abs(down)), _sign(down) * (2 * abs(down) > abs(across))
    others = [ground.footprint(f) for f in space.seen(play.fight) if f.standing and f.square and f.id != target.id]
    moved = 0
    while moved + SQUARE_FEET <= distance:
        onto = Spot(at.column + step[0], at.row + step[1], at.span)
        if not board_of(grid).fits(onto) or any(not feet(onto, other) for other in others):
            break
        at, moved = onto, moved + SQUARE_FEET
    play.change(target, square=at.square)
    play.emit(remark(target, "pushed", cause, moved))
