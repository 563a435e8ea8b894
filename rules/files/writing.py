"""Our own JSON files, kept small enough to be uploaded again."""

from collections.abc import Callable
from typing import Any

import orjson

from rules import limits
from rules.files.codec import SHEET
from rules.model.sheet import Sheet


def as_json(whole: dict[str, Any], briefer: Callable[[], dict[str, Any]]) -> bytes:
    """Indented if that fits, else on one line, else as `briefer` has it."""
    for option in (orjson.OPT_INDENT_2, None):
        if len(file := orjson.dumps(whole, option=option)) <= limits.UPLOAD_BYTES:
            return file
    return orjson.dumps(briefer())


def without_defaults(sheet: Sheet) -> dict[str, Any]:
    return {"kind": sheet.kind, **SHEET.adapter.dump_python(sheet, mode="json", exclude_defaults=True)}
