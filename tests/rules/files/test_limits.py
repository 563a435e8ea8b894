"""Each stated limit of a file can be reached, and cannot be passed."""

import pytest
from PIL import Image

from rules import limits
from rules.files import pdf_forms, pictures, reading
from rules.files.markdown import read_markdown
from rules.files.sheet_tables import require_room
from rules.files.writing import as_json
from rules.refusal import Refusal
from tests.support.pdfs import pdf
from tests.support.pictures import saved


def rows(text):
    return reading.read_rows(text, lambda row: row.filled)


def bars(text):
    return read_markdown(f"-|-\n{text}", lambda row: row.filled, [])


@pytest.mark.parametrize(
    ("read", "most"),
    [
        (reading.check_size, 1_000_000),
        (pdf_forms.check_pdf_size, 10 * 2**20),
        (pictures.check_picture_size, 10 * 2**20),
        (lambda count: pdf_forms.read_fields(pdf({"AC": "9"}, *[{}] * (count - 1))), 30),
        (lambda count: pictures.shrink(saved(Image.new("1", (count, 1))), pictures.Frame(4, 4, stretch=True)), 65_535),
        (require_room, 200),
        (lambda count: rows("x\n" * count), 2_000),
        (lambda count: rows("a,b\n" + ",".join("x" * count)), 200),
        (lambda count: bars("|".join("x" * count)), 200),
        (lambda count: bars("\n" * (count - 2)), 4_000),
    ],
    ids=["upload", "PDF", "picture", "pages", "side", "sheets", "rows", "columns", "columns of bars", "lines of bars"],
)
def test_the_most_is_taken_and_one_more_is_not(read, most):
    read(most)
    with pytest.raises(Refusal):
        read(most + 1)


@pytest.mark.parametrize(
    ("format_", "options", "limit"),
    [
        ("PNG", {}, "PICTURE_PIXELS"),
        ("WEBP", {}, "WEBP_PIXELS"),
        ("JPEG", {}, "JPEG_PIXELS"),
        ("JPEG", {"progressive": True}, "PICTURE_PIXELS"),
    ],
)
def test_each_kind_of_picture_has_its_own_most_pixels(monkeypatch, format_, options, limit):
    upload, frame = saved(Image.new("RGB", (10, 10)), format_, **options), pictures.Frame(4, 4)
    monkeypatch.setattr(limits, limit, 100)
    assert pictures.shrink(upload, frame)
    monkeypatch.setattr(limits, limit, 99)
    with pytest.raises(Refusal, match="million pixels"):
        pictures.shrink(upload, frame)


@pytest.mark.parametrize(("most", "file"), [(12, b'{\n  "a": 1\n}'), (7, b'{"a":1}'), (6, b"{}")])
def test_a_file_is_written_in_the_fullest_way_that_fits(monkeypatch, most, file):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", most)
    assert as_json({"a": 1}, dict) == file


@pytest.mark.parametrize(
    ("data", "quick"),
    [
        (b"x" * 8_000, True),
        (b"x" * 8_001, False),
        (b'{"format"' + b" " * 9_000, True),
        (b"PK", False),
        (b"\xe9", False),
    ],
    ids=range(5),
)
def test_only_small_plain_text_is_quick_to_read(data, quick):
    assert reading.is_quick_to_read(data) == quick


@pytest.mark.parametrize(("limit", "most"), [("_MOST_FIELDS", 2), ("_MOST_CHARACTERS", 7)])
def test_a_form_is_read_whole_or_refused(monkeypatch, limit, most):
    upload = pdf({"AC": "9", "HP": "20"})
    monkeypatch.setattr(pdf_forms, limit, most)
    assert pdf_forms.read_fields(upload) == [("AC", "9"), ("HP", "20")]
    monkeypatch.setattr(pdf_forms, limit, most - 1)
    with pytest.raises(Refusal, match="far more than one character"):
        pdf_forms.read_fields(upload)
