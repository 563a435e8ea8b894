"""The GM's Grievous Injury table: rows of a d100 range, a result and, optionally, a damage type."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from rules import limits
from rules.files.reading import Row, heading
from rules.files.tables import Table, Vocabulary, note_passed_over, read_tables
from rules.games.registry import SYSTEMS
from rules.model.table import Injury
from rules.parsing.names import clean_text
from rules.parsing.values import coded, means_nothing
from rules.refusal import Refusal, listing, quote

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
_WORDS = Vocabulary(lambda cell: _HEADINGS.get(heading(cell)), "result")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DATE = re.compile(rf"{_MONTH}[-/ ]([0-9]{{1,2}})|([0-9]{{1,2}})\.?[-/ ]{_MONTH}")
_FULL_DATE = re.compile(r"[0-9]{4}-([0-9]{2})-([0-9]{2})")
_LIKE_A_RANGE = re.compile(r"\W*[0-9]|[^\W\d]{3,9}\.?[-/][0-9]{1,4}$")


def _fit(row: Row) -> int:
    ranges = any(_RANGE.fullmatch(cell) or _DATE.fullmatch(cell.lower()) for cell in row.cells)
    return 2 if _WORDS.known(row.cells) >= 2 and not ranges else int(row.filled > 1 and ranges)


def read_injuries(data: bytes) -> tuple[Injury, ...]:
    return read_injuries_noting(data)[0]


def read_injuries_noting(data: bytes) -> tuple[tuple[Injury, ...], list[str]]:
    """With a note of each thing that was repaired or passed over."""
    notes: list[str] = []
    tables = read_tables(data, _WORDS, _fit, notes)
    found: dict[Injury, str] = {}
    passed = []
    repaired: list[str] = []
    for table in tables:
        columns = _columns(table, table.header) if table.header else {"range": 0, "result": 1, "type": 2}
        above = not table.header and any(other.header and other.page == table.page for other in tables)
        started = bool(table.header)
        for row in table.rows:
            ranged = any(_LIKE_A_RANGE.match(cell) or _DATE.fullmatch(cell.lower()) for cell in row.cells[:2])
            if _is_a_note(row, columns, ranged) or not (started or ranged) or (above and row.filled == 1):
                passed.append((table, row))
                continue
            if above:
                raise table.fault(row, "1", "this is above the headings. Move it below them.")
            started, injury = True, _injury(table, row, columns, repaired)
            for other, place in found.items():
                if _overlap(injury, other):
                    raise table.fault(row, "range", f"it overlaps the range in {place}.")
            found[injury] = table.place(row)
    if not found:
        raise Refusal("I found no injuries in that file. Each row needs a range and a result: 01-20,Cracked rib")
    if repaired:
        notes.append(f"A spreadsheet had made dates of some ranges. I read {listing(repaired, most=8)}.")
    note_passed_over(passed, notes)
    return tuple(found), notes


def _overlap(one: Injury, other: Injury) -> bool:
    shared = None in (one.damage_type, other.damage_type) or one.damage_type == other.damage_type
    return shared and one.low <= other.high and other.low <= one.high


def _is_a_note(row: Row, columns: dict[str, int], ranged: bool) -> bool:
    """Words alone at the start of a row. In the column of results, they could be a result that has lost its range."""
    first = min(columns.values())
    return row.filled == 1 and not ranged and any(row.cells[: first + 1]) and columns["result"] != first


def _columns(table: Table, header: Row) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, title in enumerate(header.cells):
        column = _HEADINGS.get(heading(title))
        if column is None and title and heading(title) not in _ASIDES:
            raise table.fault(header, quote(title), "I know only Range (or From and To), Result, Type and Notes.")
        if column and columns.setdefault(column, index) != index:
            raise table.fault(header, quote(title), f"two columns give the {column}. Keep one.")
    if "result" not in columns or ("range" in columns) == ("from" in columns and "to" in columns):
        raise table.fault(header, "Range", "the headings must have a Result, and either a Range or From and To.")
    return columns


def _injury(table: Table, row: Row, columns: dict[str, int], repaired: list[str]) -> Injury:
    width = len(table.header.cells) if table.header else len(columns)
    if any(row.cells[width:]):
        raise table.fault(row, str(width + 1), "this is past the last column. Put quotes round a result with commas.")
    cells = {column: row.cells[index] for column, index in columns.items() if index < len(row.cells)}
    if "range" not in columns:
        cells["range"] = "-".join(filter(None, (cells.get("from"), cells.get("to"))))
    if undated := _undated(cells.get("range", "")):
        repaired.append(f"{quote(cells['range'])} as {undated}")
        cells["range"] = undated

    def read(column: str, reader: Callable[[str], T]) -> T:
        try:
            return reader(cells.get(column, ""))
        except Refusal as refusal:
            raise table.fault(row, column, refusal) from None

    low, high = read("range", _range)
    return Injury(
        low=low,
        high=high,
        result=read("result", lambda text: clean_text(text, limits.INJURY_TEXT, "A result")),
        damage_type=read("type", _type),
    )


def _undated(text: str) -> str | None:
    """The range that a spreadsheet took for a date. It runs upwards, whichever number became the month."""
    if named := _DATE.fullmatch(text.lower()):
        month, other = _MONTHS.index(named[1] or named[4]) + 1, int(named[2] or named[3]) or 100
    elif (full := _FULL_DATE.fullmatch(text)) and full[2] != "01":  # on the 1st, the other number may be the year
        month, other = int(full[1]), int(full[2])
    else:
        return None
    return f"{min(month, other)}-{max(month, other)}"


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
    if not text or means_nothing(text) or text.lower() in ("any", "all"):
        return None
    games = [game for game in SYSTEMS.values() if game.has_injuries]
    return coded({code: name for game in games for code, name in game.damage_types.items()})(text)
