"""What happens on a battle map."""

from typing import Literal

from rules.model.events import Event, FighterEvent
from rules.model.grid import Terrain


class MapLaid(Event):
    kind: Literal["map"] = "map"
    width: int
    height: int
    preset: str | None = None


class MapRemoved(Event):
    kind: Literal["map_removed"] = "map_removed"


class MapDrawn(Event):
    kind: Literal["map_drawn"] = "map_drawn"
    terrain: Terrain
    squares: int


class MapLabelled(Event):
    kind: Literal["map_label"] = "map_label"
    name: str
    square: str | None  # none when the label is taken off


class Walked(FighterEvent):
    kind: Literal["walked"] = "walked"
    start: str
    end: str
    feet: int  # of the move that it spent
    rough: int = 0  # the part of that which rough ground added
    heading: str | None = None  # a fighter, a place or a square, unless it is `end` itself
    away: bool = False
    in_range: bool = False  # they stopped short of `heading` by choice, with a clear line to it
    short: int = 0  # feet still to go, if the goal was too far
    covered: bool = False
    may_attack: bool = False


class GaveWay(FighterEvent):
    """They were moved to the nearest free square."""

    kind: Literal["gave_way"] = "gave_way"
    start: str
    end: str
    walled: bool = False  # by a wall, rather than by another fighter
    earlier: bool = False  # it is repeated for a GM who was not there to be told
