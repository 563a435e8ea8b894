"""Text from a PDF, a web page or Homebrewery, as bare lines that remember what their markup said."""

import html
import re
import unicodedata
from typing import NamedTuple

_LONGEST = 8_000
_BREAK = re.compile(r"\r\n?|[\n\v\f\x85\u2028\u2029]|<br ?/?>|</(?:p|div|tr|li|h[1-6])>")
_SPELLINGS = {
    "\t\r \xa0": " ",  # between the words of the reference document's own PDF
    "-\xad\u2010": "-",
    "\xad\n": "-\n",
    "\xad\r": "-\r",
    **dict.fromkeys("\xad\u200b\u2060", ""),
    **dict.fromkeys("\u2010\u2011", "-"),
}
_UNSEEN = re.compile(
    r"<!--.{0,500}?-->|</?[a-zA-Z][^<>]{0,300}>|!\[[^\[\]]{0,200}\]\([^()]{0,500}\)(?:\{[^{}]{0,300}\})?"
)
_LINK = re.compile(r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)")
_WIKI_LINK = re.compile(r"(!?)\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]")
# Obsidian's dice roller shows its `text(…)`, or else leaves the figure to the bracket that follows it.
_ROLLER = re.compile(r"`dice: ?([^`|]{1,60})([^`]{0,100})`(?: \(([-+]\d{1,2})( to hit)?\)|(?=( \(`?\d)))?")
_PROPERTIES = re.compile(r"\A---\r?\n(?:[\w-]+:|tags).*?\n---(?=\s)", re.DOTALL)
_BRACES = re.compile(r"\{\{[\w,:#%.-]*|\}\}")
_FURNITURE = re.compile(
    r"\\(?:page|column)\w*|```[\w-]*|\^[\w-]+|(?:\d+ )?system reference document [\d. ]+"
    r"|not for resale\. permission granted.*|(?:this document )?for personal use only\.?(?: \d+)?",
    re.IGNORECASE,
)
_BOLD_LEAD = re.compile(r"[*_]{2,3}([^*_]{1,120})[*_]{2,3}")


class Line(NamedTuple):
    number: int
    text: str
    lead: str = ""  # the bold words that it opens with
    rank: int = 0  # of a Markdown heading
    outside: bool = False  # a frame or a quotation has closed just before it


def bare_lines(text: str) -> list[Line]:
    """Those that say something."""
    for odd, plain in _SPELLINGS.items():
        text = text.replace(odd, plain)
    text = _PROPERTIES.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines: list[Line] = []
    depth, quoted, fenced, closed = 0, False, False, False
    for number, raw in enumerate(_BREAK.split(text), 1):
        raw = _regular(raw).strip()
        if raw.startswith(">"):
            quoted = True
        elif quoted and not raw:  # a bare line straight after a quotation is still part of it
            quoted, closed = False, True
        if line := _bare(number, raw):
            lines.append(line._replace(outside=closed and not quoted))
            closed = False
        was, depth = depth, max(0, depth + raw.count("{{") - raw.count("}}"))
        closed |= (was > 0 and depth == 0) or (raw == "```" and fenced)
        fenced = raw.startswith("```ad-") or (fenced and raw != "```")
    return lines


def _regular(raw: str) -> str:
    return unicodedata.normalize("NFKC", raw[:_LONGEST]).replace("⁄", "/").replace("⏤", "—")


def _bare(number: int, raw: str) -> Line | None:
    marked = _BRACES.sub(" ", _shown(raw.lstrip("> \t"))).strip()
    rank = len(marked) - len(marked.lstrip("#"))
    marked = re.sub(r"^[-*+•] +(?!\d)", "", marked.lstrip("# "))
    lead = _BOLD_LEAD.match(marked)
    text = _unmarked(marked)
    if not text.strip("-–—=:+ ") or _FURNITURE.fullmatch(text) or _FURNITURE.fullmatch(marked):
        return None
    return Line(number, text, _unmarked(lead[1]) if lead else "", rank)


def _shown(raw: str) -> str:
    """Without pictures, tags, or what links point to."""
    raw = _WIKI_LINK.sub(lambda link: "" if link[1] else link[2], _ROLLER.sub(_rolled, raw))
    return _LINK.sub(r"\1", _UNSEEN.sub(" ", raw))


def _rolled(found: re.Match[str]) -> str:
    dice, options, bonus, to_hit, bracket = found.groups()
    if bonus:
        return bonus + (to_hit or "")
    shown = re.search(r"text\((.*)\)", options)
    return shown[1] if shown else "" if bracket else re.sub(r"^1?d20 ?(?=[-+])", "", dice)


def plain_text(marked: str) -> str:
    """Markdown, on one line and without its markup."""
    return _unmarked(_shown(_regular(marked)))


def _unmarked(text: str) -> str:
    return " ".join(html.unescape(re.sub(r"[*_`]|\\$|\\(?=\W)", "", re.sub(r"::|\|", " ", text))).split())


def joined(first: str, second: str) -> str:
    """Two lines of one paragraph. A word that was broken between them is made whole."""
    if not (first and second):
        return first or second
    if not re.search(r"\w-$", first[-2:]):
        return f"{first} {second}"
    word = first.rpartition(" ")[2]
    compound = not second[0].islower() or re.search(r"\d|^(?:non|half|self)-$", word.lower())
    return first + second if compound else first[:-1] + second
