"""One row of a spreadsheet, as a sheet."""

import re
from collections.abc import Sequence
from functools import cached_property

from rules import limits
from rules.campaign import collection
from rules.dice import Dice
from rules.dice.recorded import RecordedDice
from rules.files import headings
from rules.files.headings import KIND, NAME, SPELL, Slot, slots
from rules.files.reading import Row, heading
from rules.files.spell_cells import read_spell
from rules.files.tables import Table
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Incomplete, Sheet
from rules.parsing.names import clean_name
from rules.parsing.values import Whole, means_nothing
from rules.refusal import Refusal, listing, quote

_SUMMARY_ROWS = ("total", "totals", "subtotal", "grandtotal", "sum", "average")
_FORMULA = re.compile(r"(?:^|(?<=[;\t]))(?='*[=+\-@])")  # Excel splits at semicolons in much of the world
_DEFUSED = re.compile(r"(?:^|(?<=[;\t]))'(?='*[=+\-@])")


def defused(text: str) -> str:
    """A spreadsheet would run a cell such as =1+1."""
    return text if re.fullmatch(r"[-+][0-9]+", text) else _FORMULA.sub("'", text)


def telltales(kind: type[Sheet]) -> list[str]:
    return [kind.columns[option].title for option in dict.fromkeys((*kind.telltale_columns[:1], *kind.required))]


