"""Which way an answer goes, with a stand-in for the interaction."""

from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.ui.messages import arguments, messages_of
from cogs.ui.origin import access_of, actor_of, channel_of
from cogs.ui.responder import DEFER_AFTER_SECONDS, MOST_BACKLOG_SECONDS, QUICK_UPLOAD_BYTES, Responder
from rules.embeds.cards import Card, Picture
from rules.refusal import Refusal
from tests.cogs.stand_ins import Channel, failure

CARD = Card(discord.Embed(description="Aria passes"))
LONG = Card(content="<@1>", pings=(1, 2, 3), further=("<@2>", "<@3>"), before=(CARD,))


class Asked:
    def __init__(self, backlog=0, guild=1, **permissions):
        self.channel, granted = Channel(), discord.Permissions.all()
        granted.update(**permissions)
        self.interaction = AsyncMock(id=255, guild_id=guild, channel_id=2, app_permissions=granted, user=Mock(id=9))
        self.interaction.channel = Mock(type=discord.ChannelType.text)
        self.interaction.client = Mock(get_partial_messageable=self.channel.get_partial_messageable)
        self.response = self.interaction.response
        self.response.is_done = lambda: bool(self.response.method_calls)
        self.responder = Responder(self.interaction, AsyncMock(backlog=backlog), AsyncMock())

    @property
    def first_answers(self):
        return [name for name, *_ in self.response.method_calls]


@pytest.mark.parametrize(
    ("circumstances", "files", "posted"),
    [
        ({"backlog": MOST_BACKLOG_SECONDS}, {"face.png": b"png"}, True),
        ({"attach_files": False}, {}, True),
        ({"attach_files": False}, {"face.png": b"png"}, False),
        ({"send_messages": False}, {}, False),
        ({"backlog": MOST_BACKLOG_SECONDS + 1}, {}, False),
        ({"guild": None}, {}, False),
    ],
)
async def test_a_late_answer_is_posted_if_it_can_be_at_once_and_else_follows_up(wait, circumstances, files, posted):
    asked = Asked(**circumstances)
    await wait(DEFER_AFTER_SECONDS + 1)
    assert await asked.responder.send(CARD, files=files, public=True)
    assert (len(asked.channel.asked()), asked.interaction.followup.send.await_count) == (posted, not posted)


@pytest.mark.parametrize(
    ("card", "nonce", "content"), [(CARD, None, "For <@9>"), (CARD, "n", None), (Card(content="Hail"), None, "Hail")]
)
async def test_a_late_answer_that_is_no_log_entry_and_has_no_text_says_whom_it_is_for(card, nonce, content):
    asked = Asked()
    assert await asked.responder.acknowledge()
    asked.response.defer.assert_awaited_once_with(ephemeral=True, thinking=True)
    await asked.responder.send(card, public=True, in_place=True, nonce=nonce)
    assert [options.get("content") for options in asked.channel.options] == [content]


@pytest.mark.parametrize(
    ("public", "size", "first"),
    [(True, QUICK_UPLOAD_BYTES, "send_message"), (True, QUICK_UPLOAD_BYTES + 1, "defer"), (False, 2, "defer")],
)
async def test_only_a_small_public_upload_goes_as_the_first_answer(public, size, first):
    asked, card = Asked(), Card(discord.Embed(), picture=Picture(b"p", "A map"))
    await asked.responder.send(card, files={"face.png": bytes(size - 1)}, public=public)
    assert asked.first_answers == [first]


async def test_once_discord_has_given_up_nothing_more_is_tried():
    asked = Asked()
    asked.response.defer.side_effect = failure(404, 10062)
    assert [await asked.responder.acknowledge(), await asked.responder.tell("Hail")] == [False, False]
    assert [name for name, *_ in asked.interaction.method_calls] == ["response.defer"]


async def test_a_form_cannot_follow_another_answer():
    asked = Asked()
    assert [await asked.responder.tell("Hail"), await asked.responder.ask(Mock())] == [True, False]


async def test_each_message_of_a_long_card_has_the_nonce_that_the_clock_would_give_it():
    asked = Asked()
    await asked.responder.acknowledge()
    await asked.responder.send(LONG, public=True, nonce="n")
    nonces = [options["nonce"] for options in asked.channel.options]
    assert nonces == [nonce for _, nonce in messages_of(LONG, "n")] and len(set(nonces)) == 4
    assert {nonce for _, nonce in messages_of(LONG, "")} == {""}


@pytest.mark.parametrize(("content", "pinged"), [("<@1> and <@3>", [1]), (None, [])])
def test_a_message_pings_only_those_whom_it_both_calls_and_names(content, pinged):
    assert [user.id for user in arguments(Card(content=content, pings=(1, 2)))["allowed_mentions"].users] == pinged


@pytest.mark.parametrize(
    ("permission", "manages"), [("manage_guild", True), ("administrator", True), ("manage_channels", False)]
)
def test_an_administrator_manages_the_server_too(permission, manages):
    assert actor_of(Mock(permissions=discord.Permissions(**{permission: True}))).manages_server == manages


@pytest.mark.parametrize("thread", [None, Mock()])
def test_the_bot_is_in_a_thread_only_if_discord_has_told_it_of_that(thread):
    interaction = Mock(**{"client.get_guild.return_value.get_thread.return_value": thread})
    assert access_of(interaction).in_thread == bool(thread)


@pytest.mark.parametrize("lacking", ["guild_id", "channel_id"])
def test_a_fight_needs_a_channel_of_a_server(lacking):
    with pytest.raises(Refusal, match="server's channel"):
        channel_of(Mock(**{lacking: None}))
