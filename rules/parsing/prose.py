"""Narration: paragraphs with italics, bold, spoilers and [[dice]]. Whatever else it holds is only text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

from rules import limits
from rules.parsing.names import JOINERS, without_controls
from rules.refusal import Refusal

Style = Literal["spoiler", "bold", "italic"]

_DICE = r"\[\[(?P<dice>(?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]"
# Discord's dialect, which no Markdown library speaks: it has spoilers, and its spans cross paragraphs.
_SPAN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    rf"|{_DICE}"
    r"|\|\|(?P<spoiler>.+?)\|\|"
    r"|\*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)"
    r"|\*(?=\S)(?P<italic>(?>\*\*|\\.|\[\[[^\[\]\n]*\]\]|[^*\\])+?)(?<!\s)\*(?!\*)"
    r"|\b_(?P<underscored>[^_]+)_\b",
    re.DOTALL,
)
_ONE_ROLL = re.compile(_DICE)


class Span(NamedTuple):
    style: Style
    inside: tuple["Span | str", ...]


Pieces = tuple[Span | str, ...]


def clean_prose(typed: str, most: int = limits.PROSE) -> str:
    """With single blank lines between its paragraphs, and no character that could disguise what is around it."""
    if len(typed) > most * 2:
        raise _too_long(typed, most)
    lines = (" ".join(without_controls(line).split()) for line in typed.splitlines())
    words = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(words) > most:
        raise _too_long(words, most)
    if not words.strip(JOINERS + " \n"):
        raise Refusal("There are no words in that. Write something first.")
    if words.count("\n") >= limits.PROSE_LINES:
        raise Refusal(f"One passage can have at most {limits.PROSE_LINES} lines. Send it in two parts.")
    return words


def _too_long(words: str, most: int) -> Refusal:
    return Refusal(f"That can be at most {most:,} characters, and it has {len(words):,}. Send it in two parts.")


def inline_dice(words: str) -> list[str]:
    """What stands in each pair of double brackets. A backslash before them leaves them as text."""
    return [match["dice"].strip() for match in _ONE_ROLL.finditer(re.sub(r"\\[\\\[]", " ", words))]


def lines_of(words: str) -> list[Pieces]:
    """Each line is whole in itself: a span that crosses lines is closed, and opened again."""
    return _split(tuple(_pieces(words, frozenset())))


def _pieces(text: str, within: frozenset[Style]) -> Iterator[Span | str]:
    run, at = "", 0
    for match in _SPAN.finditer(text):
        run, at = run + text[at : match.start()], match.end()
        group = str(match.lastgroup)
        style = cast(Style, "italic" if group == "underscored" else group)
        if group == "escaped":
            run += match[group]
        elif group == "dice" or style in within:
            run += match[0]
        else:
            yield run
            yield Span(style, tuple(_pieces(match[group], within | {style})))
            run = ""
    yield run + text[at:]


def _split(pieces: Pieces) -> list[Pieces]:
    lines: list[Pieces] = [()]
    for piece in pieces:
        parts: list[Pieces]
        if isinstance(piece, str):
            parts = [(line,) if line else () for line in piece.split("\n")]
        else:
            parts = [(Span(piece.style, line),) if line else () for line in _split(piece.inside)]
        lines[-1] += parts[0]
        lines += parts[1:]
    return lines
