"""Turning the pages of a private answer."""

from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.ui.desk import Desk

PAGES = [discord.Embed(title=title) for title in ("One", "Two", "Three")]


async def shown(index, message=None):
    responder = AsyncMock()
    desk, interaction = Desk(Mock(), Mock(), Mock(), Mock()), Mock(extras={"responder": responder}, message=message)
    await desk.show_page(interaction, PAGES, "tale", index)
    return responder.send.await_args


@pytest.mark.parametrize(
    ("index", "title", "turners"),
    [
        (0, "One", {"Next page": "tale 1"}),
        (1, "Two", {"Previous page": "tale 0", "Next page": "tale 2"}),
        (9, "Three", {"Previous page": "tale 1"}),
    ],
)
async def test_a_page_leads_to_its_neighbours_and_one_past_the_end_is_the_last(index, title, turners):
    card = (await shown(index)).args[0]
    assert (card.embed.title, {c.label: c.argument for row in card.controls for c in row}) == (title, turners)


@pytest.mark.parametrize("private", [True, False])
async def test_a_page_takes_the_place_of_a_private_card_and_never_of_a_public_one(private):
    assert (await shown(0, Mock(flags=discord.MessageFlags(ephemeral=private)))).kwargs["in_place"] == private
