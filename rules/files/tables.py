"""The tables in an upload, whatever holds them and however they are laid out."""

from collections.abc import Callable, Hashable, Iterator
from itertools import pairwise, takewhile, zip_longest
from typing import NamedTuple

from rules.files.markdown import read_markdown
from rules.files.reading import Row, check_size, read_rows, read_text
from rules.files.workbooks import is_workbook, read_workbook
from rules.refusal import Refusal, listing, quote
from rules.wording.text import sentence

HEADINGS_WITHIN = 30  # rows of the top


class Vocabulary(NamedTuple):
    meaning: Callable[[str], Hashable | None]  # of a cell, if it is a heading
    anchor: str  # the meaning of the heading that every table has once

    def known(self, cells: list[str]) -> int:
        return len({self.meaning(cell) for cell in cells if cell} - {None})


class Table(NamedTuple):
    """One laid sideways has been turned, so each of its rows here is a column of the file."""

    header: Row | None
    rows: list[Row]
    page: str = ""  # the worksheet, if there are several
    sideways: bool = False
    from_workbook: bool = False  # where 55% is kept as 0.55

    def place(self, row: Row) -> str:
        where = f"{'column' if self.sideways else 'row'} {row.number}"
        return f"worksheet {quote(self.page, 31)}, {where}" if self.page else where

    def fault(self, row: Row, heading: str, problem: object) -> Refusal:
        where = f"{self.place(row)}, {'row' if self.sideways else 'column'} {heading}"
        return Refusal(f"{sentence(where)}: {problem} Nothing was imported.")


def read_tables(data: bytes, words: Vocabulary, score: Callable[[Row], int], notes: list[str]) -> list[Table]:
    """In the file's order. Rows that are under no headings come as a table with no header."""
    check_size(len(data))
    if is_workbook(data):
        pages = {name: rows for name, rows in read_workbook(data, notes).items() if rows}
        return [
            table._replace(page=name if len(pages) > 1 else "", from_workbook=True)
            for name, rows in pages.items()
            for table in _tables(rows, words)
        ]
    return text_tables(read_text(data, notes), words, score, notes)


def text_tables(text: str, words: Vocabulary, score: Callable[[Row], int], notes: list[str]) -> list[Table]:
    blocks = read_markdown(text, score, notes)
    return [table for rows in blocks or [read_rows(text, score)] for table in _tables(rows, words)]


def note_passed_over(rows: list[tuple[Table, Row]], notes: list[str]) -> None:
    if rows:
        named = (f"{quote(', '.join(filter(None, row.cells)), 30)} ({table.place(row)})" for table, row in rows)
        notes.append(f"I passed over these as titles or notes: {listing(named, most=6)}.")


def _lead(row: Row) -> str:
    return next(filter(None, row.cells))


def _has_numbers(cells: list[str]) -> bool:
    return any(cell.lstrip("+-")[:1].isdigit() for cell in cells)


def _tables(rows: list[Row], words: Vocabulary) -> Iterator[Table]:
    starts: dict[int, bool] = {}  # by index: whether it is sideways
    for index in range(len(rows)):
        sideways = _lie(rows, index, words, first=not starts)
        if sideways is None:
            continue
        start = index
        while sideways and not starts and start and words.meaning(_lead(rows[start - 1])):
            start -= 1  # the anchor need not be the top row
        starts[start] = sideways
    if not starts:  # whoever asked can say which heading it lacks
        header = max(rows[:HEADINGS_WITHIN], key=lambda row: words.known(row.cells), default=None)
        if header and words.known(header.cells) >= 2 and not _has_numbers(header.cells):
            starts[rows.index(header)] = False
    if above := rows[: min(starts, default=len(rows))]:
        yield Table(None, above)
    for start, end in pairwise([*starts, len(rows)]):
        if starts[start]:
            yield from _turned(rows[start:end], words)
        else:
            yield from _side_by_side(rows[start:end], words)


def _lie(rows: list[Row], index: int, words: Vocabulary, first: bool) -> bool | None:
    """Whether the table that starts at this row is sideways, or None if none does.

    A fighter can be called Fighter, and the next Horse, so within a table it takes more to start another.
    """
    row = rows[index]
    if row.filled < 2 or words.anchor not in map(words.meaning, row.cells):
        return None
    if _headings_run_down(rows, index, words, first):
        return True
    return False if _headings_run_across(rows, index, words, first) else None


def _headings_run_down(rows: list[Row], index: int, words: Vocabulary, first: bool) -> bool:
    row = rows[index]
    if words.meaning(_lead(row)) != words.anchor or not (first or _lead(row).casefold().strip(":") == words.anchor):
        return False
    near = rows[max(index - 1, 0) if first else index : index + HEADINGS_WITHIN]
    below = takewhile(lambda other: other.number <= row.number or not _is_header(other, words), near)
    down, across = words.known([_lead(other) for other in below]), words.known(row.cells)
    return down > max(across, 1) or (down == across == 2 and not _is_header(row, words))


def _headings_run_across(rows: list[Row], index: int, words: Vocabulary, first: bool) -> bool:
    row = rows[index]
    across = words.known(row.cells)
    if across < 2:
        return False
    if first:
        return across > 2 or not _has_numbers(row.cells)
    apart = row.number > rows[index - 1].number + 1 or rows[index - 1].filled == 1
    plainly = _is_header(row, words) and (across > 2 or words.anchor in map(str.casefold, row.cells))
    return not _has_numbers(row.cells) and (apart or plainly)


def _is_header(row: Row, words: Vocabulary) -> bool:
    meanings = [words.meaning(cell) for cell in row.cells if cell]
    return words.anchor in meanings and words.known(row.cells) >= 2 and meanings.count(None) * 2 < len(meanings)


def _turned(rows: list[Row], words: Vocabulary) -> Iterator[Table]:
    notes = [row for row in rows if row.filled == 1 and not words.meaning(_lead(row))]
    columns = zip_longest(*(row.cells for row in rows if row not in notes), fillvalue="")
    header, *body = (Row(number, list(cells)) for number, cells in enumerate(columns, 1) if any(cells))
    yield Table(header, body, sideways=True)
    if notes:
        yield Table(None, notes)


def _side_by_side(rows: list[Row], words: Vocabulary) -> Iterator[Table]:
    """A table starts again where the anchor is repeated after a gap. Each keeps its cells' places."""
    cells = rows[0].cells
    anchors = [index for index, cell in enumerate(cells) if words.meaning(cell) == words.anchor]
    gaps = (max((n for n in range(left, right) if not cells[n]), default=0) for left, right in pairwise(anchors))
    starts = [0, *filter(None, gaps)]
    for left, right in zip(starts, [*starts[1:], None], strict=True):
        header, *body = (Row(row.number, [""] * left + row.cells[left:right]) for row in rows)
        yield Table(header, [row for row in body if row.filled])
