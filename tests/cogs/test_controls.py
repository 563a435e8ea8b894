"""Buttons and menus as Discord is sent them, and as it sends them back."""

from unittest.mock import Mock

import discord

from cogs.ui.controls import tap_of, view_of
from rules.embeds.control import Control


async def test_a_menu_shows_what_is_ticked_and_describes_only_what_has_a_description():
    menu = Control("Pick", "pick", options=(("Orc", "1", "Bloodied"), ("Wolf", "2", "")), ticked=("2",))
    [sent] = view_of([[menu]], None).children
    assert [(option.description, option.default) for option in sent.options] == [("Bloodied", False), (None, True)]


async def test_only_one_of_our_own_ids_is_a_tap():
    [button] = view_of([[Control("Pass", "pass")]], None).children
    ours, other = (
        tap_of(Mock(type=discord.InteractionType.component, data={"custom_id": id_}))
        for id_ in (button.custom_id, "hello")
    )
    assert (ours.verb, other) == ("pass", None)
