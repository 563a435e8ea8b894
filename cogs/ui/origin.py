"""Where an interaction comes from, who sent it, and what the bot may do there."""

import discord

from rules.core.play import Actor
from rules.embeds.permissions import Access
from rules.model.party import Place
from rules.refusal import Refusal


def access_of(interaction: discord.Interaction) -> Access:
    if interaction.guild_id is None:
        raise Refusal("Permissions belong to a server's channels. Ask me in the one where you mean to play.")
    guild, channel = interaction.client.get_guild(interaction.guild_id), interaction.channel
    # Discord tells a bot of a private thread only once it is in it.
    in_thread = bool(guild and channel and guild.get_thread(channel.id))
    return Access(channel.type if channel else None, interaction.app_permissions, guild is not None, in_thread)


def channel_of(interaction: discord.Interaction) -> int:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Fights happen in a server's channel or thread. Go to one, and use /fight there.")
    return interaction.channel_id


def place_of(interaction: discord.Interaction) -> Place:
    """Discord sends a thread's parent with each interaction, so this needs no cache of channels."""
    channel, thread = channel_of(interaction), interaction.channel
    if isinstance(thread, discord.Thread):
        return Place(channel, thread.parent_id, thread.is_private())
    return Place(channel, channel)


def actor_of(interaction: discord.Interaction) -> Actor:
    manages_server = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Actor(interaction.user.id, manages_server, place_of(interaction))
