"""Tokens and small marks. A side has a shape as well as a colour."""

import io
import math
import re
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw

from rules.embeds.fonts import typeset
from rules.embeds.pictures.scene import RING, Token

PAPER, INK, FAINT, DARK, GOLD = "#2b2d31", "#f2f3f5", "#b5bac1", "#16171a", "#ffd23f"
FINE = 3  # Pillow smooths no edge, so shapes are drawn this much larger and then shrunk
SHIELD = (0.5, 0.16, 0.78, 0.26, 0.76, 0.58, 0.5, 0.86, 0.24, 0.58, 0.22, 0.26)
_MASTER = 64  # all type is set at this size and then shrunk, since each size of a font costs most of a megabyte
_LEAST_LEGIBLE = 14
_COLOURS = ("#1f66c9", "#c2361f", "#7b45c4", "#0b7d6c", "#a8337d", "#6b6414")
_CORNERS = (0, 4, 6, 5, 8, 7)  # none is a circle

Pictures = Mapping[str, bytes]


def _shape(side: int, size: int, inset: float) -> Image.Image:
    mask = Image.new("L", (size, size))
    pen, corners, gap = ImageDraw.Draw(mask), _CORNERS[side % len(_CORNERS)], inset * size
    if corners == 0:
        pen.ellipse((gap, gap, size - gap - 1, size - gap - 1), 255)
    elif corners == 4:
        gap += size * 0.02
        pen.rounded_rectangle((gap, gap, size - gap - 1, size - gap - 1), size * max(0.03, 0.17 - inset * 0.7), 255)
    else:
        pen.regular_polygon((size / 2, size / 2, size * 0.53 - gap * 1.1), corners, fill=255)
    return mask


