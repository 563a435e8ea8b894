"""A form's boxes, by names that are free of their stray spaces and capitals."""

import re

from rules import limits
from rules.model.transcript import FormFields
from rules.parsing.names import looks_blank, without_controls
from rules.refusal import quote

_LINE, _MOST_LINES = 200, 1_500
_DASHES = str.maketrans("−–—’", "---'")


class Boxes:
    def __init__(self, fields: FormFields) -> None:
        self.in_order = [("".join(name.lower().split()), text) for name, text in fields if text.strip(" -\t\r\n")]
        self._first = dict(reversed(self.in_order))

    def __contains__(self, name: str) -> bool:
        return name in self._first

    def text(self, *names: str) -> str:
        """That of the first of these which is filled in, as one line."""
        return one_line(next((self._first[name] for name in names if name in self._first), ""))

    def lines(self, pattern: str) -> list[str]:
        """Those of every box whose name matches."""
        texts = [text for name, text in self.in_order if re.fullmatch(pattern, name)]
        return [one_line(line) for line in "\n".join(texts).splitlines()[:_MOST_LINES] if line.strip()]


def one_line(text: str) -> str:
    return " ".join(without_controls(text.strip()[:_LINE]).translate(_DASHES).split())


def as_name(text: str) -> str | None:
    name = text[: limits.NAME].strip()
    return None if looks_blank(name) else name


def leading_number(text: str, least: int, most: int) -> int | None:
    """From '16', '+ 2' or '16 (18 with a shield)', but not from '1d8', '1.5' or '12+2'."""
    found = re.match(r"\(?([-+]?) ?([0-9]{1,5})(?![0-9]|[dD.,][0-9]| ?[-+*] ?\w)", text)
    number = int(found[1] + found[2]) if found else None
    return number if number is not None and least <= number <= most else None


def fault(what: str, text: str) -> str:
    """How a note opens on a box that gave no figure."""
    return f"I can't read {quote(text, 30)} as {what}" if text else f"The sheet gives no {what}"
