"""The worksheets of an .xlsx or .ods file, as rows of text."""

import datetime
import io
import re
import zipfile
import zlib
from functools import reduce
from typing import Any
from xml.parsers import expat

from rules import limits
from rules.files.reading import MOST_COLUMNS, MOST_ROWS, Row
from rules.refusal import Refusal, listing, quote

_DAMAGED = "I can't open that as an .xlsx or .ods spreadsheet. Save it again as one, or as CSV (UTF-8)."
_MOST_CHARACTERS = 100_000_000  # if every cell held the longest text, as a tiny file can say that they do
_TOO_FAR = f"That spreadsheet is past what I read: {MOST_ROWS:,} rows of {MOST_COLUMNS} columns. Trim it."


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, notes: list[str]) -> dict[str, list[Row]]:
    """By name. `notes` gains whatever was passed over."""
    import python_calamine as calamine

    if unworked := _survey(data).unworked:
        notes.append(
            f"I read as empty an error, or a formula that was saved with no result, in {listing(unworked, most=5)}."
        )
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        pages = [page for page in book.sheets_metadata if page.typ == calamine.SheetTypeEnum.WorkSheet]
        shown = [page.name for page in pages if page.visible == calamine.SheetVisibleEnum.Visible]
        if hidden := [quote(page.name) for page in pages if page.name not in shown]:
            notes.append(f"I passed over these hidden worksheets: {listing(hidden, most=5)}.")
        return {name: _rows(book.get_sheet_by_name(name)) for name in shown}
    except calamine.CalamineError:
        raise Refusal(_DAMAGED) from None


def _rows(page: Any) -> list[Row]:
    grid = [[_text(value) for value in values] for values in page.to_python(skip_empty_area=False)]
    for (top, left), (bottom, right) in page.merged_cell_ranges or ():
        if left == right and top < len(grid) and left < len(grid[top]):  # merged downwards, it holds for each row
            for cells in grid[top + 1 : bottom + 1]:
                cells[left] = grid[top][left] if any(cells) else ""
    return [Row(number, cells) for number, cells in enumerate(grid, 1) if any(cells)]


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.12g}"
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value).strip()


class _Survey:
    """How much the reader would build, found before it does: it fills the whole area up to the furthest cell."""

    def __init__(self) -> None:
        self.unworked: list[str] = []
        self._rows = self._columns = range(0)  # that the present cell covers, since an .ods file repeats them
        self._cell: dict[str, str] = {}
        self._within = ""
        self._formula = False
        self._length = self._longest = self._filled = self._height = self._width = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        given = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        self._within = tag.rpartition(":")[2]
        match self._within:
            case "sheetData" | "table":
                self._rows = range(0)
            case "row" | "table-row":
                first = int(given["r"]) - 1 if "r" in given else self._rows.stop
                self._rows, self._columns = range(first, first + int(given.get("number-rows-repeated", 1))), range(0)
            case "c" | "table-cell" | "covered-table-cell":
                first = self._columns.stop
                if address := re.fullmatch(r"([A-Z]{1,9})([0-9]+)", given.get("r", "").upper()):
                    first = reduce(lambda sum_, letter: sum_ * 26 + ord(letter) - 64, address[1], 0) - 1
                    self._rows = range(int(address[2]) - 1, int(address[2]))
                self._columns = range(first, first + int(given.get("number-columns-repeated", 1)))
                self._cell, self._formula = given, False
                self._length = sum(len(value) for name, value in given.items() if name.endswith("value"))
            case "f":
                self._formula = True
            case "s":
                self._length += int(given.get("c", 1))  # a run of spaces
            case "si":
                self._length = 0

    def text(self, text: str) -> None:
        if self._within in ("t", "p", "span") or (self._within != "f" and text.strip()):
            self._length += len(text)

    def end(self, tag: str) -> None:
        name, self._within = tag.rpartition(":")[2], ""
        if name in ("c", "table-cell", "covered-table-cell"):
            unworked = self._formula and not self._length and self._cell.get("t") != "str"
            if unworked or self._cell.get("t") == "e":
                self.unworked.append(self._cell.get("r", "a cell")[:12])
            if self._cell.keys() & {"t", "value-type"}:  # even an empty text stretches the area
                self._height, self._width = max(self._height, self._rows.stop), max(self._width, self._columns.stop)
                if self._height * self._width > MOST_ROWS * MOST_COLUMNS:
                    raise Refusal(_TOO_FAR)
            if self._length:
                self._filled += len(self._rows) * len(self._columns)
                if self._rows.stop > MOST_ROWS or self._columns.stop > MOST_COLUMNS:
                    raise Refusal(_TOO_FAR)
        elif name != "si":
            return
        self._longest = max(self._longest, self._length)
        if self._longest * self._filled > _MOST_CHARACTERS or self._filled > MOST_ROWS * MOST_COLUMNS:
            raise Refusal("That spreadsheet holds more text than I read. Copy the table into a new one.")


def _survey(data: bytes) -> _Survey:
    survey = _Survey()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
                raise Refusal(_DAMAGED)
            if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
                most = limits.UNPACKED_BYTES // 1_000_000
                raise Refusal(f"That spreadsheet unpacks to more than {most} MB. Copy the table into a new one.")
            for part in archive.infolist():
                with archive.open(part) as file:
                    unpacked = file.read(part.file_size + 1)  # fails if the part is larger than it claims
                if re.match(rb"\s*(\xef\xbb\xbf)?<", unpacked) and not part.filename.endswith((".vml", ".svg")):
                    parser = expat.ParserCreate()
                    parser.StartElementHandler, parser.EndElementHandler = survey.start, survey.end
                    parser.CharacterDataHandler = survey.text
                    parser.Parse(unpacked, True)
    except (
        zipfile.BadZipFile,
        zlib.error,
        expat.ExpatError,
        ValueError,
        OverflowError,
        EOFError,
        OSError,
        RuntimeError,
    ):
        raise Refusal(_DAMAGED) from None
    return survey
