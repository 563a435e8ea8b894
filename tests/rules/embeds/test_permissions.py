"""What the bot says that it lacks in a channel."""

import pytest
from discord import ChannelType, Permissions

from rules.embeds.permissions import Access, advice, permissions_card
from rules.wording.text import AMBER, GREEN

POSTING = Permissions(view_channel=True, embed_links=True, send_messages=True, send_messages_in_threads=True)


@pytest.mark.parametrize(
    ("kind", "lacking"), [(ChannelType.text, "Send Messages"), (ChannelType.public_thread, "Send Messages in Threads")]
)
def test_a_thread_has_its_own_permission_to_post(kind, lacking):
    assert (
        Access(kind, Permissions(view_channel=True, embed_links=True), True).remedy("post")
        == f"Give me {lacking} here."
    )


@pytest.mark.parametrize(
    ("member", "manages", "barred"), [(False, False, True), (True, False, False), (False, True, False)]
)
def test_a_private_thread_is_open_to_its_members_and_to_whoever_manages_threads(member, manages, barred):
    access = Access(ChannelType.private_thread, POSTING | Permissions(manage_threads=manages), True, member)
    assert (access.remedy("post") is not None) == barred


@pytest.mark.parametrize(("granted", "colour"), [(Permissions.all(), GREEN), (POSTING, AMBER)])
def test_the_card_is_green_only_if_nothing_is_lacking(granted, colour):
    assert permissions_card(Access(ChannelType.text, granted, True)).colour.value == colour


@pytest.mark.parametrize(("ability", "what"), [("post", "post or edit the tracker"), ("attach", "attach pictures")])
def test_advice_names_what_discord_refused(ability, what):
    assert advice(ability, Access(ChannelType.text, POSTING, True)).startswith(f"I can't {what} here. Give me ")