class SheetRow:
    def __init__(self, table: Table, header: Row, row: Row) -> None:
        self._table, self._header, self.row = table, header, row
        titled = [(title, _DEFUSED.sub("", cell)) for title, cell in zip(header.cells, row.cells, strict=False) if cell]
        self._common = {what: cell for title, cell in titled if (what := headings.common(title))}
        self._cells = {title: cell for title, cell in titled if headings.meaning(title) not in (None, NAME, KIND)}
        self._titles: dict[Slot, str] = {}
        self.lacks_life = False

    @cached_property
    def is_a_note(self) -> bool:
        """A section's heading or a remark: a name and no figures, or words alone at the start of the row."""
        if self.row.filled > 1:
            titled = all(title for title, cell in zip(self._header.cells, self.row.cells, strict=False) if cell)
            fits = titled and not any(self.row.cells[len(self._header.cells) :])
            return fits and not self._cells and KIND not in self._common
        [text] = filter(None, self.row.cells)
        if len(re.findall(r"[,;\t|]\s*[0-9]", text)) >= max(1, self._header.filled // 2):
            return False  # a row that is split some other way
        return NAME in self._common or (
            not any(self._header.cells[: self.row.cells.index(text)]) and not text.isdigit()
        )

    def pass_over(self, titles: Sequence[str]) -> None:
        self._cells = {title: cell for title, cell in self._cells.items() if title not in titles}

    def fault(self, where: Slot | str, problem: object) -> Refusal:
        if isinstance(where, Slot):
            title = self._titles.get(where, where.option)
        else:
            title = next((title for title in self._header.cells if headings.common(title) == where), where)
        return self._table.fault(self.row, title, problem)

    @cached_property
    def kind(self) -> type[Sheet] | None:
        if KIND in self._common:
            return SHEET_KINDS.get(heading(self._common[KIND]))
        by_cells, by_titles = headings.likeliest(self._cells), headings.likeliest(self._header.cells)
        if (
            by_titles
            and all(heading(title) in slots(by_titles) for title in self._cells)
            and not self._mixed(by_titles)
        ):
            return by_titles
        return by_cells or by_titles

    def _mixed(self, kind: type[Sheet]) -> bool:
        """Whether the table has headings that betray some other kind as well."""
        return bool(headings.likeliest([title for title in self._header.cells if heading(title) not in slots(kind)]))

    def _check_shape(self) -> None:
        titles, cells = self._header.cells, self.row.cells
        if missing := next((title for title in titles[len(cells) :] if headings.meaning(title)), None):
            raise self.fault(
                missing, "the row ends before this column. Give it a cell for each heading, even if empty."
            )
        for index, cell in enumerate(cells):
            numbering = index == 0 and cell.isdigit()
            if cell and not numbering and (index >= len(titles) or not titles[index]):
                raise self.fault(str(index + 1), f"{quote(cell)} is under no heading. Is a comma out of place?")

    def _unknown_kind(self) -> Refusal:
        kinds = listing(SHEET_KINDS, "or")
        if KIND in self._common:
            return self.fault(KIND, f"{quote(self._common[KIND])} is not {kinds}.")
        signs = (f"a {kind.noun} has {telltales(kind)[0]}" for kind in SHEET_KINDS.values() if kind.telltale_columns)
        advice = f"{listing(signs)}. Give one of those, or a Kind: {kinds}."
        return self.fault("Kind", f"I can't tell what kind of sheet this is: {advice}")

    def sheet(self, dice: Dice, notes: list[str]) -> Sheet:
        self._check_shape()
        try:
            name = clean_name(self._common.get(NAME, ""))
        except Refusal as refusal:
            raise self.fault(NAME, refusal) from None
        if heading(name) in _SUMMARY_ROWS and KIND not in self._common:
            raise self.fault(NAME, f"{quote(name)} looks like a sum of the rows. Delete it, or give it a Kind.")
        if (kind := self.kind) is None:
            raise self._unknown_kind()
        values: dict[int, dict[str, object]] = {1: {}}
        texts = self._texts(kind, notes)
        spells = {slot: texts.pop(slot) for slot in sorted(slot for slot in texts if slot.option == SPELL)}
        for slot, text in texts.items():
            try:
                values.setdefault(slot.weapon, {})[slot.option] = kind.columns[slot.option].read(text)
            except Refusal as refusal:
                raise self.fault(slot, refusal) from None
        for option in kind.required:
            if option not in values[1]:
                raise self.fault(kind.columns[option].title, "a sheet needs this, and it is missing.")
        number, watched = 1, RecordedDice(dice)
        try:
            sheet = kind.create(name, values.pop(1), watched)
            for number in sorted(values):
                sheet = _with_another_weapon(sheet, values[number], notes)
        except Refusal as refusal:
            if isinstance(refusal, Incomplete) and refusal.what == "sheet":
                raise self.fault(refusal.missing[0], "a sheet needs this, and it is missing.") from None
            raise self.fault(Slot("weapon", number), refusal) from None
        self.lacks_life = bool(watched.recorded)
        for slot, text in spells.items():
            try:
                if not means_nothing(text):
                    sheet = _with_new_spell(sheet, text)
            except Refusal as refusal:
                raise self.fault(slot, refusal) from None
        _note_slips(sheet, notes)
        return sheet

    def _texts(self, kind: type[Sheet], notes: list[str]) -> dict[Slot, str]:
        texts: dict[Slot, str] = {}
        for title, text in self._cells.items():
            slot = slots(kind).get(heading(title))
            if not text.strip("-–— "):
                continue
            if slot is None:
                raise self.fault(title, "this kind of sheet has no such value. Leave the cell empty.")
            column = kind.columns.get(slot.option)
            if slot in texts:
                raise self.fault(title, f"another column already gives {column.title if column else 'it'}. Keep one.")
            reader = column and column.read
            percent = self._table.from_workbook and isinstance(reader, Whole) and reader.percent
            texts[slot], self._titles[slot] = self._as_percent(title, text, notes) if percent else text, title
        for option in {slot.option for slot in texts if slot.piece is not None}:
            if Slot(option) in texts:
                raise self.fault(Slot(option), "it is also given in pieces, in other columns. Keep one or the other.")
            pieces = [Slot(option, piece=piece) for piece in range(len(kind.columns[option].pieces))]
            self._titles[Slot(option)] = "/".join(self._titles[piece] for piece in pieces if piece in texts)
            texts[Slot(option)] = "/".join(texts.pop(piece, "0") for piece in pieces)
        return texts

    def _as_percent(self, title: str, text: str, notes: list[str]) -> str:
        """A cell that shows 55% holds 0.55, and so one that holds 1 may show 100%."""
        index = self._header.cells.index(title)
        column = [row.cells[index] for row in self._table.rows]
        fraction = re.compile(r"[0-9]\.[0-9]{1,2}")
        if fraction.fullmatch(text) or (text in ("1", "2") and any(map(fraction.fullmatch, column))):
            return str(round(float(text) * 100))
        if text == "1":
            notes.append(f"I read {title} “1” in {self._table.place(self.row)} as 1%. For 100%, type 100.")
        return text


def _note_slips(sheet: Sheet, notes: list[str]) -> None:
    """An export may hold what would now be refused if typed, so a file's doubtful value is kept and pointed out."""
    cells = [(sheet.columns, own) for own in sheet.cells()] + [(spell.columns, spell.cells()) for spell in sheet.spells]
    for columns, texts in cells:
        for option, text in texts.items():
            try:
                if text and option in columns and (slip := columns[option].slip):
                    slip(text)
            except Refusal:
                notes.append(f"I kept {quote(text)} for {sheet.name}, but it may be a slip: see if it is as you meant.")


def _with_new_spell(sheet: Sheet, text: str) -> Sheet:
    spell = read_spell(sheet, text)
    if sheet.spell(spell.name):
        raise Refusal(f"an earlier spell is also called {spell.name}.")
    return collection.with_spell(sheet, spell)


def _with_another_weapon(sheet: Sheet, values: dict[str, object], notes: list[str]) -> Sheet:
    """Where a second weapon of one name would only change the first, it is numbered."""
    armed = sheet.with_weapon(values)
    if len(armed.weapons) > len(sheet.weapons):
        return armed
    index = sheet.weapon_index(str(values["weapon"])) or 0
    old = sheet.weapons[index]
    name = numbered_weapon(sheet, old.name, notes)
    aside = sheet.putting_weapon(index, old.but(name=name)).with_weapon(values)
    return sheet.putting_weapon(None, aside.weapons[-1].but(name=name))


def numbered_weapon(sheet: Sheet, name: str, notes: list[str]) -> str:
    """What to call a second weapon of this name."""
    names = (f"{name[: limits.NAME - 3]} {number}" for number in range(2, limits.WEAPONS + 2))
    free = next(free for free in names if sheet.weapon_index(free) is None)
    notes.append(f"{sheet.name} has two weapons called {quote(name)}, so the second is {quote(free)}.")
    return free
