"""Sheets as JSON, and as CSV with one row a sheet."""

import csv
import difflib
import io
import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rules import limits
from rules.dice import Dice
from rules.files.codec import SHEET
from rules.files.reading import Row, decode, heading, looks_like_json, read_json, read_rows, validated
from rules.files.versions import SHEET_FILES
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.parsing.names import clean_name, key
from rules.refusal import Refusal, listing, quote

_SHAPE = f'A sheet file is {{"format": {SHEET_FILES.version}, "sheets": [...]}}, as /character export makes it.'
_NAME_HEADINGS = ("name", "stock foe", "foe", "character", "fighter", "npc", "creature", "monster")
_SUMMARY_ROWS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_SPLIT_ARMOUR = {"p": "piercing", "s": "slashing", "c": "crushing"}
_FORMULA = re.compile(r"'*[=+\-@]")

Field = tuple[str, int]  # a column, and which weapon it describes (the first, for all others)


class Reading(NamedTuple):
    sheets: list[Sheet]
    ignored: list[str]  # headings that mean nothing to us


def write_json(sheets: Sequence[Sheet]) -> bytes:
    listed = [SHEET.adapter.dump_python(sheet, mode="json") for sheet in sheets]
    whole = {"format": SHEET_FILES.version, "sheets": listed}
    return json.dumps(whole, ensure_ascii=False, indent=2).encode()


def write_csv(sheets: Sequence[Sheet]) -> bytes:
    titles: dict[Field, str] = {("name", 1): "Name", ("kind", 1): "Kind"}
    rows = []
    for sheet in sheets:
        own, *weapons = sheet.cells()
        row = {("name", 1): _defused(sheet.name), ("kind", 1): sheet.kind}
        for number, cells in enumerate([own | (weapons[0] if weapons else {}), *weapons[1:]], 1):
            for column in filter(cells.__contains__, sheet.columns):
                titles.setdefault((column, number), sheet.columns[column].title + f" {number}" * (number > 1))
                row[column, number] = _defused(cells[column]) if column == "weapon" else cells[column]
        rows.append(row)
    fields = sorted(titles, key=lambda field: field[1])
    text = io.StringIO()
    csv.writer(text).writerows([[table.get(field, "") for field in fields] for table in (titles, *rows)])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as Windows-1252


def _defused(text: str) -> str:
    """A spreadsheet would run a cell such as =1+1."""
    return "'" + text if _FORMULA.match(text) else text


def read_sheets(data: bytes, dice: Dice) -> Reading:
    text = decode(data)
    reading = _read_json(text) if looks_like_json(text) else _read_csv(text, dice)
    if not reading.sheets:
        raise Refusal("That file holds no sheets. /character export makes one to start from.")
    return reading


def _require_room(count: int) -> None:
    if count > limits.SHEETS:
        raise Refusal(f"That file has {count:,} sheets, and you can keep at most {limits.SHEETS}.")


def _read_json(text: str) -> Reading:
    found = read_json(text, _SHAPE, SHEET_FILES)
    listed = found.pop("sheets", None)
    if not isinstance(listed, list) or found:
        raise Refusal(f"{_SHAPE} A fight goes to /encounter import.")
    _require_room(len(listed))
    sheets: dict[str, Sheet] = {}
    for number, raw in enumerate(listed, 1):
        sheet = validated(SHEET.adapter, raw, f"sheet {number}")
        if sheets.setdefault(key(sheet.name), sheet) is not sheet:
            raise Refusal(f"At sheet {number}: an earlier sheet is also called {sheet.name}. Nothing was imported.")
    return Reading(list(sheets.values()), [])


@cache
def _headings() -> dict[str, Field]:
    known: dict[str, Field] = {heading(title): ("name", 1) for title in _NAME_HEADINGS}
    known |= dict.fromkeys(("kind", "system", "game"), ("kind", 1))
    for letter, word in _SPLIT_ARMOUR.items():
        for title in (letter, word):
            known |= {worn + title: (word, 1) for worn in ("", "armour", "armor")}
    for kind in SHEET_KINDS.values():
        for column, about in kind.columns.items():
            for title in (column, about.title, *about.aliases):
                known.setdefault(heading(title), (column, 1))
                for number in range(1, limits.WEAPONS + 1) if column in kind.weapon_columns else ():
                    known.setdefault(f"{heading(title)}{number}", (column, number))
    return known


def _known_headings(row: Row) -> int:
    return sum(heading(cell) in _headings() for cell in row.cells)


