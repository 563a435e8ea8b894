"""The key under a picture: which token is who, and what each pattern means."""

from collections.abc import Sequence

from PIL import Image

from rules.embeds.pictures.scene import Token
from rules.embeds.pictures.tokens import (
    FAINT,
    GOLD,
    INK,
    PAPER,
    Pictures,
    shortened,
    stamp,
    token_image,
    width_of,
    write,
)

MOST_NAMED = 12
_ROW, _ICON, _TYPE, _MARGIN, _GAP = 46, 40, 26, 14, 22


def with_legend(
    picture: Image.Image,
    tokens: Sequence[Token],
    pictures: Pictures,
    signs: Sequence[tuple[Image.Image, str]] = (),
    note: str = "",
) -> Image.Image:
    """Of a crowd, it names whoever is up and one of each kind."""
    named = [token for token in tokens if token.state != "dead"]
    if len(named) > MOST_NAMED:
        kinds: dict[tuple[int, str], Token] = {}
        for token in sorted(named, key=lambda token: not token.acting):
            kinds.setdefault((token.side, token.name.rstrip("0123456789")), token)
        named = list(kinds.values())[:MOST_NAMED]
    people: list[tuple[Image.Image | None, str, str]] = [
        (token_image(token, _ICON, pictures), _caption(token), GOLD if token.acting else INK)
        for token in sorted(named, key=lambda token: (token.side, len(token.tag.number), token.name))
    ]
    key: list[tuple[Image.Image | None, str, str]] = [(icon, text, FAINT) for icon, text in signs]
    placed, top = [], picture.height + 6
    for group in (people, key, [(None, note, FAINT)] if note else []):
        left: float = _MARGIN
        for icon, text, colour in group:
            indent = icon.width + 7 if icon else 0
            width = indent + width_of(text, _TYPE, bold=False)
            if left > _MARGIN and left + width > picture.width - _MARGIN:
                left, top = _MARGIN, top + _ROW
            placed.append((left, top + _ROW / 2, indent, icon, text, colour))
            left += width + _GAP
        top += _ROW if group else 0
    canvas = Image.new("RGB", (picture.width, top + 8), PAPER)
    canvas.paste(picture)
    for left, middle, indent, icon, text, colour in placed:
        if icon:
            stamp(canvas, icon, left + icon.width / 2, middle)
        write(canvas, left + indent, middle, text, _TYPE, colour, "lm", bold=False)
    return canvas


def _caption(token: Token) -> str:
    name = shortened(token.name, _TYPE, 230)
    if token.striped:
        return f"{name} (hidden)"
    return f"{name} (down)" if token.state == "down" else name
