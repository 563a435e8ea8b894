"""Fitting text within Discord's limits."""

import re
from collections.abc import Iterable

from discord import Embed

from rules.wording.text import (
    BLUE,
)

PAGE = 3_600  # of an embed's 4,096, leaving room for a closing note
CONTENT = 1_900
TITLE = 256
_QUOTE, _MARKS = "> ", ("||", "**", "*")
# What a break must not fall inside: an escape, a code such as an emoji's, a mark, or else one character.
_UNIT = re.compile(r"\\.|<[^<>\s]{1,60}>|\|\||\*\*|.")


def length(text: str) -> int:
    """In UTF-16 units, which is never less than Discord counts."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def paginate(blocks: Iterable[str], most: int = PAGE) -> list[str]:
    """Joins blocks with newlines into pages, splitting a block only when it alone is too long."""
    pages: list[list[str]] = [[]]
    used = 0
    for block in blocks:
        for piece in _pieces(block, most):
            size = length(piece) + 1
            if pages[-1] and used + size > most:
                pages.append([])
                used = 0
            pages[-1].append(piece)
            used += size
    return ["\n".join(page).strip() for page in pages]


def _pieces(block: str, most: int) -> list[str]:
    if length(block) < most:
        return [block]
    if "\n" in block:
        return [piece for line in block.split("\n") for piece in _pieces(line, most)]
    pieces = []
    while length(block) >= most:
        head, block = _broken(block, most // 2 - 1)
        pieces.append(head)
    return [*pieces, block] if block else pieces


def _broken(line: str, width: int) -> tuple[str, str]:
    """In two, at a space if there is one. Each part is whole in itself: a quotation or a spoiler goes on in both."""
    quote = _QUOTE if line.startswith(_QUOTE) else ""
    marks: tuple[str, ...] = ()
    breaks: list[tuple[bool, int, tuple[str, ...]]] = []  # whether at a space, where, and the marks open there
    after_text = False
    for unit in _UNIT.finditer(line, len(quote)):
        if unit.start() > width and breaks:
            break
        opens, closes = unit[0] in _MARKS and unit[0] not in marks, unit[0] in marks
        if after_text and not closes:  # so that no span is left empty
            breaks.append((unit[0] == " ", unit.start(), marks))
        marks = (*marks, unit[0]) if opens else tuple(mark for mark in marks if mark != unit[0])
        after_text = not opens and (after_text or not closes)
    _, cut, marks = max(breaks, default=(False, len(line), ()))
    head, tail = line[:cut].rstrip() + "".join(reversed(marks)), line[cut:].lstrip()
    return head, tail and quote + "".join(marks) + tail


def paged(title: str, blocks: Iterable[str], colour: int = BLUE, footer: str = "") -> list[Embed]:
    texts = paginate(blocks)
    pages = [Embed(title=title, description=text or None, colour=colour) for text in texts]
    for index, page in enumerate(pages, 1):
        if notes := [note for note in (f"Page {index} of {len(pages)}" if len(pages) > 1 else "", footer) if note]:
            page.set_footer(text=" · ".join(notes))
    return pages
