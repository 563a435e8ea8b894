"""Discord's limits, and keeping users' text as text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from discord import Embed

from rules.dice import Part

PAGE = 3_600  # of an embed's 4,096, leaving room for a closing note
CONTENT = 1_900
TITLE = 256

RED, GREEN, BLUE, AMBER, GREY, PURPLE = 0xD9453D, 0x3BA55D, 0x4F8FE6, 0xE6A23C, 0x8A9099, 0x9B6BDF

_MARKUP = re.compile(r"[\\*_~`|<\[\]@]|:(?=//|\w+:)|^[#>+-]")


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """Markdown, mentions and links in it show as typed."""
    return _MARKUP.sub(r"\\\g<0>", text)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def mention(user: int) -> str:
    return f"<@{user}>"


def timestamp(moment: float, style: str = "R") -> str:
    return f"<t:{round(moment)}:{style}>"


def working(parts: Sequence[Part]) -> str:
    """8 (d10) + 3 (DB) − 4 (slashing armour)"""
    terms = [
        (f"{'−' if value < 0 else '+'} {abs(value)}" if index else number(value))
        + (f" ({plain(label)})" if label else "")
        for index, (label, value) in enumerate(parts)
    ]
    return " ".join(terms) or "0"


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
        notes = [f"Page {index} of {len(pages)}"] * (len(pages) > 1) + [footer] * bool(footer)
        if notes:
            page.set_footer(text=" · ".join(notes))
    return pages
