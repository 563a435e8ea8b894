"""The chances of a roll as a picture, with type large enough to read on a phone."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw

from rules.embeds.fonts import font
from rules.embeds.pictures.chart import MARGIN, STALE, WIDTH, WIN
from rules.embeds.pictures.tokens import FAINT, INK, PAPER
from rules.insight.chance import Row

_ROW, _TYPE, _FIGURE = 34, 24, 112


def draw(rows: Sequence[Row]) -> bytes:
    image = Image.new("RGB", (WIDTH, _ROW * (len(rows) + 2)), PAPER)
    pen = ImageDraw.Draw(image)
    labels = [(f"{row.least}" if row.least == row.most else f"{row.least} to {row.most}") for row in rows]
    left = MARGIN + max(pen.textlength(label, font(_TYPE)) for label in (*labels, "Total")) + 16
    right = WIDTH - MARGIN - 2 * _FIGURE

    def line(index: int, total: str, chance: str, at_least: str, colour: str) -> None:
        for x, text in ((left - 16, total), (right + _FIGURE, chance), (WIDTH - MARGIN, at_least)):
            pen.text((x, _ROW * (index + 1)), text, font=font(_TYPE), fill=colour, anchor="rm")

    line(0, "Total", "Chance", "At least", FAINT)
    scale, at_least = (right - left) / max(row.chance for row in rows), 1.0
    for index, (row, label) in enumerate(zip(rows, labels, strict=True), 1):
        line(index, label, _percent(row.chance), _percent(at_least), INK)
        top = _ROW * (index + 1) - _ROW // 2 + 4
        succeeding = row.chance if row.succeeding is None else row.succeeding
        pen.rectangle((left, top, left + scale * row.chance, top + _ROW - 8), fill=STALE)
        if succeeding:
            pen.rectangle((left, top, left + scale * succeeding, top + _ROW - 8), fill=WIN)
        at_least -= row.chance
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _percent(chance: float) -> str:
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{100 * chance + 1e-9:.1f}%"
