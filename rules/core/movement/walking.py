"""Moving on a map: where a fighter could go, and taking them there."""

from collections.abc import Iterable, Iterator
from collections.abc import Set as AbstractSet
from functools import lru_cache
from typing import NamedTuple

from rules.core.flow import turns
from rules.core.movement import placement
from rules.core.movement.ground import covered, footprint
from rules.core.play import Play, who
from rules.core.reactions import triggers
from rules.core.view import in_sight
from rules.grid.board import Board, Spot, board_of, feet, spot_of, under
from rules.grid.paths import Routes, apart
from rules.grid.sight import vantages
from rules.model.fight import Fight, Fighter
from rules.model.grid import SQUARE_FEET, Trail
from rules.model.map_events import Walked

# One turn asks about the same search several times: for each enemy, for its buttons, and then to move.
_routes = lru_cache(maxsize=16)(Routes)
_vantages = lru_cache(maxsize=64)(vantages)
_beside = lru_cache(maxsize=1_024)(vantages)


class Way(NamedTuple):
    """As much of a path as can be walked now."""

    cells: list[int]  # from where the fighter stands
    feet: int
    short: int = 0  # feet that would still be left

    @property
    def steps(self) -> int:
        return len(self.cells) - 1


class Walker:
    """One fighter's ways over the map. Standing enemies block them, allies can be passed, and the hidden do neither."""

    def __init__(self, fight: Fight, fighter: Fighter) -> None:
        assert fight.grid is not None
        self.board: Board = board_of(fight.grid)
        self.start = footprint(fighter)
        self.taken: set[int] = set()
        self._enemies: list[Spot] = []
        blocked: list[int] = []
        for other in fight.fighters:
            if other.status == "up" and other.id != fighter.id and in_sight(other):
                cells = under(footprint(other), self.start.span)
                self.taken.update(cells)
                if other.side != fighter.side:
                    blocked += cells
                    self._enemies.append(footprint(other))
        self._routes = _routes(self.board, self.start, tuple(blocked))

    def near(self, target: Spot, reach: int = SQUARE_FEET) -> AbstractSet[int]:
        """The cells from which the fighter would see `target`, within `reach` feet."""
        squares = max(1, reach // SQUARE_FEET)
        return (_beside if squares == 1 else _vantages)(self.board, target, squares, self.start.span)

    def goal(self, cells: AbstractSet[int]) -> int | None:
        """The cheapest to reach of those that are free. If friends hold them all, one to queue for."""
        free = self._routes.nearest(cells - self.taken)
        return self._routes.nearest(cells) if free is None else free

    def goal_by(self, target: Spot, reach: int = SQUARE_FEET, keep_off: bool = False) -> int | None:
        """The first place from which `target` is in reach. With `keep_off`, out of every enemy's if there is one."""
        cells = self.near(target, reach)
        if keep_off:
            safe = cells - self.taken - {cell for enemy in self._enemies for cell in self.near(enemy)}
            if (goal := self._routes.nearest(safe)) is not None:
                return goal
        return self.goal(cells)

    def goal_at(self, place: Spot) -> int | None:
        """The place itself, or beside it if it is a wall or someone is standing there."""
        onto = place._replace(span=self.start.span)
        return self.goal({onto.cell}) if self.board.fits(onto) and onto.cell not in self.taken else self.goal_by(place)

    def feet_to(self, goal: int) -> int:
        return self._routes.cost(goal) * SQUARE_FEET

    def way_to(self, goal: int, most: int) -> Way:
        cells = self._routes.advance(goal, most // SQUARE_FEET, self.taken)
        spent = self.feet_to(cells[-1])
        return Way(cells, spent, self.feet_to(goal) - spent)

    def way_from(self, other: Spot, most: int) -> Way:
        """To the furthest free square, by the rules' measure and then by eye."""
        span, routes = self.start.span, self._routes
        goal = max(
            (cell for cell in routes.within(most // SQUARE_FEET) if cell not in self.taken or cell == self.start.cell),
            key=lambda cell: (feet(spot_of(cell, span), other), -routes.cost(cell), -apart(cell, self.start.cell)),
        )
        return self.way_to(goal, most)

    def free_within(self, most: int) -> list[int]:
        """The other cells on which a move of that many feet could end."""
        cells = self._routes.within(most // SQUARE_FEET)
        return [cell for cell in cells if cell not in self.taken and cell != self.start.cell]

    def shelters(self) -> set[int]:
        """The free cells at which the fighter would have cover."""
        span = self.start.span
        return {cell for cell in self.board.cover - self.taken if self.board.covers(spot_of(cell, span))}

    def by_distance(self, others: Iterable[Fighter]) -> Iterator[Fighter]:
        """Those that can be walked up to, the nearest first. It searches no further than it is read."""
        beside: dict[int, list[Fighter]] = {}
        for other in others:
            for cell in self.near(footprint(other)):
                beside.setdefault(cell, []).append(other)
        given: set[int] = set()
        for cells in (beside.keys() - self.taken, beside.keys() & self.taken):
            while (nearest := self._routes.nearest(cells)) is not None:
                cells.remove(nearest)
                for other in beside[nearest]:
                    if other.id not in given:
                        given.add(other.id)
                        yield other


def cut_short(play: Play, mover: Fighter, stopped_at: int, move_at: int) -> None:
    """Ends the turn of one whom a readied action has stopped. Their move's event goes ahead of what stopped it."""
    if play.watched:
        play.events.insert(stopped_at, play.events.pop(move_at))
    turns.end_turn(play, mover)


def walk(
    play: Play, fighter: Fighter, way: Way, heading: str | None = None, away: bool = False, ranged: bool = False
) -> None:
    """A square at a time, so that the game may interrupt."""
    grid, span = play.fight.grid, fighter.sheet.span
    assert grid is not None and fighter.square is not None
    board, squares, spent = board_of(grid), [fighter.square], 0
    rough = board.footing(span).rough
    watched, stopped_at = bool(triggers.watching(play, fighter, "comes near")), None
    for cell in way.cells[1:]:
        there = spot_of(cell, span)
        if not play.system.stepping(play, play.current(fighter), there):
            break
        cost = SQUARE_FEET * (2 if cell in rough else 1)
        before, fighter = fighter, play.change(fighter, square=there.square, moved=play.current(fighter).moved + cost)
        squares.append(there.square)
        spent += cost
        told = len(play.events)
        if watched and triggers.stops_approach(play, fighter, before):
            stopped_at = told
            break
    fighter = play.current(fighter)
    index = len(play.events)
    if spent:
        play.emit(
            Walked(
                who=who(fighter),
                start=squares[0],
                end=squares[-1],
                feet=spent,
                rough=spent - SQUARE_FEET * (len(squares) - 1),
                heading=None if heading == squares[-1] else heading,
                away=away,
                in_range=ranged and not way.short and spent == way.feet,
                short=0 if away else way.short + way.feet - spent,
                covered=covered(play.fight, fighter),
            )
        )
        if in_sight(fighter):
            play.fight = play.fight.but(grid=grid.but(trail=Trail(fighter=fighter.id, squares=tuple(squares))))
        placement.settle(play, staying=fighter)
    if stopped_at is not None:
        cut_short(play, fighter, stopped_at, index)
    elif fighter.standing and play.system.arrived(play, play.current(fighter)) and spent and play.watched:
        walked = play.events[index]
        assert isinstance(walked, Walked)
        play.events[index] = walked.but(may_attack=True)
