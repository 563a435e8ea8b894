"""Tells Discord of our commands, but only when they differ from what it has."""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from db import notes
from db.database import Database

log = logging.getLogger(__name__)

# The commands that need no fight, and so are offered in a DM with the bot too.
IN_DMS = ("character", "plan", "roll", "chance", "rules", "help", "myturns", "notify", "privacy")

ACTIVITIES_ADVICE = (
    "Activities give an application a Launch command, and while it has one Discord refuses ours (error 50240). "
    "Turn Activities off in the developer portal. If Launch is still there, use an application that never had them."
)

_ENTRY_POINT, _ENTRY_POINT_LEFT_OUT = 4, 50240
_FLAGS_AND_TEXT = ("name", "description", "type", "required", "autocomplete")
_NUMBERS = ("value", "min_value", "max_value", "min_length", "max_length")


def outline(node: Any) -> tuple[object, ...]:
    """What we set of a command, option or choice. Discord adds keys of its own, and leaves out false ones."""
    return (
        *(node.get(key) or None for key in _FLAGS_AND_TEXT),
        *(node.get(key) for key in _NUMBERS),
        *(tuple(map(outline, node.get(key) or ())) for key in ("options", "choices")),
    )


def _reach(command: Any, is_global: bool) -> tuple[object, ...]:
    """Who is offered it. One server's own commands have no contexts."""
    permissions = command.get("default_member_permissions")
    where = (frozenset(command.get("contexts") or ()), frozenset(command.get("integration_types") or (0,)))
    return None if permissions is None else int(permissions), bool(command.get("nsfw")), is_global and where


def keep_fights_out_of_dms(tree: app_commands.CommandTree[Any]) -> None:
    for command in tree.get_commands():
        command.guild_only = command.name not in IN_DMS
        command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=not command.guild_only)


async def clear_former_server(tree: app_commands.CommandTree[Any], database: Database, dev_guild: int | None) -> None:
    """A server that was once DEV_GUILD_ID would otherwise show every command twice, one of them out of date."""
    former, present = await notes.read(database, notes.DEV_GUILD), str(dev_guild or "")
    if former != present:
        if former:
            await clear_server(tree, int(former))
        await notes.write(database, notes.DEV_GUILD, present)


async def clear_server(tree: app_commands.CommandTree[Any], guild: int) -> None:
    tree.clear_commands(guild=discord.Object(guild))
    with suppress(discord.Forbidden, discord.NotFound):  # the bot has left it, and its commands went then
        await tree.sync(guild=discord.Object(guild))
        log.info("Cleared the commands of server %d, which is no longer DEV_GUILD_ID", guild)


async def registered(client: discord.Client, application: int, dev_guild: int | None) -> list[Any]:
    """The commands that Discord has, where we would put ours."""
    if dev_guild:
        return await client.http.get_guild_commands(application, dev_guild)
    return await client.http.get_global_commands(application)


def is_entry_point(command: Any) -> bool:
    """The command that Discord makes by itself, when Activities are turned on."""
    return bool(command.get("type") == _ENTRY_POINT)


def why_refused(error: discord.HTTPException) -> str:
    """In Discord's own words, which for a sync hold no secret."""
    advice = f"\n{ACTIVITIES_ADVICE}" if error.code == _ENTRY_POINT_LEFT_OUT else ""
    return f"Discord refused the bot's commands: {error}{advice}"


async def sync_if_changed(tree: app_commands.CommandTree[Any], application: int, dev_guild: int | None) -> bool:
    guild = discord.Object(dev_guild) if dev_guild else None
    if guild:
        tree.copy_global_to(guild=guild)
    theirs = await registered(tree.client, application, dev_guild)
    ours = [command.to_dict(tree) for command in tree.get_commands(guild=guild)]
    if {(outline(c), _reach(c, not guild)) for c in theirs} == {(outline(c), _reach(c, not guild)) for c in ours}:
        return False
    await tree.sync(guild=guild)
    log.info("Synced %d commands %s", len(ours), f"to server {dev_guild}" if dev_guild else "to every server")
    return True
