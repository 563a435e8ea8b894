"""Uploaded bytes to text, rows or JSON, however they were saved."""

import csv
import io
import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.files import foreign
from rules.files.encodings import NOT_TEXT, read_other_encoding
from rules.files.versions import EXPORTS, Format
from rules.model.record import UPLOADED
from rules.refusal import Refusal, quote

T = TypeVar("T")

DEEPEST = 12
_HALF_A_PAIR = re.compile(r"[\ud800-\udfff]")  # JSON can spell one, but it can be neither stored nor sent
_BROKEN_ESCAPE = "That file holds a \\u escape that is only half of a character. Take it out."
_NOT_A_WORD = re.compile(r"[\W_]")
_QUICK_BYTES, _QUICK_JSON_BYTES = 8_000, 100_000  # the second for a file that we wrote
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_FENCED_JSON = re.compile(r"\s*```\w*\s*[{\[]")
MOST_ROWS = 2_000
MOST_COLUMNS = 200


def check_size(size: int) -> None:
    if size > limits.UPLOAD_BYTES:
        raise Refusal(f"That file is {size:,} bytes, and the most that I read is 1 MB. Split it, or trim it.")


def is_quick_to_read(data: bytes) -> bool:
    """Whether it is small, and needs neither unpacking nor its encoding judged."""
    most = _QUICK_JSON_BYTES if re.match(rb'\{\s*"format"', data) else _QUICK_BYTES
    return len(data) <= most and not data.startswith(b"PK") and _is_utf8(data)


def _is_utf8(data: bytes) -> bool:
    """No text has a zero byte, but for UTF-16 and UTF-32."""
    return 0 not in data and data.decode(errors="ignore").encode() == data


def decode(data: bytes) -> str:
    return read_text(data, [])


def read_text(data: bytes, notes: list[str]) -> str:
    """`notes` is told if the encoding had to be judged."""
    check_size(len(data))
    if data.startswith(b"%PDF"):
        raise Refusal(
            "That is a PDF, not a text file. A character's sheet goes to /character import. "
            "For a stat block, copy its text into /character paste."
        )
    if data.startswith((b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise Refusal(NOT_TEXT)
    text = data.decode() if _is_utf8(data) else read_other_encoding(data, notes)
    if "\0" in text:
        raise Refusal(NOT_TEXT)
    text = _COLOUR.sub("", text).replace("\ufeff", "").rstrip("\x1a")
    if _FENCED_JSON.match(text) and text.count("```") == 2 and text.rstrip().endswith("```"):
        text = re.sub(r"```\w*", "", text)
    if not text.strip():
        raise Refusal("That file is empty. Save it again, and upload that.")
    return text


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    def fault(self, column: str, problem: object) -> Refusal:
        return Refusal(f"Row {self.number}, column {column}: {problem} Nothing was imported.")


def heading(text: str) -> str:
    """Headings match whatever their case, spacing and punctuation."""
    return _NOT_A_WORD.sub("", text[:100].casefold())


def read_rows(text: str, score: Callable[[Row], int]) -> list[Row]:
    """The rows that are not empty, split at whichever delimiter gives the row that `score` likes best."""
    text = re.sub(r'\A"?sep=."?[,;\t]*(\r\n?|\n)', "", text, flags=re.IGNORECASE)
    readings = [_split(text, delimiter) for delimiter in ",;\t|"]
    rows, fault = max(readings, key=lambda reading: (max(map(score, reading[0][:30]), default=0), not reading[1]))
    if fault:
        raise Refusal(f"{fault} Nothing was imported.")
    return rows


def _split(text: str, delimiter: str) -> tuple[list[Row], str | None]:
    rows: list[Row] = []
    number = 0
    # Hand-aligned files pad after a closing quote, which a strict reader would reject.
    text = re.sub(rf'" {{1,80}}(?=[{delimiter}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, cells in enumerate(reader, 1):
            if not "".join(cells).strip():
                continue
            if len(rows) >= MOST_ROWS or any(cells[MOST_COLUMNS:]):
                return rows, f"Row {number} is past what I read: {MOST_ROWS:,} rows of {MOST_COLUMNS} columns."
            rows.append(Row(number, [cell.strip() for cell in cells[:MOST_COLUMNS]]))
    except csv.Error:
        return rows, f"Row {number + 1} has a quotation mark that is out of place or never closed, or a huge cell."
    return rows, None


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'(?:\s*//.*\n)?\s*(\{|\[\s*[\[{"\]])', text) or re.search(r'\{\s*"format"\s*:', text[:1_000]))


def read_json(text: str, shape: str, kind: Format[dict[str, Any]] = EXPORTS) -> dict[str, Any]:
    """One of our own files, brought up to the present version, without its format number."""
    foreign.check_json(text)
    foreign.check_markup(text)
    too_deep = f"That file is nested more than {DEEPEST} deep. {shape}"
    try:
        found = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refusal(f"That is not valid JSON: see line {error.lineno}, column {error.colno}. {shape}") from None
    except RecursionError:
        raise Refusal(too_deep) from None
    except ValueError:
        raise Refusal(f"That file holds a number too long to read. {shape}") from None
    if _too_deep(found):
        raise Refusal(too_deep)
    if _HALF_A_PAIR.search(json.dumps(found, ensure_ascii=False)):
        raise Refusal(_BROKEN_ESCAPE)
    version = found.pop("format", None) if isinstance(found, dict) else None
    if not re.fullmatch(r"[1-9][0-9]{0,8}(\.0)?", str(version)):
        raise Refusal(f'That file lacks "format": {kind.version}. {shape}')
    if float(str(version)) > kind.version:
        raise Refusal(f"That file is in format {version}, from a newer Quintain. Ask the bot's owner to upgrade.")
    return kind.upgraded(found, int(float(str(version))))


def _number(text: str) -> int | float:
    """An id written as 12.0 is too long for a float to keep."""
    whole, _, fraction = text.partition(".")
    return int(whole) if fraction and not fraction.strip("0") else float(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            twice = f"That file gives {quote(name)} twice in one place. Keep one of them."
            raise Refusal(_BROKEN_ESCAPE if _HALF_A_PAIR.search(name) else twice)
        found[name] = value
    return found


def _too_deep(value: object) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        containers = (
            held.values() if isinstance(held, dict) else held for held in level if isinstance(held, dict | list)
        )
        level = [item for container in containers for item in container]
    return bool(level)


@cache
def adapter_of(shape: type) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validated(adapter: TypeAdapter[T], data: object, where: str = "") -> T:
    try:
        return adapter.validate_python(data, context=UPLOADED)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        path = [where, *(f"number {part + 1}" if isinstance(part, int) else part[:40] for part in first["loc"])]
        problem = {"unexpected_keyword_argument": "I don't know that key", "missing": "it is missing"}.get(
            first["type"], first["msg"].removeprefix("Value error, ")
        )
        place = " › ".join(filter(None, path)) or "the top"
        raise Refusal(f"At {place}: {problem[:400].rstrip('.')}. Nothing was imported.") from None
