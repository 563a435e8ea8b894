"""A channel's past fights, and their logs."""

from contextlib import suppress

import discord

from cogs.ui.desk import Desk
from cogs.ui.origin import place_of
from db.errors import UnreadableFight
from rules.embeds.party import history_menu, history_page
from rules.model.table import Encounter
from rules.refusal import Refusal, counted

_PER_PAGE = 10


async def show_history(desk: Desk, interaction: discord.Interaction, index: int, _: str = "") -> None:
    place, history = place_of(interaction), desk.history
    total = await history.count(place.channel)
    pages = max(1, -(-total // _PER_PAGE))
    index = min(index, pages - 1)
    fights = await history.page(place.channel, index * _PER_PAGE, _PER_PAGE)
    parties = [party for party in await desk.encounters.parties_at(place) if party.fight.fighters]
    footer = f"Page {index + 1} of {pages} · {counted(total, 'fight')}" if pages > 1 else ""
    page = history_page(fights, place.channel, interaction.user.id, footer)
    # Only this page has been read. The others are there to be counted.
    await desk.show_page(interaction, [page] * pages, "history", index, rows=history_menu(fights, parties))


async def last_game(desk: Desk, interaction: discord.Interaction) -> str | None:
    """That of this channel's last fight, or in a new thread, of the party that was used last."""
    place = place_of(interaction)
    with suppress(UnreadableFight):
        if fight := await desk.encounters.find(place.channel):
            return fight.fight.system
    return next((party.fight.system for party in await desk.encounters.parties_at(place)), None)


async def past_fight(desk: Desk, interaction: discord.Interaction, encounter: int) -> Encounter:
    """Only one that this channel's history lists, whatever id is asked for."""
    place = place_of(interaction)
    if found := await desk.history.one(place.channel, encounter):
        return found.encounter
    for party in await desk.encounters.parties_at(place):
        if party.id == encounter:
            return party.but(channel=place.channel)
    raise Refusal("That fight is no longer kept. /encounter history lists those that are.")
