"""Cleaning and matching the names that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.refusal import Meaning, Refusal, listing, quote

T = TypeVar("T")

JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
# Letters and marks by their category, that draw nothing: fillers, the empty braille cell, variation selectors.
_UNSEEN = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    r"\U0001d159\U000e0000-\U000e0fff]"
)
# Cyrillic and Greek letters that are drawn as Latin ones are, and the two that pass for a small L.
_TWINS = str.maketrans(
    "АВЕЅІЈКМНОРСТУХаеѕіјорсухԁһԛԝӏ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονıɑɡ" + "I|",
    "ABESlJKMHOPCTYXaesijopcyxdhqwl" + "ABEZHlKMNOPTYXoviag" + "ll",
)
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})


def clean_text(typed: str, most: int, what: str = "That text") -> str:
    """One line, without the control characters that could disguise or reorder what is around it."""
    words = " ".join(typed.split())
    if len(words) <= most * 2:
        words = " ".join(without_controls(words).split())
    if len(words) > most:
        raise Refusal(f"{what} can be at most {most} characters, and {quote(words, 40)} has {len(words)}.")
    if looks_blank(words):
        raise Refusal(f"{what} cannot be empty, or look it.")
    return words


def without_controls(text: str) -> str:
    kept = (c for c in text if c in JOINERS or c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", "".join(kept))


def looks_blank(text: str) -> bool:
    return all(unicodedata.category(character)[0] in "MZ" for character in _UNSEEN.sub("", text))


def clean_name(typed: str) -> str:
    return clean_text(typed, limits.NAME, "A name")


def clean_side(typed: str) -> str:
    return clean_name(clean_name(typed).lower())


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def key(name: str) -> str:
    """Two names with the same key are the same name."""
    return _folded(name[: limits.NAME * 5])


@lru_cache(maxsize=4096)
def guises(name: str) -> frozenset[str]:
    """What it could be taken for."""
    seen = _UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    return frozenset((key(seen), key(seen.translate(_TWINS))))


def alike(one: str, other: str) -> bool:
    """Whether a reader could not tell the two apart. Stored sheets are filed by `key`, which must never change."""
    return not guises(one).isdisjoint(guises(other))


@lru_cache(maxsize=4096)
def _unaccented(folded: str) -> str:
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", _UNSEEN.sub("", folded)))
    return unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)


def loose_key(name: str) -> str:
    """For finding a name that is typed without its accents. Two names can share one."""
    return _unaccented(key(name))


class Misnamed(Refusal):
    """What was typed is none of `names`, or could be several."""

    def __init__(self, message: str, typed: str = "", names: Sequence[str] = ()) -> None:
        super().__init__(message)
        self._typed, self._names = typed.strip(), names

    def meanings(self, given: Mapping[str, object]) -> list[Meaning]:
        """Each likely name, in its place in whichever of these options held it, alone or in a list."""
        place = re.compile(rf"(?:^|(?<=,))\s*{re.escape(self._typed)}\s*(?=,|$)")
        holders = [
            (option, found)
            for option, value in given.items()
            if self._typed and isinstance(value, str) and (found := place.search(value))
        ]
        if not holders:
            return []
        option, found = min(holders, key=lambda holder: holder[1][0] != holder[1].string)
        before, after = found.string[: found.start()], found.string[found.end() :]
        return [Meaning(name, {option: before + name + after}) for name in resembling(self._typed, self._names)]


def pick(typed: str, named: Mapping[str, T], what: str, hint: str = "") -> T:
    """An exact match wins, then one but for accents, then a unique prefix. Or else the refusal lists the candidates."""
    wanted, loose = key(typed), loose_key(typed)
    for name in named:
        if wanted and key(name) == wanted:
            return named[name]
    starts = [name for name in named if loose_key(name).startswith(loose)] if loose else []
    if wanted != loose:  # accents that were typed are meant
        starts = [name for name in starts if key(name).startswith(wanted)] or starts
    starts = [name for name in starts if loose_key(name) == loose] or starts
    if len(starts) == 1:
        return named[starts[0]]
    if starts:
        raise Misnamed(f"{quote(typed)} could be {listing(starts, 'or')}. Say which.", typed, starts)
    choices = f"Choose from {listing(suggest(typed, named) or named, 'or', 25)}." if named else ""
    message = " ".join(filter(None, [f"There is no {what} called {quote(typed)}.", choices, hint]))
    raise Misnamed(message, typed, list(named))


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what was typed, those that start with it first."""
    wanted = loose_key(typed)
    holding = (name for name in names if wanted in loose_key(name))
    return sorted(holding, key=lambda name: not loose_key(name).startswith(wanted))


def resembling(typed: str, names: Iterable[str]) -> list[str]:
    """Those that it could be a part of, or a misspelling of, the likeliest first."""
    named = {loose_key(name): name for name in names}
    close = difflib.get_close_matches(loose_key(typed), named, cutoff=0.75)
    return list(dict.fromkeys([*suggest(typed, named.values()), *(named[found] for found in close)]))
