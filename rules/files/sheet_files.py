"""Sheets to and from files: JSON, a spreadsheet with one row a sheet, or the stat blocks that a game can read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.dice import Dice, RandomDice
from rules.files import foreign
from rules.files.codec import SHEET
from rules.files.headings import SPELL
from rules.files.reading import Row, looks_like_json, read_json, read_text, validated
from rules.files.sheet_rows import defused, numbered_weapon
from rules.files.sheet_tables import WORDS, require_room, sheets_in
from rules.files.spell_cells import briefly, write_spell
from rules.files.tables import read_tables, text_tables
from rules.files.versions import SHEET_FILES
from rules.files.workbooks import is_workbook
from rules.files.writing import as_json, without_defaults
from rules.games.registry import SYSTEMS
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.refusal import Refusal

_SHAPE = f'A sheet file is {{"format": {SHEET_FILES.version}, "sheets": [...]}}, as /character export makes it.'

Field = tuple[str, int]  # a column, and which weapon it describes (the first, for all others)


class Reading(NamedTuple):
    sheets: list[Sheet]
    ignored: list[str]  # headings that mean nothing to us


def write_json(sheets: Sequence[Sheet]) -> bytes:
    listed = [
        SHEET.adapter.dump_python(sheet.but(spells=()), mode="json") | {"spells": list(map(briefly, sheet.spells))}
        for sheet in sheets
    ]
    whole = {"format": SHEET_FILES.version, "sheets": listed}
    return as_json(whole, lambda: whole | {"sheets": list(map(without_defaults, sheets))})


def write_csv(sheets: Sequence[Sheet]) -> bytes:
    titles: dict[Field, str] = {("name", 1): "Name", ("kind", 1): "Kind"}
    rows = []
    for sheet in sheets:
        own, *weapons = sheet.cells()
        row = {("name", 1): sheet.name, ("kind", 1): sheet.kind}
        for number, cells in enumerate([own | (weapons[0] if weapons else {}), *weapons[1:]], 1):
            for column in filter(cells.__contains__, sheet.columns):
                title = sheet.columns[column].title
                titles.setdefault((column, number), f"{title} {number}" if number > 1 else title)
                row[column, number] = cells[column]
        for number, spell in enumerate(sheet.spells, 1):
            titles.setdefault((SPELL, number), f"Spell {number}" if number > 1 else "Spell")
            row[SPELL, number] = write_spell(sheet, spell)
        rows.append(row)
    fields = sorted(titles, key=lambda field: (field[0] == SPELL, field[1]))
    lines = (",".join(_cell(table.get(field, "")) for field in fields) + "\r\n" for table in (titles, *rows))
    return "".join(lines).encode("utf-8-sig")  # without the mark, Excel reads UTF-8 as Windows-1252


def cut_short_by_csv(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Those that have more than a row can hold, such as a monster's traits."""

    def comes_back(sheet: Sheet) -> bool:
        with suppress(Refusal):
            return read_sheets(write_csv([sheet]), RandomDice()).sheets == [sheet]
        return False

    return [sheet for sheet in sheets if not comes_back(sheet)]


def _cell(text: str) -> str:
    """The csv module quotes for one delimiter, and a spreadsheet may split at any of these."""
    text = defused(text)
    return '"' + text.replace('"', '""') + '"' if re.search(r'[,;\t|"\r\n]', text) else text


def read_sheets(data: bytes, dice: Dice) -> Reading:
    return read_sheets_noting(data, dice)[0]


def read_sheets_noting(data: bytes, dice: Dice) -> tuple[Reading, list[str]]:
    """With a note of each thing that was repaired, rolled or passed over."""
    notes: list[str] = []
    if is_workbook(data):
        reading = Reading(*sheets_in(read_tables(data, WORDS, _known_headings, notes), dice, notes))
    elif blocks := _stat_blocks(text := read_text(data, notes), notes):
        reading = Reading(blocks, [])
    elif looks_like_json(text):
        reading = _read_json(text, notes)
    else:
        foreign.check_markup(text)
        reading = Reading(*sheets_in(text_tables(text, WORDS, _known_headings, notes), dice, notes))
    if not reading.sheets:
        raise Refusal(" ".join(["That file holds no sheets.", *notes, "/character export makes one to start from."]))
    return reading, notes


def _stat_blocks(text: str, notes: list[str]) -> list[Sheet]:
    found = (game.read_stat_blocks(text, notes) for game in SYSTEMS.values())
    try:
        return list(next(filter(None, found), ()))
    except Refusal:
        foreign.check_markup(text)  # a simple page can be read, but what is wrong with any other is that it is one
        raise


def _known_headings(row: Row) -> int:
    """A row of a table laid sideways has one heading, and then its values."""
    return 2 * WORDS.known(row.cells) + (row.filled > 1)


def _read_json(text: str, notes: list[str]) -> Reading:
    found = read_json(text, _SHAPE, SHEET_FILES)
    listed = found.pop("sheets", None)
    if not isinstance(listed, list) or found:
        raise Refusal(f"{_SHAPE} A fight goes to /encounter import.")
    require_room(len(listed))
    sheets: dict[str, Sheet] = {}
    for number, raw in enumerate(listed, 1):
        sheet = _weapons_told_apart(validated(SHEET.adapter, raw, f"sheet {number}"), notes)
        if sheets.setdefault(key(sheet.name), sheet) is not sheet:
            raise Refusal(f"At sheet {number}: an earlier sheet is also called {sheet.name}. Nothing was imported.")
    return Reading(list(sheets.values()), [])


def _weapons_told_apart(sheet: Sheet, notes: list[str]) -> Sheet:
    for index, weapon in enumerate(sheet.weapons):
        if sheet.weapon_index(weapon.name) == index:
            continue
        with suppress(Refusal):
            if len(sheet.with_weapon({"weapon": weapon.name}).weapons) == len(sheet.weapons):  # it allows no namesakes
                sheet = sheet.putting_weapon(index, weapon.but(name=numbered_weapon(sheet, weapon.name, notes)))
    return sheet
