"""A battle map, with type large enough to read on a phone."""

import io
import math
from itertools import pairwise

from PIL import Image, ImageDraw

from rules.embeds.pictures.legend import with_legend
from rules.embeds.pictures.scene import Scene, Token, Window
from rules.embeds.pictures.terrain import GROUND, tile
from rules.embeds.pictures.tokens import (
    DARK,
    FAINT,
    GOLD,
    PAPER,
    Pictures,
    mark,
    plaque,
    shortened,
    stamp,
    token_image,
    write,
)
from rules.model.grid import PLANKS, TERRAINS, WATER
from rules.parsing.squares import COLUMNS, coordinates, square_at

_ACROSS, _EDGE, _RIM = 720, 40, 10  # for the squares, for the coordinates, and on the other two sides
_SMALLEST, _LARGEST = 22, 72  # a square
_SIGN, _LABEL_SIGN = 30, 44


def draw_board(scene: Scene, window: Window, pictures: Pictures) -> Image.Image:
    board = _Board(scene, window, pictures)
    board.ground()
    board.coordinates()
    board.trail()
    board.labels()
    board.pieces()
    return with_legend(board.canvas, board.tokens, pictures, board.signs(), board.note())


class _Board:
    def __init__(self, scene: Scene, window: Window, pictures: Pictures) -> None:
        self.scene, self.window, self.pictures = scene, window, pictures
        self.size = size = max(_SMALLEST, min(_LARGEST, _ACROSS // max(window.columns, window.rows)))
        spare = max(0, _ACROSS - size * window.columns) // 2
        self.left, self.top = _EDGE + spare, _EDGE
        self.right, self.bottom = self.left + size * window.columns, self.top + size * window.rows
        self.canvas = Image.new("RGB", (self.right + spare + _RIM, self.bottom + 4), PAPER)
        self.pen = ImageDraw.Draw(self.canvas, "RGBA")
        self.tokens = [token for token in scene.tokens if self._shows(token.square)]
        self.marks = [row[window.left :][: window.columns] for row in scene.rows[window.top :][: window.rows]]

    def _shows(self, square: str | None) -> bool:
        return square is not None and self.window.holds(*coordinates(square))

    def _centre(self, square: str | None, span: int = 1) -> tuple[float, float]:
        assert square is not None
        column, row = coordinates(square)
        return (
            self.left + (column - self.window.left + span / 2) * self.size,
            self.top + (row - self.window.top + span / 2) * self.size,
        )

    def ground(self) -> None:
        size, window = self.size, self.window
        backdrop = self.pictures.get(self.scene.backdrop or "")
        if backdrop:
            with Image.open(io.BytesIO(backdrop)) as whole:
                across, down = whole.width / len(self.scene.rows[0]), whole.height / len(self.scene.rows)
                right = min(whole.width, (window.left + window.columns) * across)
                bottom = min(whole.height, (window.top + window.rows) * down)
                part = (window.left * across, window.top * down, right, bottom)
                stretched = whole.resize(
                    (self.right - self.left, self.bottom - self.top), Image.Resampling.BILINEAR, part
                )
            self.canvas.paste(stretched, (self.left, self.top))
        else:
            self.canvas.paste(GROUND, (self.left, self.top, self.right, self.bottom))
        for row, marks in enumerate(self.marks):
            for column, kind in enumerate(marks):
                if kind != ".":
                    square = tile(kind, size, bool(backdrop))
                    self.canvas.paste(square, (self.left + column * size, self.top + row * size), square)
        for shift, ink in ((-1, (255, 255, 255, 70) if backdrop else (0, 0, 0, 22)), (0, (0, 0, 0, 60))):
            for x in range(self.left + size + shift, self.right - 1, size):
                self.pen.line((x, self.top, x, self.bottom - 1), ink)
            for y in range(self.top + size + shift, self.bottom - 1, size):
                self.pen.line((self.left, y, self.right - 1, y), ink)

    def coordinates(self) -> None:
        """Those of whoever is up stand out."""
        window, size = self.window, self.size
        acting = [coordinates(token.square) for token in self.tokens if token.acting and token.square]
        for index in range(window.columns):
            name, lit = COLUMNS[window.left + index], any(window.left + index == column for column, _ in acting)
            points = min(26, round(size * (0.75 if len(name) == 1 else 0.58)))
            write(
                self.canvas, self.left + (index + 0.5) * size, self.top - 9, name, points, GOLD if lit else FAINT, "ms"
            )
        for index in range(window.rows):
            colour = GOLD if any(window.top + index == row for _, row in acting) else FAINT
            y, points = self.top + (index + 0.5) * size, min(26, round(size * 0.75))
            write(self.canvas, self.left - 6, y, str(window.top + index + 1), points, colour, "rm")

    def trail(self) -> None:
        """Dots along the way, from a ring where it started."""
        trail, size = self.scene.trail, self.size
        for here, there in pairwise(trail):
            if self._shows(here) and self._shows(there):
                (x, y), (next_x, next_y) = self._centre(here), self._centre(there)
                dots = round(math.dist((x, y), (next_x, next_y)) / size * 3)
                for share in (dot / dots for dot in range(1, dots + 1)):
                    place = x + (next_x - x) * share, y + (next_y - y) * share
                    self.pen.circle(place, size * 0.075 + 1, DARK, "white", 1)
        if trail and self._shows(trail[0]):
            self.pen.circle(self._centre(trail[0]), size * 0.2, "white", DARK, max(2, size // 14))

    def pieces(self) -> None:
        size = self.size
        held = {token.square for token in self.tokens if token.state == "up"}
        for token in self.tokens:
            if token.acting:
                stamp(self.canvas, mark("halo", token.span * size + 8), *self._centre(token.square, token.span))
        for token in sorted(self.tokens, key=lambda token: ("dead", "down", "up").index(token.state)):
            self._token(token, trodden=token.square in held)
        for lying in self.scene.lying:
            if self._shows(lying.square):
                x, y = self._centre(lying.square)
                aside = size * 0.3 if any(token.square == lying.square for token in self.tokens) else 0
                stamp(self.canvas, mark("weapon", round(size * 0.8 - aside * 0.7)), x - aside, y + aside)
        for token in self.tokens:
            if token.acting:
                x, y = self._centre(token.square, token.span)
                stamp(self.canvas, mark("acting", max(20, size // 2)), x, y - size * (token.span / 2 + 0.14))

    def _token(self, token: Token, trodden: bool) -> None:
        (x, y), width = self._centre(token.square, token.span), token.span * self.size - 2
        if token.state != "up":
            aside = width * 0.3 if trodden else 0
            x, y, width = x + aside, y - aside, round(width * (0.75 if token.state == "down" else 0.6))
        stamp(self.canvas, token_image(token, width, self.pictures), x, y)
        assert token.square is not None
        column, row = coordinates(token.square)
        if token.state == "up" and TERRAINS[self.scene.rows[row][column]] == "cover":
            stamp(self.canvas, mark("shield", round(width * 0.5)), x - width * 0.4, y - width * 0.36)

    def labels(self) -> None:
        """Each keeps to its own square, under whoever stands there. The key has its whole name."""
        for name, square in self.scene.labels:
            if self._shows(square):
                stamp(self.canvas, plaque(name, self.size), *self._centre(square))

    def signs(self) -> list[tuple[Image.Image, str]]:
        present = set("".join(self.marks)) - {".", PLANKS}
        names = {"#": "wall", "o": "cover", ":": "rough", WATER: "water (rough)"}
        signs = [(tile(kind, _SIGN), name) for kind, name in names.items() if kind in present]
        if any(token.mounted and token.state == "up" for token in self.tokens):
            signs.append((mark("horseshoe", _SIGN), "mounted"))
        for name, square in self.scene.labels:
            if self._shows(square):
                sign = plaque(name, self.size)
                sign.thumbnail((_LABEL_SIGN, _LABEL_SIGN))
                signs.append((sign, f"{square}: {shortened(name, 26, 300)}"))
        dropped = [
            f"{shortened(name, 26, 160)} {square}" for name, square, _ in self.scene.lying if self._shows(square)
        ]
        return signs + [(mark("weapon", _SIGN), text) for text in dropped[:4]]

    def note(self) -> str:
        rows = self.scene.rows
        if not self.scene.cropped:
            return ""
        beyond = sum(token.state == "up" and not self._shows(token.square) for token in self.scene.tokens)
        whole = f"Part of a map that runs to {square_at(len(rows[0]) - 1, len(rows) - 1)}"
        return f"{whole} · {beyond} more out of view" if beyond else whole
