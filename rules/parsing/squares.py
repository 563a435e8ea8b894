"""Squares, named as in a spreadsheet: D7 is the fourth column of the seventh row."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from string import ascii_uppercase

from rules.refusal import Refusal, quote

MOST_ACROSS = 52
LONGEST_LIST = 4_000
COLUMNS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))

_SQUARE = re.compile(r"([A-Z]{1,2}) ?0*([0-9]{1,3})")
_JOINT = re.compile(r" ?([-:]) ?")
_DASHES = str.maketrans("–—−‐", "----")
_EXAMPLE = "Give squares such as D7, a line such as C3-C7, or a block such as A1:F4, with commas between."


def square_at(column: int, row: int) -> str:
    """Both count from 0."""
    return f"{COLUMNS[column]}{row + 1}"


@cache
def coordinates(square: str) -> tuple[int, int]:
    """The column and row of a square that `read_square` has passed."""
    letters = square.rstrip("0123456789")
    return COLUMNS.index(letters), int(square[len(letters) :]) - 1


def _tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed[: LONGEST_LIST + 1]).upper().translate(_DASHES).split())


def looks_like_square(typed: str) -> bool:
    return _SQUARE.fullmatch(_tidy(typed)) is not None


def read_square(typed: str, width: int = MOST_ACROSS, height: int = MOST_ACROSS) -> str:
    found = _SQUARE.fullmatch(_tidy(typed))
    if not found:
        raise Refusal(f"{quote(typed)} is not a square. Give a column's letter and a row's number, such as D7.")
    letters, row = found[1], int(found[2])
    if letters not in COLUMNS[:width] or not 1 <= row <= height:
        raise Refusal(f"{letters}{row} is off the map. Give a square from A1 to {square_at(width - 1, height - 1)}.")
    return f"{letters}{row}"


def read_squares(typed: str, width: int, height: int) -> set[tuple[int, int]]:
    """The columns and rows of single squares (D7), lines (C3-C7) and blocks (A1:F4)."""
    if len(typed) > LONGEST_LIST:
        raise Refusal(f"A list of squares can be at most {LONGEST_LIST:,} characters. Draw it in parts.")
    text = re.sub(r"\b([A-Z]{1,2}) (?=[0-9])", r"\1", _JOINT.sub(r"\1", _tidy(typed)))
    found: set[tuple[int, int]] = set()
    blocks = [0] * height  # a row's columns as bits, so that hundreds of large blocks cost nothing
    for piece in dict.fromkeys(re.findall(r"[^ ,;]+", text)):
        ends = re.split("[-:]", piece)
        if len(ends) > 2 or not all(map(looks_like_square, ends)):
            raise Refusal(f"I cannot read {quote(piece)} in squares. {_EXAMPLE}")
        (left, top), (right, bottom) = (coordinates(read_square(end, width, height)) for end in (ends[0], ends[-1]))
        if ":" in piece:
            for row in range(min(top, bottom), max(top, bottom) + 1):
                blocks[row] |= (2 << max(left, right)) - (1 << min(left, right))
        else:
            found.update(_line(*min((left, top, right, bottom), (right, bottom, left, top))))
    found.update((column, row) for row, bits in enumerate(blocks) for column in range(width) if bits >> column & 1)
    if not found:
        raise Refusal(f"That names no square. {_EXAMPLE}")
    return found


def _line(left: int, top: int, right: int, bottom: int) -> Iterator[tuple[int, int]]:
    steps = max(abs(right - left), abs(bottom - top), 1)
    for step in range(steps + 1):
        yield left + round((right - left) * step / steps), top + round((bottom - top) * step / steps)
