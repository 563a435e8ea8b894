"""Narration: paragraphs with italics, bold, spoilers and [[dice]]. Whatever else it holds is only text."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

from rules import limits
from rules.parsing.names import JOINERS, without_controls
from rules.refusal import Refusal

Style = Literal["spoiler", "bold", "italic"]

EMOJI = r"<a?:[A-Za-z0-9_]{1,32}:[0-9]{1,20}>"  # a server's own, as Discord sends it
_DICE = r"\[\[(?P<dice>(?:[^\[\]\n]|\[[^\[\]\n]*\])+)\]\]"
# Discord's dialect, which no Markdown library speaks: it has spoilers, and its spans cross paragraphs.
_SPAN = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)"
    rf"|{_DICE}"
    rf"|(?P<emoji>{EMOJI})"
    r"|\|\|(?P<spoiler>.+?)\|\|"
    r"|\*\*(?P<bold>(?:\\.|[^\\])+?)\*\*(?!\*)"
    r"|\*(?=\S)(?P<italic>(?>\*\*|\\.|\[\[[^\[\]\n]*\]\]|[^*\\])+?)(?<!\s)\*(?!\*)"
    rf"|\b_(?P<underscored>(?>{EMOJI}|[^_])+)_\b",
    re.DOTALL,
)
_ESCAPE_OR_DICE = re.compile(rf"\\[\\\[]|{_DICE}")
_ROLL_MARK = "\0"  # stands on each side of a roll's index while spans are read: clean prose never holds it


class Rolled(NamedTuple):
    """Where one of a passage's rolls stands."""

    number: int  # from 0


class Span(NamedTuple):
    style: Style
    inside: "Pieces"


Piece = Span | Rolled | str
Pieces = tuple[Piece, ...]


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
    return [match["dice"].strip() for match in _ESCAPE_OR_DICE.finditer(words) if match["dice"]]


def with_dice_replaced(words: str, old: str, new: str) -> str:
    return _ESCAPE_OR_DICE.sub(lambda match: f"[[{new}]]" if (match["dice"] or "").strip() == old else match[0], words)


def lines_of(words: str, rolled: Sequence[str] = ()) -> list[Pieces]:
    """Each line is whole in itself: a span that crosses lines is closed, and opened again.

    `rolled` is the dice that were rolled for it, as typed. Any other double brackets stay text.
    """
    unplaced = dict(enumerate(rolled))

    def place(match: re.Match[str]) -> str:
        for number, typed in unplaced.items():
            if match["dice"] and match["dice"].strip() == typed:
                del unplaced[number]
                return f"{_ROLL_MARK}{number}{_ROLL_MARK}"
        return match[0]

    marked = _ESCAPE_OR_DICE.sub(place, words.replace(_ROLL_MARK, ""))
    return _split(tuple(_pieces(marked, frozenset())))


def rolls_in_spoilers(pieces: Pieces, within: bool = False) -> Iterator[int]:
    for piece in pieces:
        if isinstance(piece, Span):
            yield from rolls_in_spoilers(piece.inside, within or piece.style == "spoiler")
        elif isinstance(piece, Rolled) and within:
            yield piece.number


def covered_rolls(words: str, rolled: Sequence[str]) -> set[int]:
    """Which of them stand inside a spoiler."""
    return {number for line in lines_of(words, rolled) for number in rolls_in_spoilers(line)} if rolled else set()


def emoji_by_name(text: str) -> str:
    """For outside Discord, where a server's emoji cannot be drawn."""
    return re.sub(EMOJI, lambda code: f":{code[0].split(':')[1]}:", text)


def _pieces(text: str, within: frozenset[Style]) -> Iterator[Piece]:
    run, at = "", 0
    for match in _SPAN.finditer(text):
        run, at = run + text[at : match.start()], match.end()
        group = str(match.lastgroup)
        style = cast(Style, "italic" if group == "underscored" else group)
        if group == "escaped":
            run += match[group]
        elif group in ("dice", "emoji") or style in within:
            run += match[0]
        else:
            yield from _with_rolls(run)
            yield Span(style, tuple(_pieces(match[group], within | {style})))
            run = ""
    yield from _with_rolls(run + text[at:])


def _with_rolls(run: str) -> Iterator[Piece]:
    for index, part in enumerate(run.split(_ROLL_MARK)):
        yield Rolled(int(part)) if index % 2 else part


def _split(pieces: Pieces) -> list[Pieces]:
    lines: list[Pieces] = [()]
    for piece in pieces:
        parts: list[Pieces]
        if isinstance(piece, str):
            parts = [(line,) if line else () for line in piece.split("\n")]
        elif isinstance(piece, Rolled):
            parts = [(piece,)]
        else:
            parts = [(Span(piece.style, line),) if line else () for line in _split(piece.inside)]
        lines[-1] += parts[0]
        lines += parts[1:]
    return lines
