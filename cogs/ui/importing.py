"""Taking in a user's sheets, from a file or pasted, and telling them what was made of it."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from random import Random
from typing import TypeVar, TypeVarTuple

import discord

from cogs.ui.desk import Desk, responder_of
from cogs.ui.forms import LONGEST, Answers, Field, Form, FormTopic
from db.sheets import Saved
from rules.campaign import collection
from rules.dice import RandomDice
from rules.embeds.cards import Card
from rules.embeds.import_cards import imported_card
from rules.files.links import check_link
from rules.files.reading import is_quick_to_read
from rules.files.sheet_files import read_sheets_noting, write_json
from rules.model.sheet import Sheet

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")
Answer = tuple[Card, dict[str, bytes]]  # with its files

_TOO_LONG = "That file takes me too long to read. Split it, or trim it."
_PASTE = Form(
    "Paste a stat block",
    [
        Field(
            "text",
            "The stat block, from its name down",
            most=LONGEST,
            needed=True,
            long=True,
            note="From a PDF, a web page or Homebrewery. Rows of a spreadsheet, with their headings, work too.",
        ),
        Field("rest", "The rest, if it did not all fit", most=LONGEST, long=True),
    ],
)


async def read_aside(desk: Desk, read: Callable[[bytes, *Arguments], T], data: bytes, *arguments: *Arguments) -> T:
    """In another process, unless the file is so slight that reading it holds up no other channel."""
    if is_quick_to_read(data):
        return read(data, *arguments)
    return await desk.workers.run(read, data, *arguments, too_long=_TOO_LONG)


async def import_sheets(desk: Desk, interaction: discord.Interaction, data: bytes) -> None:
    check_link(data)
    dice = desk.dice if is_quick_to_read(data) else RandomDice(Random(secrets.randbits(128)))  # one that can be sent
    reading, notes = await read_aside(desk, read_sheets_noting, data, dice)
    saved = await desk.sheets.save(interaction.user.id, lambda kept: collection.adopt(kept, reading.sheets))

    async def answer() -> Answer:
        return imported_card(reading.sheets, len(_replaced(saved)), reading.ignored, notes)

    await hand_over(desk, interaction, saved, answer)


def _replaced(saved: Sequence[Saved]) -> list[Sheet]:
    return [old for old, new in saved if old and old != new]


async def hand_over(
    desk: Desk, interaction: discord.Interaction, saved: Sequence[Saved], answer: Callable[[], Awaitable[Answer]]
) -> None:
    """Answers with a file of the sheets that were replaced, or else puts them back."""
    replaced, handed_over = _replaced(saved), False
    try:
        card, files = await answer()
        if replaced:
            files["replaced.json"] = write_json(replaced)
        handed_over = await responder_of(interaction).send(card, files=files)
    finally:
        if replaced and not handed_over:
            await _take_back(desk, interaction.user.id, saved)


def paste_topic(desk: Desk) -> FormTopic:
    async def build(interaction: discord.Interaction, argument: str) -> Form:
        return _PASTE

    async def submit(interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        text = "\n".join(answers.get(field.id, "") for field in _PASTE.fields)
        await import_sheets(desk, interaction, text.encode(errors="replace"))

    return FormTopic(build, submit)


async def _take_back(desk: Desk, owner: int, saved: Sequence[Saved]) -> None:
    """The answer held the only copy of the sheets that were replaced."""
    await desk.sheets.save(owner, lambda kept: [old for old, _ in saved if old])
    for old, new in saved:
        if old is None:
            await desk.sheets.delete(owner, new.name)
