"""Our own JSON files, kept small enough to be uploaded again."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules import limits
from rules.files.codec import SHEET
from rules.model.sheet import Sheet


def as_json(whole: dict[str, Any], briefer: Callable[[], dict[str, Any]]) -> bytes:
    """Indented if that fits, else on one line, else as `briefer` has it."""
    one_line = msgspec.json.encode(whole)
    for file in (msgspec.json.format(one_line), one_line):
        if len(file) <= limits.UPLOAD_BYTES:
            return file
    return msgspec.json.encode(briefer())


def without_defaults(sheet: Sheet) -> dict[str, Any]:
    return {"kind": sheet.kind, **SHEET.adapter.dump_python(sheet, mode="json", exclude_defaults=True)}
