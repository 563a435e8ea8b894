"""A list of foes, as people type one: "two wolves and a hidden troll", or "goblin x4, ogre"."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules import limits
from rules.parsing.names import key, loose_key, resembling
from rules.parsing.plurals import singulars
from rules.refusal import Refusal, quote

LONGEST = 500
_MOST_PIECES = 4  # that one name can be cut into, by commas or "and" of its own
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS = {
    **{word: number for number, word in enumerate((*_UNITS, *_TEENS), 1)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    **{f"{ten} {unit}": 10 * t + u for t, ten in enumerate(_TENS, 2) for u, unit in enumerate(_UNITS, 1)},
    "a": 1,
    "an": 1,
    "another": 1,
    "pair of": 2,
    "couple of": 2,
    "couple": 2,
    "trio of": 3,
    "dozen": 12,
    "half a dozen": 6,
    "half dozen": 6,
    "two dozen": 24,
    "hundred": 100,
}
_IN_WORDS = "|".join(words.replace(" ", "[ -]") for words in sorted(_NUMBERS, key=len, reverse=True))
_HIDDEN = "hidden|hiding|concealed|unseen"
_SEPARATOR = re.compile(
    r"(\s*(?:[,;\n]\s*(?:and\s)?|&|(?<!d[0-9])(?<!d[0-9]{2})\+|\+(?![0-9])|\s(?:and|plus|with|led by)\s)\s*)",
    re.IGNORECASE,
)
_DICE = r"[0-9]{0,2}d[1-9][0-9]?(?:\+[0-9]{1,2})?"
_SPACED_BONUS = re.compile(r"\b([0-9]*d[0-9]+) *\+ *(?=[0-9])", re.IGNORECASE)
# What may be said of a name, ahead of it or after it. Each is taken off in turn.
_MARKS = tuple(
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"^(?P<hidden>{_HIDDEN})\s+",
        r"^(?:the|their|some|several|more|a few|(?:an? )?(?:pack|band|gang|group) of)\s+",
        r"^[x×]?(?P<digits>[0-9]+)(?:\s*[x×*]\s+|[×*]|\s+)",
        rf"^(?P<dice>{_DICE})(?:\s*[x×*])?\s+",
        rf"(?:\s+\(?x|\s*\(?[×*]|\s*\()\s*(?P<dice>{_DICE})\)?$",
        rf"^(?:a )?(?P<words>{_IN_WORDS})\s+",
        rf"\s+\(?(?P<hidden>{_HIDDEN})\)?$",
        r"(?:\s+\(?x|\s*\(?[×*]|\s*\()\s*(?P<digits>[0-9]+)\)?$",
    )
)


class Item(NamedTuple):
    name: str  # as it was typed
    number: int | str | None = None  # or dice for it
    in_secret: bool = False


class Found(NamedTuple):
    names: list[str]  # the likeliest first
    sure: bool = False  # they are what was typed, or hold its words, rather than only resemble it
    plural: bool = False


def read_list(typed: str, names: Collection[str]) -> list[Item]:
    """A name can hold a comma, an "and" or a number of its own, so the longest run that is one wins."""
    if len(typed) > LONGEST:
        raise Refusal(f"A list of foes can be at most {LONGEST} characters. Bring in the rest with Add foes.")
    typed = _SPACED_BONUS.sub(r"\1+", typed.strip().rstrip(".!"))
    pieces, items = _SEPARATOR.split(typed), []  # names and separators by turns
    while pieces:
        runs = range(min(len(pieces), 2 * _MOST_PIECES - 1), 1, -2)
        run = next((n for n in runs if whole_names(read_item("".join(pieces[:n]), names).name, names)), 1)
        if text := "".join(pieces[:run]).strip():
            items.append(read_item(text, names))
        del pieces[: run + 1]
    if not items:
        raise Refusal("Name at least one foe, as in: 2 guards and a wolf.")
    for item in items:
        _require_count(item)
    return items


def name_and_count(typed: str) -> tuple[str, int]:
    """For a new name, which can be anything but for an "x3" after it."""
    found = re.fullmatch(r"(.+) [x×] ?([0-9]+)", typed.strip(), re.IGNORECASE)
    name, count = (found[1], int(found[2])) if found else (typed, 1)
    _require_count(Item(name, count))
    return name, count


def _require_count(item: Item) -> None:
    if isinstance(item.number, int) and not 1 <= item.number <= limits.FIGHTERS:
        raise Refusal(f"The number of {quote(item.name)} must be from 1 to {limits.FIGHTERS}.")


def read_item(typed: str, names: Collection[str] = ()) -> Item:
    """It stops at one of the `names`, which may itself begin with "Hidden" or "Two"."""
    item = Item(" ".join(typed.split()))
    while not whole_names(item.name, names) and (shorter := _without_a_mark(item)):
        item = shorter
    return item


def _without_a_mark(item: Item) -> Item | None:
    for mark in _MARKS:
        if not (found := mark.search(item.name)):
            continue
        said, count = found.groupdict(), item.number
        if said.keys() & {"digits", "words", "dice"}:
            if count not in (None, 1):  # a second number is left in the name, where it will be refused
                continue
            count = _count(said)
        if name := mark.sub("", item.name, 1):
            return Item(name, count, item.in_secret or "hidden" in said)
    return None


def _count(said: Mapping[str, str]) -> int | str:
    if "words" in said:
        return _NUMBERS[said["words"].lower().replace("-", " ")]
    return int(said["digits"]) if "digits" in said else said["dice"].lower()


def last_item(typed: str) -> tuple[str, str]:
    """For autocomplete: all that comes before the last name, and that name."""
    last = _SEPARATOR.split(typed)[-1]
    start = len(typed) - len(last)
    name = read_item(f"{last}…").name.removesuffix("…")  # so that "2 " is a count with no name yet
    start += last.rfind(name) if name and name in last else len(last)
    return typed[:start], name


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(loose_key, re.findall(r"[^\s\-–/(),.'’&+]+", name.replace("&", " and ")))))


@lru_cache(maxsize=256)
def _spellings(typed: str) -> frozenset[str]:
    """Its letters alone, with any one or two of its words made singular: "swarms of rats", "knights templars"."""
    words = _words(typed)
    found = set()
    for first, second in product(range(min(len(words), 8)), repeat=2):
        forms = (singulars(word) if place in (first, second) else {word} for place, word in enumerate(words))
        found |= set(map("".join, product(*forms)))
    return frozenset(found)


def whole_names(typed: str, names: Iterable[str]) -> list[str]:
    """Those that it is, in the singular or the plural, by the closest reading that finds any."""
    names, wanted = list(names), key(typed)
    if len(typed) > 2 * limits.NAME or not names:
        return []
    letters, spellings = "".join(_words(typed)), _spellings(typed)
    return (
        [name for name in names if key(name) == wanted]
        or [name for name in names if letters and "".join(_words(name)) == letters]
        or [name for name in names if "".join(_words(name)) in spellings]
    )


def find(typed: str, names: Collection[str]) -> Found:
    """Whole names, or else those with all its words, or else any that it resembles."""
    words = _words(typed)
    forms = [singulars(word) for word in words]

    def holds_its_words(name: str) -> bool:
        return bool(forms) and all(not each.isdisjoint(_words(name)) for each in forms)

    holding = sorted(filter(holds_its_words, names), key=lambda name: (len(_words(name)), name))
    if found := whole_names(typed, names) or holding:
        own = _words(found[0])
        return Found(found, sure=True, plural="".join(words) != "".join(own) and not set(words) <= set(own))
    stems = sorted(singulars(loose_key(typed)), key=lambda stem: (-len(stem), stem))
    return Found(list(dict.fromkeys(name for stem in stems if len(stem) > 1 for name in resembling(stem, names))))
