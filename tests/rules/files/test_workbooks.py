"""How much of a workbook is read, and what in it is passed over."""

import io
import zipfile

import pytest

from rules import limits
from rules.files import workbooks
from rules.refusal import Refusal
from tests.support.workbooks import ods, xlsx, zipped

TWO_BY_THREE = [[1, 2, 3], [4, 5, 6]]
UNADDRESSED = b"<c><v>1</v></c>"


def read(data):
    notes = []
    return [row.cells for rows in workbooks.read_workbook(data, notes).values() for row in rows], notes


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def limit(monkeypatch, rows, columns):
    monkeypatch.setattr(workbooks, "MOST_ROWS", rows)
    monkeypatch.setattr(workbooks, "MOST_COLUMNS", columns)


@pytest.mark.parametrize(
    ("data", "rows", "columns"),
    [
        (xlsx(A=TWO_BY_THREE), 2, 3),
        (ods(TWO_BY_THREE), 2, 3),
        (xlsx(A=[[UNADDRESSED] * 3] * 2), 2, 3),
        (xlsx(A=[[], [b'<c r="AB2"><v>1</v></c>']]), 2, 28),
    ],
    ids=["xlsx", "ods", "cells with no address", "a column of two letters"],
)
def test_the_last_row_and_column_are_read_and_no_more(monkeypatch, data, rows, columns):
    limit(monkeypatch, rows, columns)
    assert len(read(data)[0][-1]) == columns
    for smaller in ((rows - 1, 99), (99, columns - 1)):
        limit(monkeypatch, *smaller)
        with pytest.raises(Refusal, match="past what I read"):
            read(data)


def test_all_its_worksheets_together_hold_no_more_cells_than_one_may(monkeypatch):
    limit(monkeypatch, 2, 3)
    with pytest.raises(Refusal, match="more text than I read"):
        read(xlsx(A=TWO_BY_THREE, B=[[7]]))


def test_every_cell_is_counted_as_if_it_held_the_longest_shared_text(monkeypatch):
    data = zipped(parts_of(xlsx(A=TWO_BY_THREE)) | {"xl/sharedStrings.xml": "<sst><si><t>Wight</t></si></sst>"})
    monkeypatch.setattr(workbooks, "_MOST_CHARACTERS", 6 * 5)
    assert read(data)[0]
    monkeypatch.setattr(workbooks, "_MOST_CHARACTERS", 6 * 5 - 1)
    with pytest.raises(Refusal, match="more text than I read"):
        read(data)


def test_it_may_unpack_to_the_most(monkeypatch):
    data = xlsx(A=[[1]])
    monkeypatch.setattr(limits, "UNPACKED_BYTES", sum(map(len, parts_of(data).values())))
    assert read(data) == ([["1"]], [])


def test_a_drawing_need_not_be_well_formed():
    assert read(zipped(parts_of(xlsx(A=[[1]])) | {"xl/drawings/note.vml": "<xml><br></xml>"})) == ([["1"]], [])


@pytest.mark.parametrize("cells", ["D1:D2", "A3:A4"])
def test_empty_cells_merged_beside_or_below_the_table_change_nothing(cells):
    data = xlsx(f'<mergeCells><mergeCell ref="{cells}"/></mergeCells>', A=TWO_BY_THREE)
    assert read(data)[0] == [["1", "2", "3"], ["4", "5", "6"]]


def test_a_formula_whose_result_is_an_empty_text_was_worked_out():
    assert not read(xlsx(A=[[1, b'<c r="B1" t="str"><f>""</f><v></v></c>']]))[1]
