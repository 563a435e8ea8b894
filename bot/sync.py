"""Tells Discord of our commands, but only when they differ from what it has."""

import logging
from typing import Any

import discord
from discord import app_commands

log = logging.getLogger(__name__)

_FLAGS_AND_TEXT = ("name", "description", "type", "required", "autocomplete")
_NUMBERS = ("value", "min_value", "max_value", "min_length", "max_length")


def outline(node: Any) -> tuple[object, ...]:
    """What we set of a command, option or choice. Discord adds keys of its own, and leaves out false ones."""
    return (
        *(node.get(key) or None for key in _FLAGS_AND_TEXT),
        *(node.get(key) for key in _NUMBERS),
        *(tuple(map(outline, node.get(key) or ())) for key in ("options", "choices")),
    )


async def sync_if_changed(tree: app_commands.CommandTree[Any], application: int, dev_guild: int | None) -> bool:
    guild, http = discord.Object(dev_guild) if dev_guild else None, tree.client.http
    if guild:
        tree.copy_global_to(guild=guild)
    theirs = await (http.get_guild_commands(application, guild.id) if guild else http.get_global_commands(application))
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    if set(map(outline, theirs)) == set(map(outline, ours)):
        return False
    await tree.sync(guild=guild)
    log.info("Synced %d commands %s", len(ours), f"to server {dev_guild}" if dev_guild else "to every server")
    return True
