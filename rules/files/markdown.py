"""Tables as they come from a chat or a notebook: in a code fence, or drawn with bars."""

import re
from collections.abc import Callable

from rules.files.reading import MOST_COLUMNS, MOST_ROWS, Row, read_rows
from rules.refusal import Refusal, counted, quote

_FENCE = re.compile(r" {0,3}(?:```|~~~)[`~]* ?[\w+-]*\s*")
_WRAPPED = re.compile(r"(\*{1,3}|_{1,3}|`)(.+)\1")


def _is_rule(line: str) -> bool:
    """Such as |---|:-:| under the headings, or +---+---+ round them."""
    return not line.strip("-=|+: \t") and ("|" in line or "+" in line) and ("-" in line or "=" in line)


def read_markdown(text: str, score: Callable[[Row], int], notes: list[str]) -> list[list[Row]] | None:
    """The rows of its bar tables, and of each fence. None if it has neither."""
    lines = re.split(r"\r\n?|\n", text)
    if not any(_FENCE.fullmatch(line) for line in lines) and not any(map(_is_rule, lines[:MOST_ROWS])):
        return None
    if len(lines) > 2 * MOST_ROWS:
        raise Refusal(f"That file is past what I read: {MOST_ROWS:,} rows of {MOST_COLUMNS} columns.")
    fences = [index for index, line in enumerate(lines) if _FENCE.fullmatch(line)]
    blocks = []
    prose: list[str] = []
    for count, (start, end) in enumerate(zip([-1, *fences], [*fences, len(lines)], strict=True)):
        part = lines[start + 1 : end]
        if any(map(_is_rule, part)):
            blocks.append(_bar_rows(part, start + 2, prose))
        elif count % 2:
            blocks.append([row._replace(number=row.number + start + 1) for row in read_rows("\n".join(part), score)])
        else:
            prose += filter(str.strip, part)
    if prose:
        notes.append(f"I passed over {counted(len(prose), 'line')} outside the tables, from {quote(prose[0], 40)}.")
    return blocks


def _bar_rows(lines: list[str], first: int, prose: list[str]) -> list[Row]:
    rows = []
    for number, line in enumerate(map(str.strip, lines), first):
        if not line or _is_rule(line):
            continue
        if "|" not in line:
            prose.append(line)
            continue
        cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
        if len(cells) > MOST_COLUMNS:
            raise Refusal(f"Row {number} is past what I read: {MOST_COLUMNS} columns. Nothing was imported.")
        if line.startswith("|") and not cells[-1]:
            del cells[-1]
        rows.append(Row(number, [_unmarked(cell.strip()) for cell in cells]))
    return [row for row in rows if row.filled]


def _unmarked(cell: str) -> str:
    wrapped = _WRAPPED.fullmatch(cell)
    return re.sub(r"\\([\\|*_`#+.-])", r"\1", wrapped[2] if wrapped else cell)
