"""The GM's Grievous Injury table: CSV rows of a d100 range, a result and, optionally, a damage type."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from rules import limits
from rules.files.reading import Row, decode, heading, read_rows
from rules.model.table import Injury
from rules.parsing.names import clean_text
from rules.parsing.values import damage_type, means_nothing
from rules.refusal import Refusal, quote

T = TypeVar("T")

_HEADINGS = {
    title: column
    for column, titles in {
        "range": "range roll d100 d100range d100roll rollrange d dice percentile",
        "from": "from low min",
        "to": "to high max",
        "result": "result injury grievousinjury effect description",
        "type": "type damagetype",
    }.items()
    for title in titles.split()
}
_ASIDES = ("note", "notes", "remark", "remarks", "comment", "comments", "source", "page")
_ROLL = r"([0-9]{1,3})(?:\.0)?"
_RANGE = re.compile(rf"{_ROLL} ?%?(?: ?(?:[-–—−]|to|\.\.) ?{_ROLL} ?%?| ?(\+))?")


def _headings(row: Row) -> list[str | None]:
    return [_HEADINGS.get(heading(cell)) for cell in row.cells]


def _is_header(row: Row) -> bool:
    return sum(map(bool, _headings(row))) >= 2 and not any(_RANGE.fullmatch(cell) for cell in row.cells)


def _fit(row: Row) -> int:
    return 2 * _is_header(row) + (row.filled > 1 and any(_RANGE.fullmatch(cell) for cell in row.cells))


def read_injuries(data: bytes) -> tuple[Injury, ...]:
    rows = read_rows(decode(data), _fit)
    header = next(filter(_is_header, rows[:30]), None)
    # Above the table there may be a title, but nothing that starts like a range.
    while rows and rows[0] is not header and not any(re.match(r"\W*[0-9]", cell) for cell in rows[0].cells[:2]):
        del rows[0]
    columns = _columns(header) if header else {"range": 0, "result": 1, "type": 2}
    width = len(header.cells) if header else 3
    table: dict[int, Injury] = {}
    for row in rows:
        if header and row.cells == header.cells:
            continue
        if header and row.number < header.number:
            if row.filled == 1:
                continue
            raise row.fault("1", "this is above the headings. Move it below them.")
        if any(row.cells[width:]):
            raise row.fault(str(width + 1), "this is past the last column. Put quotes round a result with commas.")
        injury = _injury(row, columns)
        for number, other in table.items():
            shared = None in (injury.damage_type, other.damage_type) or injury.damage_type == other.damage_type
            if shared and injury.low <= other.high and other.low <= injury.high:
                raise row.fault("range", f"it overlaps the range in row {number}.")
        table[row.number] = injury
    if not table:
        raise Refusal("I found no injuries in that file. Each row needs a range and a result: 01-20,Cracked rib")
    return tuple(table.values())


def _columns(header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, column in enumerate(_headings(header)):
        if column is None and header.cells[index] and heading(header.cells[index]) not in _ASIDES:
            raise header.fault(
                quote(header.cells[index]), "I know only Range (or From and To), Result, Type and Notes."
            )
        if column and columns.setdefault(column, index) != index:
            raise header.fault(quote(header.cells[index]), f"two columns give the {column}. Keep one.")
    if "result" not in columns or ("range" in columns) == ("from" in columns and "to" in columns):
        raise header.fault("Range", "the headings must have a Result, and either a Range or From and To.")
    return columns


def _injury(row: Row, columns: dict[str, int]) -> Injury:
    cells = {column: row.cells[index] for column, index in columns.items() if index < len(row.cells)}
    if "range" not in columns:
        cells["range"] = "-".join(filter(None, (cells.get("from"), cells.get("to"))))

    def read(column: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(cells.get(column, ""))
        except Refusal as refusal:
            raise row.fault(column, refusal) from None

    low, high = read("range", _range)
    return Injury(
        low=low,
        high=high,
        result=read("result", lambda text: clean_text(text, limits.INJURY_TEXT, "A result")),
        damage_type=read("type", _type),
    )


def _range(text: str) -> tuple[int, int]:
    if found := _RANGE.fullmatch(" ".join(text.lower().split())):
        ends = (found[1], "00" if found[3] else found[2] or found[1])
        low, high = (100 if end == "00" else int(end) for end in ends)
        if 1 <= low <= high <= 100:
            return low, high
    raise Refusal(
        f"{quote(text)} is not a d100 range such as 01-20 or 96-00. "
        "If a spreadsheet changed it, format that column as text."
    )


def _type(text: str) -> Any:
    return None if not text or means_nothing(text) or text.lower() in ("any", "all") else damage_type(text)
