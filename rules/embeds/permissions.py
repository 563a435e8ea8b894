"""What the bot can do in one channel, what each gap costs, and how to close it."""

from typing import Literal, NamedTuple

import discord

from rules.embeds.layout import paged
from rules.refusal import listing
from rules.wording.text import AMBER, GREEN

Ability = Literal["post", "pin", "attach"]
Trouble = Ability | Literal["full"]  # what Discord refused, or that the channel has no room for a pin

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "connect": "Connect",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "pin_messages": "Pin Messages",
    "read_message_history": "Read Message History",
}
# Each ability, and what is lost without it.
_ABILITIES: dict[Ability, tuple[str, str]] = {
    "post": (
        "Post by myself",
        "There is no tracker, and a deadline or an order's result cannot be posted, which pauses the fight.",
    ),
    "pin": ("Pin the tracker", "It scrolls out of sight, though /encounter status shows the same."),
    "attach": ("Attach pictures", "The tracker has no map, and what I post by myself has no portrait."),
}
_MENTION_ME = "In a private thread I cannot post until I am a member. Mention me here once, with @ and my name."


class Access(NamedTuple):
    kind: discord.ChannelType | None
    granted: discord.Permissions
    in_server: bool  # as a member, rather than only by its commands
    in_thread: bool = False

    @property
    def is_thread(self) -> bool:
        return self.kind is not None and self.kind.name.endswith("_thread")

    @property
    def is_voice(self) -> bool:
        return self.kind in (discord.ChannelType.voice, discord.ChannelType.stage_voice)

    def needs(self, ability: Ability) -> list[str]:
        if ability == "post":
            sending = "send_messages_in_threads" if self.is_thread else "send_messages"
            return ["view_channel", *(["connect"] if self.is_voice else []), sending, "embed_links"]
        return ["pin_messages", "read_message_history"] if ability == "pin" else ["attach_files"]

    def remedy(self, ability: Ability) -> str | None:
        """None if, by all that Discord has said of this place, nothing is in the way."""
        if not self.in_server:
            return "This server has my commands, but not me. Someone with Manage Server must invite me as a bot."
        if ability == "pin" and self.is_voice:
            return "Discord has no pins in a voice channel's chat. For a pinned tracker, use a text channel."
        remedies = []
        if missing := [name for name in self.needs(ability) if not getattr(self.granted, name)]:
            remedies.append(_give(missing))
        private = self.kind is discord.ChannelType.private_thread
        if ability == "post" and private and not (self.in_thread or self.granted.manage_threads):
            remedies.append(_MENTION_ME)
        return " ".join(remedies) or None


def _give(permissions: list[str]) -> str:
    return f"Give me {listing(_NAMES[name] for name in permissions)} here."


def advice(ability: Trouble, access: Access) -> str:
    if ability == "full":
        return "I can't pin the tracker: this channel has all the pins that Discord allows. Unpin one; play goes on."
    what = "post or edit the tracker" if ability == "post" else _ABILITIES[ability][0].lower()
    remedy = access.remedy(ability) or _give(access.needs(ability))
    return f"I can't {what} here. {remedy} Play goes on; /help topic:permissions says what this costs."


def permissions_card(access: Access) -> discord.Embed:
    lines, gaps = ["✅ **Answer commands and buttons**: yes. That needs no permission."], False
    for ability, (title, cost) in _ABILITIES.items():
        remedy = access.remedy(ability)
        gaps |= remedy is not None
        lines.append(f"❌ **{title}**: no. {cost} {remedy}" if remedy else f"✅ **{title}**: yes.")
    return paged("What I can do here", ["\n\n".join(lines)], AMBER if gaps else GREEN)[0]
