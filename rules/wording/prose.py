"""Narration as Markdown. Every line of it is quoted, so that nothing typed can pass for the bot's own."""

from rules.core.system import System
from rules.model import events as ev
from rules.parsing.prose import Pieces, Span, Style, lines_of
from rules.wording.line import Line, word
from rules.wording.text import bold, plain, working

BLANK = "\u200b"  # keeps the gap between paragraphs, which Discord can close up
_MARKS: dict[Style, str] = {"spoiler": "||", "bold": "**", "italic": "*"}


def quoted(words: str) -> list[str]:
    return [f"> {_marked(line) or BLANK}" for line in lines_of(words)]


def _marked(pieces: Pieces) -> str:
    return "".join(_span(piece) if isinstance(piece, Span) else plain(piece) for piece in pieces)


def _span(span: Span) -> str:
    """Markdown wants no space just inside a span."""
    text, mark = _marked(span.inside), _MARKS[span.style]
    return text.replace(core, f"{mark}{core}{mark}", 1) if (core := text.strip()) else text


def roll_lines(roll: ev.InlineRoll) -> list[str]:
    lines = [
        f"{bold(result.headline)} · {working(result.parts)}"
        + (f" against {working(result.mark)}" if result.mark else "")
        for result in roll.results
    ]
    return [*lines, f"*{plain(roll.reading)}*"] if roll.reading else lines


def roll_told(roll: ev.InlineRoll) -> str:
    return f"🎲 {plain(roll.typed)}: {'; '.join(roll_lines(roll))}"


@word.register
def _said(event: ev.Said, system: System) -> Line:
    return Line(f"💬 {bold(event.who.name)}", after=(*quoted(event.words), *map(roll_told, event.rolls)))


@word.register
def _name_given(event: ev.NameGiven, system: System) -> Line:
    return Line(f"⚠️ {plain(event.who.name)}'s name is out. They are still hidden, with their place and their sheet")
