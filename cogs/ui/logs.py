"""Reading a log back: its entries, and the files that are made of them."""

import asyncio
from collections.abc import AsyncIterator
from itertools import islice
from typing import Literal

import discord

from cogs.ui.desk import Desk
from db.encounters import NoFight
from rules.core.view import View
from rules.embeds import story
from rules.embeds.cards import Card
from rules.games.registry import SYSTEMS
from rules.model.events import Entry
from rules.model.table import Encounter
from rules.wording.story_page import StoryPage

Format = Literal["markdown", "story"]

LOG_BYTES = 8_000_000  # under Discord's 10 MiB
STORY_BYTES, MOST_PORTRAITS = 4_000_000, 36  # a portrait is at most 140 KB in the page


async def look_back(desk: Desk, interaction: discord.Interaction) -> tuple[Encounter, View]:
    """The channel's latest fight or, where there has been none, its party."""
    try:
        return await desk.look(interaction)
    except NoFight:
        return await desk.look_about(interaction)


async def newest_first(
    desk: Desk, interaction: discord.Interaction, encounter: Encounter, since: int = 0
) -> AsyncIterator[Entry]:
    """Of a party's log, only what was done in this channel: its other threads may be private."""
    async for entry in desk.encounters.records.newest_first(encounter, since):
        if not encounter.table.camp or entry.channel == interaction.channel_id:
            yield entry


async def send_log(
    desk: Desk, interaction: discord.Interaction, encounter: Encounter, seen: View, format_: Format = "markdown"
) -> None:
    entries = newest_first(desk, interaction, encounter)
    if format_ == "markdown":
        note, files = "The fight so far.", {"fight.md": await _markdown(encounter, seen, entries)}
    else:
        note = "The story so far. Download it, and open it in any browser."
        files = {"story.html": await _story(desk, encounter, seen, entries)}
        if seen.is_gm:
            note += " Yours has the GM's secrets, so to share it, have a player get theirs."
    await desk.show(interaction, Card(content=note), files)


async def _markdown(encounter: Encounter, seen: View, entries: AsyncIterator[Entry]) -> bytes:
    system, undone = SYSTEMS[encounter.fight.system], story.Undone()
    sections, size = [], 0
    async for entry in entries:
        section = await asyncio.to_thread(story.log_section, entry, seen, system, undone.check(entry))
        sections.append(section.encode())
        if (size := size + len(sections[-1])) > LOG_BYTES:
            sections.append(b"\nThe fight's earlier turns are left out: Discord takes no larger file.\n")
            break
    return story.log_heading(encounter).encode() + b"".join(reversed(sections))


async def _story(desk: Desk, encounter: Encounter, seen: View, entries: AsyncIterator[Entry]) -> bytes:
    page, undone, whole = StoryPage(encounter, seen, SYSTEMS[encounter.fight.system]), story.Undone(), True
    async for entry in entries:
        if not (whole := page.size < STORY_BYTES):
            break
        if not undone.check(entry):
            await asyncio.to_thread(page.add, entry)
    return page.finished(await desk.pictures.get(islice(page.portraits, MOST_PORTRAITS)), whole)
