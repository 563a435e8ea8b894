"""Once a day, prunes what is no longer to be kept."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from cogs.jobs.clock import shard_of
from db import pruning
from db.database import Database
from db.encounters import Encounters
from db.errors import Unavailable

log = logging.getLogger(__name__)


class Housekeeping(commands.Cog):
    def __init__(self, client: discord.AutoShardedClient, database: Database, encounters: Encounters) -> None:
        self._client, self._database, self._encounters = client, database, encounters
        self._guests: set[int] = set()  # those noted since the last pruning

    async def cog_unload(self) -> None:
        self._hourly.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._hourly.is_running():
            self._hourly.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):  # the next pruning notes it instead
            await pruning.note_departure(self._database, guild.id, self._encounters.now())

    async def note_guest(self, interaction: discord.Interaction) -> None:
        guild, client = interaction.guild_id, self._client
        if guild and guild not in self._guests and client.is_ready() and client.get_guild(guild) is None:
            with suppress(Unavailable):
                await pruning.note_guest(self._database, guild, self._encounters.now())
                self._guests.add(guild)

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        """The first pruning comes an hour after the start, so that starting stays quick."""
        if self._hourly.current_loop % 24 != 1:
            return
        self._guests.clear()
        # A shard that is reconnecting knows of no servers, which must not be taken for their having left.
        shards = {shard_of(guild.id, self._client) for guild in self._client.guilds}
        watched = {id_ for id_, shard in self._client.shards.items() if id_ in shards or not shard.is_closed()}
        try:
            emptied = await pruning.prune(
                self._database,
                self._encounters.now(),
                present={guild.id for guild in self._client.guilds},
                watches=lambda guild: shard_of(guild, self._client) in watched,
            )
        except Unavailable as error:
            log.warning("Pruning is put off until tomorrow: %s", error)
            return
        for channel in emptied:
            self._encounters.forget(channel)
