"""All that a picture shows. Equal scenes give equal bytes, so a scene also tells whether to draw again."""

from typing import Literal, NamedTuple

from rules.model.grid import Label
from rules.model.record import Record

RING = 12  # a life ring's steps


class Tag(NamedTuple):
    """What is written on a token."""

    letters: str
    number: str = ""


class Token(Record):
    name: str
    tag: Tag
    side: int  # which shape and colour
    state: Literal["up", "down", "dead"] = "up"
    life: int = RING
    square: str | None = None
    position: int = 0  # in feet, with no map
    span: int = 1
    acting: bool = False
    striped: bool = False  # the channel does not know of them
    mounted: bool = False
    portrait: str | None = None  # a picture's key


class Lying(NamedTuple):
    """A dropped weapon."""

    name: str
    square: str | None
    position: int = 0


class Window(NamedTuple):
    """The part of a map that is drawn, in squares."""

    left: int
    top: int
    columns: int
    rows: int

    def holds(self, column: int, row: int) -> bool:
        return self.left <= column < self.left + self.columns and self.top <= row < self.top + self.rows


class Scene(Record):
    """With no `window`, the fighters stand on a line."""

    tokens: tuple[Token, ...] = ()
    lying: tuple[Lying, ...] = ()
    window: Window | None = None
    rows: tuple[str, ...] = ()  # the whole map's terrain, with nothing left off
    labels: tuple[Label, ...] = ()
    trail: tuple[str, ...] = ()
    backdrop: str | None = None  # a picture's key

    @property
    def cropped(self) -> bool:
        return self.window is not None and self.window != Window(0, 0, len(self.rows[0]), len(self.rows))

    @property
    def pictures(self) -> set[str]:
        return {key for key in (self.backdrop, *(token.portrait for token in self.tokens)) if key}
