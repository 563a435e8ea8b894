"""The GM lays a map, draws on it, names its places, and takes it away."""

from rules.actions.base import Action
from rules.core.movement import ground, placement
from rules.core.play import Play
from rules.grid.presets import PRESETS
from rules.model.fight import PARTY, Fighter
from rules.model.grid import MOST_LABELS, SQUARE_FEET, Grid, Label, Terrain
from rules.model.map_events import MapDrawn, MapLabelled, MapLaid, MapRemoved
from rules.parsing.names import clean_name, key, pick
from rules.parsing.squares import MOST_ACROSS, looks_like_square, read_squares
from rules.refusal import Refusal, listing, quote

NO_MAP = "This fight has no map. A GM lays one with /map new."


def new_grid(width: int | None, height: int | None, preset: str | None) -> Grid:
    if preset is not None:
        grid = pick(preset, PRESETS, "preset")
        if (width or grid.width, height or grid.height) != (grid.width, grid.height):
            raise Refusal(f"That preset is {grid.width} by {grid.height}. Leave out width and height.")
        return grid
    if width is None or height is None:
        raise Refusal(f"Give width and height, in squares of 5 ft. Or choose a preset: {listing(PRESETS, 'or')}.")
    if not (1 <= width <= MOST_ACROSS and 1 <= height <= MOST_ACROSS):
        raise Refusal(f"A map's width and height are each from 1 to {MOST_ACROSS} squares.")
    return Grid(width=width, height=height)


class MapAction(Action):
    verb = "change to the map"
    gm_only = True

    @staticmethod
    def grid_of(play: Play) -> Grid:
        if play.fight.grid is None:
            raise Refusal(NO_MAP)
        return play.fight.grid


class LayMap(MapAction):
    """It takes the place of any other, and everyone is placed afresh."""

    verb = "new map"
    width: int | None = None
    height: int | None = None
    preset: str | None = None
    picture: str | None = None

    def perform(self, play: Play) -> None:
        grid = new_grid(self.width, self.height, self.preset)
        preset = next((name for name, made in PRESETS.items() if made is grid), None)
        _lay(play, grid.but(picture=self.picture))
        play.emit(MapLaid(width=grid.width, height=grid.height, preset=preset))
        placement.settle(play, gap=_gap(play))
        for fighter in play.fight.fighters:
            if fighter.kit.lying:
                squares = [_nearest(play, fighter, dropped.position).square for dropped in fighter.kit.lying]
                play.change(fighter, kit=fighter.kit.lying_on(squares))


def _lay(play: Play, grid: Grid | None) -> None:
    """Everything is lifted off the old map first."""
    if play.fight.grid:
        lifted = (f.but(square=None, kit=f.kit.lying_on([None] * len(f.kit.lying))) for f in play.fight.fighters)
        play.fight = play.fight.but(fighters=tuple(lifted))
    play.fight = play.fight.but(grid=grid)


def _gap(play: Play) -> int | None:
    """In a fight under way, the sides stay as far apart as they were on its line."""
    if play.before.fight.grid or play.fight.phase != "fighting" or not play.system.has_positions:
        return None
    party = [fighter for fighter in play.public.fighters if fighter.side == PARTY and fighter.standing]
    gaps = [ground.feet(one, other) for one in party for other in play.public.enemies(one)]
    return max(SQUARE_FEET, min(gaps)) if gaps else None


def _nearest(play: Play, owner: Fighter, position: int) -> Fighter:
    """Whoever stood nearest to a dropped weapon has it at their feet on the map."""
    placed = [fighter for fighter in play.public.fighters if fighter.square]
    return min(placed, key=lambda fighter: abs(fighter.position - position), default=owner)


class RemoveMap(MapAction):
    def perform(self, play: Play) -> None:
        self.grid_of(play)
        _lay(play, None)
        play.emit(MapRemoved())


class Draw(MapAction):
    terrain: Terrain
    squares: str

    def perform(self, play: Play) -> None:
        grid = self.grid_of(play)
        squares = read_squares(self.squares, grid.width, grid.height)
        play.fight = play.fight.but(grid=grid.drawn(self.terrain, squares).but(trail=None))
        play.emit(MapDrawn(terrain=self.terrain, squares=len(squares)))


class NamePlace(MapAction):
    """With no square, it takes the name off."""

    name: str
    square: str | None = None

    def perform(self, play: Play) -> None:
        grid, name = self.grid_of(play), clean_name(self.name)
        if self.square is None:
            name = pick(name, {label.name: label.name for label in grid.labels}, "label", "To add one, give square.")
        elif looks_like_square(name):
            raise Refusal(f"{quote(name)} could be taken for a square. Choose another name.")
        square = None if self.square is None else grid.read(self.square)
        labels = [label for label in grid.labels if key(label.name) != key(name) and label.square != square]
        if square:
            labels.append(Label(name, square))
        if len(labels) > MOST_LABELS:
            raise Refusal(f"A map has at most {MOST_LABELS} labels. To take one off, give its name and no square.")
        play.fight = play.fight.but(grid=grid.but(labels=tuple(labels)))
        play.emit(MapLabelled(name=name, square=square))
