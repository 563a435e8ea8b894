"""What the bot says of its permissions, and where it puts mentions."""

import json

import discord
import pytest
from discord import ChannelType

from bot.client import PERMISSIONS
from rules.embeds.permissions import Access, advice, permissions_card


def without(*names):
    return PERMISSIONS & ~discord.Permissions(**dict.fromkeys(names, True))


@pytest.mark.parametrize(
    ("place", "trouble", "saying", "not_saying"),
    [
        (
            Access(ChannelType.text, without("read_message_history"), True),
            "pin",
            "Read Message History",
            "Pin Messages",
        ),
        (Access(ChannelType.voice, PERMISSIONS, True), "pin", "no pins in a voice channel", "Give me"),
        (Access(ChannelType.private_thread, PERMISSIONS, True), "post", "Mention me", "Give me"),
        (Access(ChannelType.public_thread, without("send_messages_in_threads"), True), "post", "in Threads", "Mention"),
        (Access(ChannelType.text, PERMISSIONS, False), "post", "invite me", "Give me"),
    ],
)
def test_advice_suits_the_place(place, trouble, saying, not_saying):
    assert saying in advice(trouble, place) and not_saying not in advice(trouble, place)
    assert saying in permissions_card(place).description


def test_the_invite_leaves_no_gap_in_a_channel_or_a_thread_that_the_bot_is_in():
    for kind in (ChannelType.text, ChannelType.public_thread, ChannelType.private_thread):
        assert "❌" not in permissions_card(Access(kind, PERMISSIONS, True, in_thread=True)).description


async def test_help_says_what_this_channel_forbids_and_what_that_costs(server):
    assert "permissions" in await server.suggest("ann", "help", "topic", "perm")
    assert "Post by myself: yes" in await server.say("ann", "/help topic:permissions")
    guild = server.stage.guild
    closed = {guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    server.stage.channel = guild.create_text_channel("closed", overwrites=closed)
    shown = await server.say("ann", "/help topic:permissions")
    assert shown.private and "pauses the fight. Give me Embed Links here." in shown


async def test_people_are_mentioned_in_a_messages_text_and_never_inside_its_embed(server):
    await server.skirmish()
    for who, line, named in (
        ("gm", "/encounter gm member:cy", "cy"),
        ("bea", "/away", "bea"),
        ("gm", "/gm set target:Orc player:cy", "cy"),
        ("ann", "/encounter status", "bea"),
    ):
        shown = await server.say(who, line)
        assert any(server.people[named].mention in (message.get("content") or "") for message in shown.messages), line
        assert not shown.pings
    assert "Borin's player will not be waited for" in await server.say("ann", "/recap")
    await server.say("gm", "/myturns")
    bodies = [request.json for request in server.env.http_requests if isinstance(request.json, dict)]
    assert "<@" not in json.dumps([(body.get("data") or body).get("embeds") for body in bodies])
