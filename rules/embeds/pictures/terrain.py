"""A square of each terrain. Each has a pattern, so that none is told by colour alone."""

from functools import lru_cache

from PIL import Image, ImageDraw

from rules.embeds.pictures.tokens import FINE, SHIELD
from rules.model.grid import PLANKS, WATER

GROUND = "#e9dfc7"
_FILLS = {"#": (84, 80, 86), ":": (203, 178, 132), WATER: (139, 190, 219), PLANKS: (205, 165, 112)}


@lru_cache(maxsize=32)
def tile(mark: str, size: int, over_picture: bool = False) -> Image.Image:
    """Over a GM's own picture it lets that show through."""
    big = size * FINE
    fill = _FILLS.get(mark)
    opacity = 255 if not over_picture else 170 if mark == "#" else 70
    image = Image.new("RGBA", (big, big), (*fill, opacity) if fill else (0, 0, 0, 0))
    pen, stroke = ImageDraw.Draw(image), max(FINE, big // 26)

    def at(*shares: float) -> list[float]:
        return [share * big for share in shares]

    if mark == "#":
        for joint in ((0, 0.25, 1, 0.25), (0, 0.75, 1, 0.75), (0.3, 0.25, 0.3, 0.75), (0.75, 0, 0.75, 0.25)):
            pen.line(at(*joint), "#7d7880", stroke)
        pen.line(at(0.75, 0.75, 0.75, 1), "#7d7880", stroke)
    elif mark == ":":
        for x, y in ((0.27, 0.3), (0.72, 0.42), (0.38, 0.76), (0.8, 0.84)):
            pen.line(at(x - 0.1, y, x, y - 0.12, x + 0.1, y), "#75592b", stroke, "curve")
    elif mark == WATER:
        for x, y in ((0.1, 0.2), (0.3, 0.2), (0.48, 0.6), (0.68, 0.6)):
            pen.arc(at(x, y, x + 0.22, y + 0.2), 0, 180, "#3f7fab", stroke)
    elif mark == PLANKS:
        for x in (0.25, 0.5, 0.75):
            pen.line(at(x, 0, x, 1), "#a67c48", stroke)
    elif mark == "o":
        pen.rectangle(at(0, 0, 1, 1), (158, 190, 128, opacity))
        pen.polygon(at(*SHIELD), "#4d7a3c", "#2c4a22", stroke)
    return image.reduce(FINE)
