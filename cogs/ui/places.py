"""Where an interaction comes from."""

import discord

from rules.embeds.permissions import Place
from rules.refusal import Refusal


def place_of(interaction: discord.Interaction) -> Place:
    if interaction.guild_id is None:
        raise Refusal("Permissions belong to a server's channels. Ask me in the one where you mean to play.")
    guild, channel = interaction.client.get_guild(interaction.guild_id), interaction.channel
    # Discord tells a bot of a private thread only once it is in it.
    in_thread = bool(guild and channel and guild.get_thread(channel.id))
    return Place(channel.type if channel else None, interaction.app_permissions, guild is not None, in_thread)
