"""A forecast as a picture, with type large enough to read on a phone."""

import io
import math

from PIL import Image, ImageDraw

from rules.embeds.fonts import typeset
from rules.embeds.pictures.tokens import FAINT, INK, PAPER, shortened
from rules.insight.forecast import FEW_RUNS, Forecast

WIDTH, MARGIN, ROW = 720, 32, 44
MOST_FIGHTERS, MOST_COLUMNS = 10, 14
TRACK = "#404249"
WIN, LOSS, STALE = "#56a8f5", "#f0883e", "#80848e"


class _Canvas:
    """Draws from the top down."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, 1_200), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.top = 8

    def text(self, x: float, y: float, text: str, size: int = 22, colour: str = INK, anchor: str = "lm") -> None:
        letters, face = typeset(text, size)
        self.pen.text((x, y), letters, font=face, fill=colour, anchor=anchor)

    def heading(self, text: str) -> None:
        self.text(MARGIN, self.top + 36, text, 26)
        self.top += 64

    def bar(self, left: float, right: float, height: int, colour: str) -> None:
        if right > left:
            self.pen.rectangle((left, self.top, right, self.top + height), fill=colour)


def draw(forecast: Forecast, round_word: str) -> bytes:
    canvas = _Canvas()
    _outcome(canvas, forecast)
    if forecast.risks:
        _risks(canvas, forecast)
    if forecast.lengths:
        _lengths(canvas, forecast, round_word)
    png = io.BytesIO()
    canvas.image.crop((0, 0, WIDTH, canvas.top + 20)).save(png, "PNG")
    return png.getvalue()


def _outcome(canvas: _Canvas, forecast: Forecast) -> None:
    canvas.heading("How it ends")
    losses = forecast.runs - forecast.wins - forecast.stalemates
    shares = (("Win", forecast.wins, WIN), ("Stalemate", forecast.stalemates, STALE), ("Lose", losses, LOSS))
    left: float = MARGIN
    for (label, runs, colour), x, anchor in zip(shares, (MARGIN, WIDTH / 2, WIDTH - MARGIN), "lmr", strict=True):
        right = left + (WIDTH - 2 * MARGIN) * runs / forecast.runs
        canvas.bar(left, right, 40, colour)
        if runs or label != "Stalemate":
            canvas.text(x, canvas.top + 64, f"{label} {forecast.share(runs)}", 26, colour, f"{anchor}m")
        left = right
    canvas.top += 90


def _risks(canvas: _Canvas, forecast: Forecast) -> None:
    risks = sorted(forecast.risks, key=lambda risk: -risk.falls)
    part = f" (likeliest {MOST_FIGHTERS} of {len(risks)})" if len(risks) > MOST_FIGHTERS else ""
    canvas.heading(f"Chance to fall{part}")
    left, right = 280, WIDTH - MARGIN - 104
    for risk in risks[:MOST_FIGHTERS]:
        canvas.text(MARGIN, canvas.top + 14, shortened(risk.name, 22, left - MARGIN - 10))
        canvas.bar(left, right, 28, TRACK)
        canvas.bar(left, left + (right - left) * risk.falls / forecast.runs, 28, LOSS)
        canvas.text(WIDTH - MARGIN, canvas.top + 14, forecast.share(risk.falls), anchor="rm")
        canvas.top += ROW


def _lengths(canvas: _Canvas, forecast: Forecast, round_word: str) -> None:
    canvas.heading(f"{round_word}s still to play")
    first, last = forecast.length(0.005), forecast.length(0.995)
    span = math.ceil((last - first + 1) / MOST_COLUMNS)
    counts = [0] * ((last - first) // span + 1)
    for rounds, runs in forecast.lengths.items():
        counts[(max(first, min(last, rounds)) - first) // span] += runs
    width, height = (WIDTH - 2 * MARGIN) / max(len(counts), 6), 110
    base = canvas.top + 20 + height
    for index, runs in enumerate(counts):
        left, top = MARGIN + index * width, base - height * runs / max(counts)
        canvas.pen.rectangle((left + 3, top, left + width - 3, base), fill=FAINT)
        canvas.text(
            left + width / 2,
            top - 14,
            str(runs) if forecast.runs < FEW_RUNS else f"{runs / sum(counts):.0%}",
            18,
            FAINT,
            "mm",
        )
        canvas.text(left + width / 2, base + 20, f"{first + index * span}{'+' if span > 1 else ''}", 20, INK, "mm")
    canvas.top = base + 36
