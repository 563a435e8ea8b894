"""What an import made of a file."""

from collections.abc import Sequence

from discord import Embed

from rules.embeds.cards import Card
from rules.embeds.layout import CONTENT, paginate
from rules.embeds.sheet_cards import saved_card
from rules.games.registry import SYSTEMS
from rules.model.sheet import Sheet
from rules.refusal import counted, listing, quote
from rules.wording.text import AMBER, bold, plain

_WHOLE = "notes.txt"


def _shown(note: str) -> str:
    """In an account of several lines, the words that open each paragraph are its heading."""
    if "\n" not in note:
        return plain(note)
    paragraphs = (paragraph.partition(":") for paragraph in note.split("\n\n"))
    return "\n\n".join(
        (bold(lead + colon) if colon else plain(lead)) + "\n".join(map(plain, rest.split("\n")))
        for lead, colon, rest in paragraphs
    )


def notes_card(notes: Sequence[str], content: str | None = None) -> tuple[Card, dict[str, bytes]]:
    """With a file of the notes as well, if the card cannot hold them all."""
    if not notes:
        return Card(content=content), {}
    first, *more = paginate(f"{_shown(note)}\n" for note in notes)
    embed = Embed(title="How I read it", description=first, colour=AMBER)
    if not more:
        return Card(embed, content), {}
    embed.set_footer(text=f"The rest is in {_WHOLE}.")
    return Card(embed, content), {_WHOLE: "\n\n".join(notes).encode()}


def imported_card(
    sheets: Sequence[Sheet], replaced: int, ignored: Sequence[str], notes: Sequence[str]
) -> tuple[Card, dict[str, bytes]]:
    lines = [f"Imported {counted(len(sheets), 'sheet')}: {listing((plain(sheet.name) for sheet in sheets), most=10)}."]
    lines.append(f"Read for {listing(dict.fromkeys(SYSTEMS[sheet.system].title for sheet in sheets))}.")
    if replaced:
        lines.append(f"That replaced {counted(replaced, 'sheet')} of the same name, kept in this file.")
    if ignored:
        notes = [f"I passed over these columns: {listing((quote(title, 30) for title in ignored), most=8)}.", *notes]
    return notes_card(notes, "\n".join(lines))


def transcript_card(old: Sheet | None, new: Sheet, notes: Sequence[str]) -> tuple[Card, dict[str, bytes]]:
    """The sheet as it will play, under what is in doubt, and what has changed as far as there is room."""
    card = saved_card(old if old and old.kind == new.kind else None, new)
    lead, *changes = (card.content or "").split("\n")
    if old and old != new:
        lead += " The sheet as it was is in this file."
    doubts = [f"⚠️ {plain(note)}" for note in notes]
    rest = f"The rest is in {_WHOLE}."
    first, *more = paginate([lead, *doubts], CONTENT - len(rest) - 1)
    if more:
        return card._replace(content=f"{first}\n{rest}"), {_WHOLE: "\n\n".join(notes).encode()}
    return card._replace(content=paginate([lead, *doubts, *changes], CONTENT)[0]), {}
