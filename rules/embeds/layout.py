"""Fitting text within Discord's limits."""

from collections.abc import Iterable

from discord import Embed

from rules.wording.text import (
    BLUE,
)

PAGE = 3_600  # of an embed's 4,096, leaving room for a closing note
CONTENT = 1_900
TITLE = 256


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
    cut = block.rfind(" ", 1, most // 2 - 1) + 1 or most // 2 - 1
    return [block[:cut], *_pieces(block[cut:], most)]


def paged(title: str, blocks: Iterable[str], colour: int = BLUE, footer: str = "") -> list[Embed]:
    texts = paginate(blocks)
    pages = [Embed(title=title, description=text or None, colour=colour) for text in texts]
    for index, page in enumerate(pages, 1):
        if notes := [note for note in (f"Page {index} of {len(pages)}" if len(pages) > 1 else "", footer) if note]:
            page.set_footer(text=" · ".join(notes))
    return pages