def _read_csv(text: str, dice: Dice) -> Reading:
    rows = read_rows(text, _known_headings)
    header = max(rows[:30], key=_known_headings, default=None)
    if header is None or _known_headings(header) < 2:
        raise Refusal(
            "I found no row of headings in that file. It needs one such as Name, Hit %, DM, Type, DP, Defense. "
            "/character export format:csv makes a file to start from."
        )
    fields, ignored = _fields(header)
    for row in rows[: rows.index(header)]:
        if row.filled > max(2, len(fields) // 2) and any(cell.isdigit() for cell in row.cells):
            raise row.fault("1", "this looks like a sheet, but it is above the headings. Move it below them.")
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    _require_room(len(body))
    sheets: dict[str, Sheet] = {}
    for row in body:
        sheet = _Line(row, header, fields).sheet(dice)
        if sheets.setdefault(key(sheet.name), sheet) is not sheet:
            raise row.fault(header.cells[fields["name", 1]], f"an earlier row is also called {sheet.name}.")
    return Reading(list(sheets.values()), ignored)


def _fields(header: Row) -> tuple[dict[Field, int], list[str]]:
    fields: dict[Field, int] = {}
    ignored = []
    for index, title in enumerate(header.cells):
        if field := _headings().get(heading(title)):
            if fields.setdefault(field, index) != index:
                raise header.fault(
                    quote(title), f"it means the same as {quote(header.cells[fields[field]])}. Keep one."
                )
        elif close := _near_heading(heading(title)):
            raise header.fault(quote(title), f"if that means {close}, call it so. If not, call it Notes.")
        elif title:
            ignored.append(title)
    if ("name", 1) not in fields:
        raise header.fault("Name", "there is no such column. Add it.")
    return fields, ignored


def _near_heading(title: str) -> str | None:
    """A misspelt heading must not be passed over as if it were a note."""
    long_ones = [known for known in _headings() if len(known) > 2]
    close = difflib.get_close_matches(title, long_ones, 1, 0.8) or [k for k in long_ones if title[:-3].startswith(k)]
    column = _headings()[close[0]][0] if close else None
    return column.replace("_", " ") if column and column not in ("name", "kind") else None


class _Line:
    """One row of a spreadsheet."""

    def __init__(self, row: Row, header: Row, fields: dict[Field, int]) -> None:
        self._row = row
        self._titles = {field: header.cells[index] for field, index in fields.items()}
        if len(row.cells) <= max(fields.values()):
            missing = next(header.cells[index] for index in fields.values() if index >= len(row.cells))
            raise row.fault(missing, "the row ends before this column. Give it a cell for each heading, even if empty.")
        for index, cell in enumerate(row.cells):
            numbering = index == 0 and cell.isdigit()
            if cell and not numbering and (index >= len(header.cells) or not header.cells[index]):
                raise row.fault(str(index + 1), f"{quote(cell)} is under no heading. Is a comma out of place?")
        cells = {field: row.cells[index] for field, index in fields.items() if row.cells[index]}
        self._cells = {f: text[1:] if text[0] == "'" and _FORMULA.match(text) else text for f, text in cells.items()}
        self._join_armour()

    def _fault(self, field: Field, problem: object) -> Refusal:
        return self._row.fault(self._titles.get(field, field[0]), problem)

    def _join_armour(self) -> None:
        ratings = [self._cells.pop((word, 1), "") for word in _SPLIT_ARMOUR.values()]
        if any(ratings):
            if ("armour", 1) in self._cells:
                raise self._fault(("armour", 1), "armour is also given under P, S and C. Keep one.")
            self._cells["armour", 1] = "/".join(rating or "0" for rating in ratings)

    def _kind(self) -> type[Sheet]:
        if named := self._cells.pop(("kind", 1), None):
            if heading(named) not in SHEET_KINDS:
                raise self._fault(("kind", 1), f"{quote(named)} is not {listing(SHEET_KINDS, 'or')}.")
            return SHEET_KINDS[heading(named)]
        for present in (self._cells, self._titles):
            kinds = [k for k in SHEET_KINDS.values() if any((c, 1) in present for c in k.telltale_columns)]
            if len(kinds) == 1:
                return kinds[0]
        raise self._fault(
            ("Kind", 1),
            "I can't tell what kind of sheet this is. A stat block has Hit %, a quint character has DX, and a Quad "
            f"character has Life. Give one of those, or a Kind: {listing(SHEET_KINDS, 'or')}.",
        )

    def sheet(self, dice: Dice) -> Sheet:
        try:
            name = clean_name(self._cells.pop(("name", 1), ""))
        except Refusal as refusal:
            raise self._fault(("name", 1), refusal) from None
        if heading(name) in _SUMMARY_ROWS and ("kind", 1) not in self._cells:
            raise self._fault(("name", 1), f"{quote(name)} looks like a sum of the rows. Delete it, or give it a Kind.")
        kind = self._kind()
        values: dict[int, dict[str, object]] = {1: {}}
        for field, text in self._cells.items():
            column = self._column_of(kind, field[0])
            if not text.strip("-–— "):
                continue
            if column is None:
                raise self._fault(field, "this kind of sheet has no such value. Leave the cell empty.")
            if column in values.setdefault(field[1], {}):
                raise self._fault(field, f"another column already gives {kind.columns[column].title}. Keep one.")
            try:
                values[field[1]][column] = kind.columns[column].read(text)
            except Refusal as refusal:
                raise self._fault(field, refusal) from None
        for column in kind.required:
            if column not in values[1]:
                raise self._row.fault(kind.columns[column].title, "a sheet needs this, and it is missing.")
        number = 1
        try:
            sheet = kind.create(name, values.pop(1), dice)
            for number in sorted(values):
                sheet = sheet.with_weapon(values[number])
        except Refusal as refusal:
            raise self._fault(("weapon", number), refusal) from None
        return sheet

    @staticmethod
    def _column_of(kind: type[Sheet], column: str) -> str | None:
        """One heading can mean different columns in different kinds of sheet."""
        return next((own for own, about in kind.columns.items() if column in (own, *about.aliases)), None)
