"""Narration as Markdown. Every line of it is quoted, so that nothing typed can pass for the bot's own."""

from collections.abc import Sequence

from rules.core.system import System
from rules.model import events as ev
from rules.parsing.prose import Piece, Pieces, Rolled, Span, Style, covered_rolls, inline_dice, lines_of
from rules.wording.line import Line, word
from rules.wording.text import bold, plain, working

BLANK = "\u200b"  # keeps the gap between paragraphs, which Discord can close up
RETRACTED = "*Retracted.*"
_MARKS: dict[Style, str] = {"spoiler": "||", "bold": "**", "italic": "*"}


def quoted(words: str) -> list[str]:
    if not words:
        return [RETRACTED]
    dice = inline_dice(words)
    return [f"> {_marked(line, dice) or BLANK}" for line in lines_of(words, dice)]


def _marked(pieces: Pieces, dice: Sequence[str]) -> str:
    return "".join(_piece(piece, dice) for piece in pieces)


def _piece(piece: Piece, dice: Sequence[str]) -> str:
    if isinstance(piece, Rolled):
        return plain(f"[[{dice[piece.number]}]]")
    if isinstance(piece, Span):
        return _styled(_marked(piece.inside, dice), piece.style)
    return plain(piece)


def _styled(text: str, style: Style) -> str:
    """Markdown wants no space just inside a span."""
    mark = _MARKS[style]
    return text.replace(core, f"{mark}{core}{mark}", 1) if (core := text.strip()) else text


def spoiler(markdown: str) -> str:
    return "\n".join(_styled(line, "spoiler") for line in markdown.split("\n"))


def rolls_of(said: ev.Said) -> list[tuple[ev.InlineRoll, bool]]:
    """Each, and whether it is inside a spoiler, or was before an edit."""
    covered = covered_rolls(said.words, [roll.typed for roll in said.rolls])
    return [(roll, roll.covered or number in covered) for number, roll in enumerate(said.rolls)]


def roll_lines(roll: ev.InlineRoll) -> list[str]:
    lines = [
        f"{bold(result.headline)} · {working(result.parts)}"
        + (f" against {working(result.mark)}" if result.mark else "")
        for result in roll.results
    ]
    return [*lines, f"*{plain(roll.reading)}*"] if roll.reading else lines


def roll_told(roll: ev.InlineRoll, in_spoiler: bool = False) -> str:
    told = f"{plain(roll.typed)}: {'; '.join(roll_lines(roll))}"
    return f"🎲 {spoiler(told) if in_spoiler else told}"


def told(said: ev.Said) -> tuple[str, ...]:
    return *quoted(said.words), *(roll_told(roll, in_spoiler) for roll, in_spoiler in rolls_of(said))


@word.register
def _said(event: ev.Said, system: System) -> Line:
    return Line(f"💬 {bold(event.who.name)}", after=told(event))


@word.register
def _name_given(event: ev.NameGiven, system: System) -> Line:
    return Line(f"⚠️ {plain(event.who.name)}'s name is out. They are still hidden, with their place and their sheet")
