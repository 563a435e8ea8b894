"""Cleaning and matching the names that people type."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from rules import limits
from rules.refusal import Refusal, listing, quote

T = TypeVar("T")

_JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them


def clean_text(typed: str, most: int, what: str = "That text") -> str:
    """One line, without the control characters that could disguise or reorder what is around it."""
    words = " ".join(typed.split())
    if len(words) <= most * 2:
        kept = (c for c in words if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        words = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if len(words) > most:
        raise Refusal(f"{what} can be at most {most} characters, and {quote(words, 40)} has {len(words)}.")
    if not words.strip(_JOINERS + " "):
        raise Refusal(f"{what} cannot be empty.")
    return words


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


def pick(typed: str, named: Mapping[str, T], what: str, hint: str = "") -> T:
    """An exact match wins, then a unique prefix. Otherwise the refusal lists the candidates."""
    wanted = key(typed)
    starts = [name for name in named if key(name).startswith(wanted)] if wanted else []
    for name in starts:
        if key(name) == wanted:
            return named[name]
    if len(starts) == 1:
        return named[starts[0]]
    if starts:
        raise Refusal(f"{quote(typed)} could be {listing(starts, 'or')}. Say which.")
    choices = f"Choose from {listing(suggest(typed, named) or named, 'or', 25)}." if named else ""
    raise Refusal(" ".join(filter(None, [f"There is no {what} called {quote(typed)}.", choices, hint])))


def suggest(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what was typed, those that start with it first."""
    wanted = key(typed)
    return sorted((name for name in names if wanted in key(name)), key=lambda name: not key(name).startswith(wanted))
