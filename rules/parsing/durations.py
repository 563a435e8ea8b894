"""Lengths of time, as people type and read them."""

import re

from rules import limits
from rules.refusal import Refusal, quote

_UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds"),
        (60, "m min mins minute minutes"),
        (3_600, "h hr hrs hour hours"),
        (86_400, "d day days"),
        (604_800, "w wk wks week weeks"),
    )
    for word in words.split()
}
_PIECE = re.compile(r"(?:,|and\b)?\s*([0-9]+(?:\.[0-9]+)?|\.[0-9]+|an?\s|one\s)\s*([a-z]+)\s*")


def parse_deadline(typed: str) -> int:
    """Seconds, or 0 for none."""
    text = typed.strip().lower().removesuffix(".")
    if text in ("off", "none", "never", "no", "0"):
        return 0
    return check_deadline(_seconds(typed, "90s, 45 min, 24h, 1d 12h, or off"), typed)


def parse_absence(typed: str) -> int:
    if not 1 <= (seconds := _seconds(typed, "12h, 3d or 2 weeks")) <= limits.LONGEST_ABSENCE:
        raise Refusal(f"You can be away for up to {spell(limits.LONGEST_ABSENCE)}. Try 3d, or leave it out.")
    return seconds


def _seconds(typed: str, examples: str) -> int:
    text, seconds, at = typed.strip().lower().removesuffix("."), 0.0, 0
    while at < len(text) or not at:
        piece = _PIECE.match(text, at) if len(text) <= 100 else None
        if not piece or piece[2] not in _UNITS:
            raise Refusal(f"I can't read {quote(typed)} as a length of time. Try {examples}.")
        seconds += (1 if piece[1][0].isalpha() else float(piece[1])) * _UNITS[piece[2]]
        at = piece.end()
    return round(seconds)


def check_deadline(seconds: int, typed: str) -> int:
    if not limits.SHORTEST_DEADLINE <= seconds <= limits.LONGEST_DEADLINE:
        least, most = spell(limits.SHORTEST_DEADLINE), spell(limits.LONGEST_DEADLINE)
        raise Refusal(f"A deadline must be from {least} to {most}, and {quote(typed)} is not. Try 24h, or off.")
    return seconds


def spell(seconds: int) -> str:
    if not seconds:
        return "off"
    pieces = []
    units = (("d", 86_400),) if seconds >= 2 * 86_400 else ()
    for unit, size in (*units, ("h", 3_600), ("m", 60), ("s", 1)):
        whole, seconds = divmod(seconds, size)
        if whole:
            pieces.append(f"{whole}{unit}")
    return " ".join(pieces)
