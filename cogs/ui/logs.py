"""Reading a log back: its entries, and the files that are made of them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice
from typing import Literal

import discord

from cogs.ui.desk import Desk
from db.encounters import NoFight
from rules.core.view import View, view
from rules.embeds import story
from rules.embeds.cards import Card
from rules.embeds.party import copy_to_share
from rules.games.registry import SYSTEMS
from rules.model.events import Entry
from rules.model.table import Encounter
from rules.wording.backwards import Backwards
from rules.wording.story_page import StoryPage

Format = Literal["markdown", "story", "share"]

LOG_BYTES = 8_000_000  # under Discord's 10 MiB
STORY_BYTES, MOST_PORTRAITS = 4_000_000, 36
PORTRAIT_BYTES = 140_000  # at most, in the page
LARGE_BYTES = 1_000_000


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
        await _send_markdown(desk, interaction, encounter, seen, entries)
    else:
        await _send_story(desk, interaction, encounter, view(encounter) if format_ == "share" else seen, entries)


async def _send_markdown(
    desk: Desk, interaction: discord.Interaction, encounter: Encounter, seen: View, entries: AsyncIterator[Entry]
) -> None:
    system, undone, text = SYSTEMS[encounter.fight.system], story.Undone(), Backwards()
    async for entry in entries:
        text.prepend(await asyncio.to_thread(story.log_section, entry, seen, system, undone.check(entry)))
        if text.size > LOG_BYTES:
            text.prepend("\nThe fight's earlier turns are left out: Discord takes no larger file.\n")
            break
    async with _room_for(desk, text.size):
        file = await asyncio.to_thread(text.whole, [story.log_heading(encounter)])
        await desk.show(interaction, Card(content=_extent("fight", encounter)), {"fight.md": file})


async def _send_story(
    desk: Desk, interaction: discord.Interaction, encounter: Encounter, seen: View, entries: AsyncIterator[Entry]
) -> None:
    page, undone, whole = StoryPage(encounter, seen, SYSTEMS[encounter.fight.system]), story.Undone(), True
    async for entry in entries:
        if not (whole := page.text.size < STORY_BYTES):
            break
        if not undone.check(entry):
            await asyncio.to_thread(page.add, entry)
    card, name = _story_card(encounter, seen), "story-to-share.html" if seen.viewer is None else "story.html"
    portraits = list(islice(page.portraits, MOST_PORTRAITS))
    async with _room_for(desk, page.text.size + len(portraits) * PORTRAIT_BYTES):
        file = await asyncio.to_thread(page.finished, await desk.pictures.get(portraits), whole)
        await desk.show(interaction, card, {name: file})


def _story_card(encounter: Encounter, seen: View) -> Card:
    if seen.viewer is None:
        return Card(content="This copy has only what the whole channel was shown, and nobody's secrets.")
    secrets = "the GM's secrets" if seen.is_gm else "any secrets of your own"
    note = f"Download it, and open it in any browser. It has {secrets}; the copy to share has none."
    return Card(content=f"{_extent('story', encounter)} {note}", controls=[[copy_to_share(encounter)]])


def _extent(what: str, encounter: Encounter) -> str:
    return f"The whole {what}." if encounter.fight.phase == "ended" else f"The {what} so far."


@asynccontextmanager
async def _room_for(desk: Desk, size: int) -> AsyncIterator[None]:
    """Large files take turns, so that several people asking at once cannot fill the memory."""
    if size <= LARGE_BYTES:
        yield
        return
    async with desk.workers.shares.turn(), desk.large_file_turn:
        yield
