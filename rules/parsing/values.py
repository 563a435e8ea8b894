"""A sheet's values, read alike from a command's options, a form and a spreadsheet's cells."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.parsing.names import key
from rules.refusal import Refusal, listing, quote

Reader = Callable[[str], Any]
Values = Mapping[str, Any]

DAMAGE_TYPES = {"P": "piercing", "S": "slashing", "C": "crushing"}
_NOTHING = re.compile(r"[-–—−\s/]+|none|no|nil|n/?a", re.IGNORECASE)


class Column(NamedTuple):
    """One value of a sheet: its heading in a spreadsheet, how to read it, and other headings that mean it."""

    title: str
    read: Reader
    aliases: tuple[str, ...] = ()


def means_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip()))


def whole(least: int, most: int, percent: bool = False) -> Reader:
    """Spreadsheets write 60 as 60.0 or 60,00. 1,000 and 1.000 could be one or a thousand, and are refused."""
    pattern = re.compile(r"([-+]?) ?([0-9]{1,9})(?:[.,]0{1,2})?" + (" ?%?" if percent else ""))

    def read(text: str) -> int:
        found = pattern.fullmatch(" ".join(text.replace("−", "-").replace("–", "-").split()))
        if not found or not least <= int(found[1] + found[2]) <= most:
            raise Refusal(f"{quote(text)} is not a plain whole number from {least} to {most}.")
        return int(found[1] + found[2])

    return read


def one_of(meanings: Mapping[str, object], shown: list[str]) -> Reader:
    by_key = {key(word): meaning for word, meaning in meanings.items()}

    def read(text: str) -> object:
        if key(text.replace("_", " ")) not in by_key:
            raise Refusal(f"{quote(text)} is not {listing(shown, 'or')}.")
        return by_key[key(text.replace("_", " "))]

    return read


yes_or_no = one_of(
    dict.fromkeys(("yes", "y", "true", "1", "x", "✓"), True) | dict.fromkeys(("no", "n", "false", "0", "-"), False),
    ["yes", "no"],
)
damage_type = one_of({word: letter for letter, name in DAMAGE_TYPES.items() for word in (letter, name)}, [*"PSC"])


def read_values(columns: Mapping[str, Column], typed: Mapping[str, object]) -> Values:
    """The options that were given, each read by its column."""
    values = {}
    for option, text in typed.items():
        if text is None:
            continue
        if option not in columns:
            raise Refusal(f"This kind of sheet has no {option}. Leave that option out.")
        try:
            values[option] = columns[option].read(str(text))
        except Refusal as refusal:
            raise Refusal(f"{columns[option].title}: {refusal}") from None
    return values