@lru_cache(maxsize=96)
def _body(side: int, size: int, life: int, striped: bool) -> Image.Image:
    big = size * FINE
    image = Image.new("RGBA", (big, big))
    image.paste(DARK, mask=_shape(side, big, 0))
    left = Image.new("L", (big, big))
    ImageDraw.Draw(left).pieslice((-big, -big, 2 * big, 2 * big), -90, -90 + 360 * life / RING, 255 if life else 0)
    ring = "#8cf29b" if life * 2 > RING else "#ffc05c"
    image.paste(ring, mask=ImageChops.darker(left, _shape(side, big, 0.03)))
    image.paste(DARK, mask=_shape(side, big, 0.11))
    face = _shape(side, big, 0.13)
    image.paste(_COLOURS[side % len(_COLOURS)] if life else "#62656c", mask=face)
    if striped:
        stripes = Image.new("L", (big, big))
        for offset in range(0, 2 * big, big // 4):
            ImageDraw.Draw(stripes).line((offset, 0, 0, offset), 170, big // 10)
        image.paste(DARK, mask=ImageChops.darker(stripes, _shape(side, big, 0.03)))
    return image.reduce(FINE)


def token_image(token: Token, size: int, pictures: Pictures) -> Image.Image:
    image = _body(token.side, size, token.life, token.striped).copy()
    pen, portrait = ImageDraw.Draw(image), pictures.get(token.portrait or "")
    if token.state == "dead":
        near, far = size * 0.32, size * 0.68
        pen.line((near, near, far, far), INK, max(2, size // 9))
        pen.line((near, far, far, near), INK, max(2, size // 9))
    elif portrait and token.state == "up" and not token.striped:
        _portrait(image, portrait, token.side)
        if token.tag.number:  # namesakes share a face
            pen.rounded_rectangle((size * 0.28, size * 0.56, size * 0.72, size * 0.88), size * 0.12, DARK)
            _tag(image, token.tag.number, 0.72, 0.32)
    elif token.tag.number:  # on a line of its own, since "F1" would read as a square
        _tag(image, token.tag.letters, 0.3, 0.27)
        _tag(image, token.tag.number, 0.62, 0.44)
    else:
        _tag(image, token.tag.letters, 0.5, 0.48)
    if token.mounted and token.state == "up":
        shoe = mark("horseshoe", round(size * 0.4))
        image.alpha_composite(shoe, (size - shoe.width, size - shoe.height))
    return image


def _portrait(image: Image.Image, portrait: bytes, side: int) -> None:
    """Where it is transparent, it is laid on a pale ground, against which line art shows too."""
    size = image.width
    inset = round(size * 0.13)
    with Image.open(io.BytesIO(portrait)) as stored:
        face = stored.convert("RGBA").resize((size - 2 * inset,) * 2, Image.Resampling.LANCZOS)
    face = Image.alpha_composite(Image.new("RGBA", face.size, FAINT), face)
    mask = _shape(side, size * FINE, 0.17).reduce(FINE).crop((inset, inset, size - inset, size - inset))
    image.paste(face, (inset, inset), mask)


def _tag(image: Image.Image, tag: str, middle: float, height: float) -> None:
    """`middle` and `height` are shares of the token."""
    size = image.width
    points = max(6, round(size * min(height, 0.68 * 100 / max(1, width_of(tag, 100)))))
    write(image, size / 2, size * middle + points * 0.36, tag, points, "white", "ms")


@lru_cache(maxsize=32)
def mark(kind: str, size: int) -> Image.Image:
    big = size * FINE
    image = Image.new("RGBA", (big, big))
    pen = ImageDraw.Draw(image)

    def at(*shares: float) -> list[float]:
        return [share * big for share in shares]

    if kind == "horseshoe":
        pen.ellipse(at(0, 0, 0.99, 0.99), INK, DARK, math.ceil(big * 0.08))
        pen.arc(at(0.24, 0.2, 0.76, 0.8), -50, 230, DARK, math.ceil(big * 0.16))
    elif kind == "weapon":
        for colour, width in ((DARK, 0.15), ("#c98a3a", 0.07)):
            pen.line(at(0.1, 0.9, 0.36, 0.64), colour, math.ceil(big * width))
            pen.line(at(0.16, 0.54, 0.46, 0.84), colour, math.ceil(big * width))
        blade = at(0.26, 0.58, 0.74, 0.1, 0.96, 0.04, 0.9, 0.26, 0.42, 0.74)
        pen.polygon(blade, "#e8edf2", DARK, math.ceil(big * 0.05))
    elif kind == "shield":
        pen.polygon(at(*SHIELD), "#4d7a3c", "white", math.ceil(big * 0.07))
    elif kind == "acting":
        pen.polygon(at(0.04, 0.2, 0.96, 0.2, 0.5, 0.96), GOLD, DARK, math.ceil(big * 0.1))
    else:  # a halo
        pen.rounded_rectangle(at(0, 0, 0.99, 0.99), big * 0.14, GOLD, DARK, math.ceil(big * 0.025))
    return image.reduce(FINE)


def plaque(name: str, size: int) -> Image.Image:
    """A label, within one square: its name, or else as much of its longest word as fits."""
    image = Image.new("RGBA", (size, size))
    text, room = name, size - 6
    if width_of(text, _LEAST_LEGIBLE) > room:
        text = max(re.findall(r"[^\s\d]+", name) or [name], key=len)  # with a number, "D1" would read as a square
    points = next(
        (n for n in range(min(22, size // 2), _LEAST_LEGIBLE, -1) if width_of(text, n) <= room), _LEAST_LEGIBLE
    )
    while len(text) > 1 and width_of(text, points) > room:
        text = text[:-1]
    box = (1, size / 2 - points * 0.72, size - 2, size / 2 + points * 0.72)
    ImageDraw.Draw(image).rounded_rectangle(box, 4, "#fffcf0", DARK)
    write(image, size / 2, size / 2 + points * 0.36, text, points, DARK, "ms")
    return image


def stamp(canvas: Image.Image, image: Image.Image, x: float, y: float) -> None:
    """Centred there."""
    canvas.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)


@lru_cache(maxsize=512)
def _lettering(text: str, size: int, bold: bool, anchor: str) -> tuple[Image.Image, float, float]:
    letters, face = typeset(text, _MASTER, bold)
    scale = size / _MASTER
    left, top, right, bottom = (edge * scale for edge in face.getbbox(letters, anchor=anchor))
    left, top = math.floor(left) - 1, math.floor(top) - 1
    width, height = math.ceil(right) + 1 - left, math.ceil(bottom) + 1 - top
    mask = Image.new("L", (math.ceil(width / scale), math.ceil(height / scale)))
    ImageDraw.Draw(mask).text((-left / scale, -top / scale), letters, 255, face, anchor)
    return mask.resize((width, height), Image.Resampling.LANCZOS, (0, 0, width / scale, height / scale)), left, top


def write(
    canvas: Image.Image, x: float, y: float, text: str, size: int, colour: str, anchor: str = "mm", bold: bool = True
) -> None:
    """Setting type is half of a picture's time, and most of it is the same from one turn to the next."""
    mask, left, top = _lettering(text, size, bold, anchor)
    canvas.paste(colour, (round(x + left), round(y + top)), mask)


@lru_cache(maxsize=512)
def width_of(text: str, size: int, bold: bool = True) -> float:
    letters, face = typeset(text, _MASTER, bold)
    return face.getlength(letters) * size / _MASTER


def shortened(text: str, size: int, room: float) -> str:
    """The end is kept, since a number may be there."""
    while len(text) > 5 and width_of(text, size, bold=False) > room:
        text = f"{text[:-5].rstrip()}…{text[-3:]}"
    return text


def png(canvas: Image.Image) -> bytes:
    """With a palette, which is both smaller and quicker to pack."""
    packed = io.BytesIO()
    # Choosing the palette copies a picture several times over, so a small one does for that.
    sample = canvas.resize((400, 400), Image.Resampling.NEAREST).quantize(256, Image.Quantize.FASTOCTREE)
    canvas.quantize(palette=sample, dither=Image.Dither.NONE).save(packed, "PNG", compress_level=4)
    return packed.getvalue()
