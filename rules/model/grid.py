"""A battle map. It is in every undo snapshot, so it is a few short strings, and names its picture by a key."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

from rules.model.picture import PictureKey
from rules.model.record import Count, Name, Record, at_most, on_upload, within
from rules.parsing.squares import MOST_ACROSS, read_square
from rules.refusal import Refusal

Terrain = Literal["wall", "cover", "rough", "clear"]
Square = Annotated[str, on_upload(read_square)]

SQUARE_FEET = 5
MOST_LABELS = 25
MARKS: dict[Terrain, str] = {"wall": "#", "cover": "o", "rough": ":", "clear": "."}
WATER, PLANKS = "~", "="  # rough and clear ground that is drawn differently
TERRAINS: dict[str, Terrain] = {mark: terrain for terrain, mark in MARKS.items()} | {WATER: "rough", PLANKS: "clear"}


def _check_row(row: str) -> str:
    if not set(row) <= set(TERRAINS):
        raise Refusal(f"a row holds only the marks {' '.join(TERRAINS)}")
    return row


class Label(NamedTuple):
    name: Name
    square: Square


class Trail(Record):
    """The last move that everyone saw, from where it started."""

    fighter: Count
    squares: Annotated[tuple[Square, ...], at_most(MOST_ACROSS**2, least=2)]


class Grid(Record):
    width: Annotated[int, within(1, MOST_ACROSS)]
    height: Annotated[int, within(1, MOST_ACROSS)]
    # A mark for each square. What a row, or the list of them, leaves off is clear.
    rows: Annotated[tuple[Annotated[str, on_upload(_check_row)], ...], at_most(MOST_ACROSS)] = ()
    labels: Annotated[tuple[Label, ...], at_most(MOST_LABELS)] = ()
    picture: PictureKey | None = None
    trail: Trail | None = None
    decides: bool = True  # who can be attacked. In a game with no ranges it is only a shared picture

    def read(self, typed: str) -> str:
        return read_square(typed, self.width, self.height)

    def full_rows(self) -> list[str]:
        return [row.ljust(self.width, ".") for row in (*self.rows, *[""] * (self.height - len(self.rows)))]

    def drawn(self, terrain: Terrain, squares: Iterable[tuple[int, int]]) -> "Grid":
        marks = [list(row) for row in self.full_rows()]
        for column, row in squares:
            marks[row][column] = MARKS[terrain]
        rows = "\n".join("".join(row).rstrip(".") for row in marks).rstrip("\n")
        return self.but(rows=tuple(rows.splitlines()))
