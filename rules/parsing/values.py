"""Declared values, read alike from a command's options, a form and a spreadsheet's cells."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules import limits
from rules.parsing.names import clean_name, key
from rules.refusal import Meaning, Refusal, Slip, listing, quote

Reader = Callable[[str], Any]
Values = Mapping[str, Any]

_NOTHING = re.compile(r"[-–—−\s/]+|none|no|nil|n/?a", re.IGNORECASE)


def as_text(value: object) -> str:
    if isinstance(value, tuple):
        return " ".join(map(str, value))  # a spreadsheet would take 2/4/3 for a date
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


# Given a spreadsheet's heading, in bare letters, and its cells: them as a column of ours would have them; no cells, if
# they are to be passed over; or None, if they are not that column's concern.
Adopter = Callable[[str, Sequence[str]], Sequence[str] | None]


class Column(NamedTuple):
    """One declared value. It gives an option of a command, a part of a form, and a column of a spreadsheet."""

    title: str
    read: Reader  # `whole` makes the option a number, `one_of` a choice and `yes_or_no` a switch; any other, text
    aliases: tuple[str, ...] = ()  # other headings that mean it
    about: str = ""  # the option's description
    field: str = ""  # where the record keeps it, if not under the option's name
    write: Callable[[Any], str] = as_text  # the reverse of `read`
    suggest: Callable[[], Iterable[str]] | None = None  # for autocomplete
    takes: Reader | None = None  # decides the option's type in place of `read`
    pieces: tuple[tuple[str, ...], ...] = ()  # the headings of each column that a spreadsheet may split it into
    slip: Callable[[str], None] | None = None  # refuses what can be read, but if freshly typed was hardly meant
    adopts: Adopter | None = None  # for a spreadsheet that gives it in other terms


Columns = Mapping[str, Column]


def by_title(columns: Columns, options: Iterable[str]) -> dict[str, str]:
    """Each of these options under every word for it, in lower case."""
    return {
        " ".join(title.lower().split()): option
        for option in options
        for title in (*columns[option].aliases, columns[option].title, option, option.replace("_", " "))
    }


def means_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text.strip()))


@dataclass(frozen=True)
class Whole:
    """Spreadsheets write 60 as 60.0 or 60,00. 1,000 and 1.000 could be one or a thousand, and are refused."""

    least: int
    most: int
    percent: bool = False

    def __call__(self, text: str) -> int:
        pattern = r"([-+]?) ?([0-9]{1,9})(?:[.,]0{1,2})?" + (" ?%?" if self.percent else "")
        found = re.fullmatch(pattern, " ".join(text.replace("−", "-").replace("–", "-").split()))
        if not found or not self.least <= int(found[1] + found[2]) <= self.most:
            raise Refusal(f"{quote(text)} is not a plain whole number from {self.least} to {self.most}.")
        return int(found[1] + found[2])


class OneOf:
    def __init__(self, meanings: Mapping[str, object], shown: Sequence[str]) -> None:
        self._by_key = {key(word): meaning for word, meaning in meanings.items()}
        self.shown = tuple(shown)

    def __call__(self, text: str) -> Any:
        if (wanted := key(text.replace("_", " "))) not in self._by_key:
            raise Refusal(f"{quote(text)} is not {listing(self.shown, 'or')}.")
        return self._by_key[wanted]


whole, one_of = Whole, OneOf
yes_or_no = one_of(
    dict.fromkeys(("yes", "y", "true", "1", "x", "✓"), True) | dict.fromkeys(("no", "n", "false", "0", "-"), False),
    ["yes", "no"],
)


def coded(names: Mapping[str, str]) -> OneOf:
    """Reads a code, or the name that it stands for, as the code."""
    return one_of({word: code for code, name in names.items() for word in (code, name)}, list(names))


def name_or_none(text: str) -> str | None:
    return None if means_nothing(text) else clean_name(text)


def life_column(title: str = "Life", *aliases: str, about: str = "Life when unhurt.") -> Column:
    return Column(title, whole(1, limits.LIFE), aliases, about, field="life")


def read_values(columns: Columns, typed: Mapping[str, object], fresh: bool = True) -> Values:
    """The options that were given, each read by its column. What is not `fresh` was accepted once, and is no slip."""
    given = {option: text for option, text in typed.items() if text is not None}
    if foreign := [option for option in given if option not in columns]:
        names = listing(foreign)
        which = f"The option {names} is" if len(foreign) == 1 else f"The options {names} are"
        raise Slip(
            f"{which} for another game, or another kind of fighter.",
            Meaning(f"Leave out {names}", dict.fromkeys(foreign)),
        )
    values = {}
    for option, text in given.items():
        try:
            values[option] = columns[option].read(str(text))
            if fresh and (slip := columns[option].slip):
                slip(str(text))
        except Refusal as refusal:
            raise Refusal(f"{columns[option].title}: {refusal}") from None
    return values


def as_fields(columns: Columns, values: Values) -> dict[str, Any]:
    """Those of the values that have one of these columns, under the names that a record keeps them by."""
    return {columns[option].field or option: value for option, value in values.items() if option in columns}


def as_cells(columns: Columns, record: object) -> dict[str, str]:
    values = {option: getattr(record, column.field or option) for option, column in columns.items()}
    return {option: "" if value is None else columns[option].write(value) for option, value in values.items()}
