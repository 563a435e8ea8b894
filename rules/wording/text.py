"""Small pieces of Markdown, and keeping users' text as text."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.dice import Part
from rules.parsing.prose import EMOJI

RED, GREEN, BLUE, AMBER, GREY, PURPLE = 0xD9453D, 0x3BA55D, 0x4F8FE6, 0xE6A23C, 0x8A9099, 0x9B6BDF

_MARKUP = re.compile(
    rf"(?P<emoji>{EMOJI})"
    r"|[\\*_~`|<\[\]@]|:(?=//|\w+:)"
    r"|(?<=\w)\.(?=[a-zA-Z]{2,6}/\w)"  # Discord makes a link of an invite even with no https://
)
# Up to the character that would make a line a heading, a quotation or an item of a list.
_LINE_OPENING = re.compile(r"^[^\S\n]*(?:(?=[#>+-])|[0-9]+(?=\.(?:\s|$)))", re.MULTILINE)


@lru_cache(maxsize=2048)
def plain(text: str) -> str:
    """Markdown, mentions and links in it show as typed. A server's own emoji shows as itself."""
    escaped = _MARKUP.sub(lambda found: found["emoji"] or f"\\{found[0]}", text)
    return _LINE_OPENING.sub(r"\g<0>\\", escaped)


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def tick(success: bool | None) -> str:
    return {True: " ✓", False: " ✗", None: ""}[success]


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def mention(user: int) -> str:
    return f"<@{user}>"


def channel_link(guild: int, channel: int) -> str:
    return f"https://discord.com/channels/{guild}/{channel}"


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
