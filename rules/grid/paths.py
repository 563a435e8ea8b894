"""Cheapest paths from one square. Costs are in squares: 1 to enter a square, or 2 if it is rough."""

from collections.abc import Collection, Iterable, Iterator
from collections.abc import Set as AbstractSet
from threading import Lock

from rules.grid.board import CELLS, STRIDE, Board, Spot

_UNSEEN, _BLOCKED = -1, -2


class Routes:
    """A search that spreads only as far as it is asked to, and carries on from there when asked again.

    A step's cost depends only on the square that it enters, so the first way found to a square is a cheapest one.
    """

    def __init__(self, board: Board, start: Spot, blocked: Iterable[int] = ()) -> None:
        self._footing, self._start = board.footing(start.span), start.cell
        self._costs, self._came_from = [_UNSEEN] * CELLS, [0] * CELLS
        for cell in blocked:
            self._costs[cell] = _BLOCKED
        self._costs[self._start] = 0
        self._rings = [[self._start]]  # by cost; all of them are whole
        self._spreading = Lock()  # a search is cached, and fights are played in several threads
        self._late: list[int] = []  # rough squares found so far for the ring after the last

    def _spread(self, goals: AbstractSet[int] = frozenset(), most: int = 2 * CELLS) -> None:
        """Until the last ring holds a goal, or costs `most`, or nothing is left."""
        costs, came_from, rings, late = self._costs, self._came_from, self._rings, self._late
        steps, rough, ring = self._footing.steps, self._footing.rough, rings[-1]
        for cost in range(len(rings), most + 1):
            if not (ring or late):
                break
            edge, ring, late = ring, late, []
            for here in edge:
                for cell in steps[here]:
                    if costs[cell] == _UNSEEN:
                        came_from[cell] = here
                        if cell in rough:
                            costs[cell] = cost + 1
                            late.append(cell)
                        else:
                            costs[cell] = cost
                            ring.append(cell)
            rings.append(ring)
            if not goals.isdisjoint(ring):
                break
        self._late = late

    def nearest(self, goals: AbstractSet[int]) -> int | None:
        """The goal that is cheapest to reach, and of those the straightest ahead."""
        costs = self._costs
        with self._spreading:
            settled = len(self._rings)
            found = [cell for cell in goals if 0 <= costs[cell] < settled]
            if goals and not found:
                self._spread(goals)
                found = [cell for cell in self._rings[-1] if cell in goals]
        return min(found, key=lambda cell: (costs[cell], apart(cell, self._start), cell), default=None)

    def within(self, most: int) -> Iterator[int]:
        """Every cell that costs no more, the cheapest first."""
        with self._spreading:
            self._spread(most=most)
        return (cell for ring in self._rings[: most + 1] for cell in ring)

    def cost(self, cell: int) -> int:
        """Of a cell that this search has given."""
        return self._costs[cell]

    def path(self, goal: int) -> list[int]:
        """From the start to a cell that this search has given, both included."""
        cells, came_from, start = [goal], self._came_from, self._start
        while goal != start:
            goal = came_from[goal]
            cells.append(goal)
        return cells[::-1]

    def advance(self, goal: int, most: int, taken: Collection[int] = ()) -> list[int]:
        """As much of a cheapest path as `most` pays for. It may pass cells that are `taken`, but not end on one."""
        path, costs = self.path(goal), self._costs
        last = next((index - 1 for index, cell in enumerate(path) if costs[cell] > most), len(path) - 1)
        for index in range(last, 0, -1):
            if path[index] not in taken:
                return path[: index + 1]
            # A square beside the taken one may be just as far along.
            onward = self._footing.steps[path[index + 1]] if index + 1 < len(path) else ()
            for cell in onward:
                if costs[cell] == costs[path[index]] and cell not in taken:
                    return self.path(cell)
        return path[:1]


def apart(one: int, other: int) -> int:
    """The square of the straight distance between two cells, to break ties with."""
    return (one % STRIDE - other % STRIDE) ** 2 + (one // STRIDE - other // STRIDE) ** 2
