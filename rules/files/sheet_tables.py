"""Sheets from the tables of a spreadsheet, with one row a sheet."""

from collections.abc import Sequence
from itertools import combinations, product

from rules import limits
from rules.dice import Dice
from rules.files import headings
from rules.files.headings import NAME, Slot, slots
from rules.files.reading import Row, heading
from rules.files.sheet_rows import SheetRow, telltales
from rules.files.tables import Table, Vocabulary, note_passed_over
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.refusal import Refusal, listing, quote

WORDS = Vocabulary(headings.meaning, NAME)
_PASSED_OVER = "Notes: "  # in front of a heading, so that it means nothing to us


def require_room(count: int) -> None:
    if count > limits.SHEETS:
        raise Refusal(f"That file has {count:,} sheets, and you can keep at most {limits.SHEETS}.")


def sheets_in(tables: Sequence[Table], dice: Dice, notes: list[str]) -> tuple[list[Sheet], list[str]]:
    """The sheets, and the headings that were passed over. `notes` gains all else that their owner should know."""
    if not any(table.header for table in tables):
        examples = "; or ".join(
            ", ".join(["Name", *telltales(kind)]) for kind in SHEET_KINDS.values() if telltales(kind)
        )
        raise Refusal(
            f"I found no row of headings in that file. It needs one such as {examples}. "
            "/character export format:csv makes a file to start from."
        )
    tables = list(map(_in_our_terms, tables))
    by_table = [(table, _lines(table)) for table in tables]
    lines = [line for _, own in by_table for line in own if not line.is_a_note]
    require_room(len(lines))
    passed, ignored = [], []
    for table, own in by_table:
        if table.header is None:
            passed += _loose(table, tables, notes)
        else:
            passed += [(table, line.row) for line in own if line.is_a_note]
            ignored += _check_headings(table, table.header, [line for line in own if not line.is_a_note])
    note_passed_over(passed, notes)
    sheets: dict[str, Sheet] = {}
    for line in lines:
        sheet = line.sheet(dice, notes)
        if sheets.setdefault(key(sheet.name), sheet) is not sheet:
            raise line.fault(NAME, f"an earlier row is also called {sheet.name}.")
    if rolled := [f"{s.name} {s.life}" for line, s in zip(lines, sheets.values(), strict=True) if line.lacks_life]:
        notes.append(f"No life was given for these, so I rolled it: {listing(rolled, most=10)}.")
    return list(sheets.values()), list(dict.fromkeys(ignored))


def _in_our_terms(table: Table) -> Table:
    """With each column that its kind of sheet knows by another heading, or in other words, made over."""
    kind = table.header and headings.likeliest(table.header.cells)
    if not (table.header and kind):
        return table
    titles = list(table.header.cells)
    rows = [row._replace(cells=list(row.cells)) for row in table.rows if row.cells != titles]
    for (index, title), (option, column) in product(enumerate(table.header.cells), kind.columns.items()):
        filled = [row for row in rows if index < len(row.cells) and row.filled > 1]
        cells = column.adopts and column.adopts(heading(title), [row.cells[index] for row in filled])
        if cells is None or not filled:
            continue
        given = [slots(kind).get(heading(other)) == Slot(option) for other in titles]
        if not cells or (any(given) and not given[index]):
            titles[index] = f"{_PASSED_OVER}{title}"
            continue
        titles[index] = title if given[index] else column.title
        for row, cell in zip(filled, cells, strict=True):
            row.cells[index] = cell
    return table._replace(header=table.header._replace(cells=titles), rows=rows)


def _lines(table: Table) -> list[SheetRow]:
    header = table.header
    return [SheetRow(table, header, row) for row in table.rows if row.cells != header.cells] if header else []


def _loose(table: Table, tables: Sequence[Table], notes: list[str]) -> list[tuple[Table, Row]]:
    """Rows that are under no headings."""
    headers = [other.header for other in tables if other.header and other.page == table.page]
    if not headers:
        notes.append(f"I passed over the worksheet {quote(table.page)}, which has no row of headings.")
        return []
    for row in table.rows:
        if row.filled >= max(2, min(headers[0].filled, headers[0].filled // 2 + 2)) and any(
            map(str.isdigit, row.cells)
        ):
            raise table.fault(row, "1", "this looks like a sheet, but it is above the headings. Move it below them.")
    return [(table, row) for row in table.rows]


def _are_own_titles(first: str, second: str) -> bool:
    """Each is what some game calls a column, so a table of several games may have both."""
    own_titles = {heading(column.title) for kind in SHEET_KINDS.values() for column in kind.columns.values()}
    return len({heading(first), heading(second)} & own_titles) == 2


def _check_headings(table: Table, header: Row, lines: Sequence[SheetRow]) -> list[str]:
    """Those that mean nothing in the games that this table is for."""
    games = {line.kind.system for line in lines if line.kind}
    kinds = [kind for kind in SHEET_KINDS.values() if kind.system in games or not games]
    meanings, ignored = [], []
    for title in filter(None, header.cells):
        means = [headings.common(title) or slots(kind).get(heading(title)) for kind in kinds]
        if any(means):
            meanings.append((title, means))
        elif lines and (close := headings.near(title, kinds)):
            raise table.fault(header, quote(title), f"if that means {close}, call it so. If not, call it Notes.")
        else:
            ignored.append(title)
    for (first, means), (second, also) in combinations(meanings, 2):
        if means == also and not (len(games) > 1 and _are_own_titles(first, second)):
            raise table.fault(header, quote(second), f"it means the same as {quote(first)}. Keep one.")
    if NAME not in map(headings.common, header.cells):
        raise table.fault(header, "Name", "there is no such heading. Add it.")
    for line in lines:
        line.pass_over(ignored)
    return [title.removeprefix(_PASSED_OVER) for title in ignored]
