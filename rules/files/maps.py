"""A map in a file: its picture, which travels as text beside it, and the checks that its parts agree."""

import base64
from contextlib import suppress

from rules import limits
from rules.files.pictures import Frame
from rules.model.fight import Fight
from rules.model.grid import Grid
from rules.parsing.squares import coordinates
from rules.refusal import Refusal

PICTURE_KEY = "map_picture"
_LONGEST_SIDE, _PER_SQUARE = 1_560, 72  # pixels


def frame_for(grid: Grid) -> Frame:
    """As text, the copy takes a third of what a file may hold."""
    size = min(_PER_SQUARE, _LONGEST_SIDE // max(grid.width, grid.height))
    return Frame(grid.width * size, grid.height * size, stretch=True, most_bytes=limits.UPLOAD_BYTES // 4)


def picture_as_text(picture: bytes) -> str:
    return base64.b64encode(picture).decode()


def picture_from_text(text: object) -> bytes | None:
    if text is None:
        return None
    if isinstance(text, str):
        with suppress(ValueError):
            return base64.b64decode(text, validate=True)
    raise Refusal(f"At {PICTURE_KEY}: it must be a picture in base64. Take the key out to do without it.")


def check_map(fight: Fight) -> None:
    """Someone in a wall, or on another's square, is no error: they give way, and the card says so."""
    grid = fight.grid
    placed = [(f"combatant {n} ({f.name}) › square", f.square) for n, f in enumerate(fight.fighters, 1)]
    placed += [(f"{f.name}'s dropped weapon", lying.square) for f in fight.fighters for lying in f.kit.lying]
    if grid is None:
        stray = next((place for place, square in placed if square), None)
        if stray and fight.phase != "setup":
            raise Refusal(f"At {stray}: there is a square, but the fight has no grid. Nothing was imported.")
        return
    if len(grid.rows) > grid.height or any(len(row) > grid.width for row in grid.rows):
        raise Refusal(f"At grid › rows: they must fit {grid.width} by {grid.height} squares. Nothing was imported.")
    placed += [(f"grid › labels › {name}", square) for name, square in grid.labels]
    placed += [("grid › trail", square) for square in (grid.trail.squares if grid.trail else ())]
    for place, square in placed:
        if square and not (coordinates(square)[0] < grid.width and coordinates(square)[1] < grid.height):
            raise Refusal(f"At {place}: {square} is off the map. Nothing was imported.")
