"""The Discord client, which wires the store, the desk and the cogs together."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.settings import BadSettings, Settings
from bot.sync import (
    clear_former_server,
    clear_server,
    is_entry_point,
    keep_fights_out_of_dms,
    registered,
    sync_if_changed,
    why_refused,
)
from cogs.buttons import Buttons
from cogs.by_post import PostCommands
from cogs.casting import Casting
from cogs.characters import CharacterCommands
from cogs.checks import CheckCommands
from cogs.classes import ClassMenus
from cogs.declaring import Declaring
from cogs.dice import DiceCommands
from cogs.encounter import EncounterCommands
from cogs.fight import FightCommand
from cogs.foe_menu import FoeMenu
from cogs.forms import Forms
from cogs.games import GameCommands
from cogs.gm import GmCommands
from cogs.gm_panel import GmPanel
from cogs.jobs.clock import Clock
from cogs.jobs.housekeeping import Housekeeping
from cogs.jobs.notifier import Notifier
from cogs.joining import Joining
from cogs.maps import MapCommands
from cogs.notify import NotifyCommand
from cogs.panel import Panel
from cogs.party import PartyCommands
from cogs.plans import PlanCommands
from cogs.privacy import PrivacyCommands
from cogs.reacting import ReactingCommands
from cogs.reference import ReferenceCommands
from cogs.sheet_form import SheetForms
from cogs.speaking import SpeakingCommands
from cogs.turns import TurnCommands
from cogs.ui import rate_limits
from cogs.ui.desk import Desk
from cogs.ui.messages import SEND_FAULTS, Pacer, describe, is_passing
from cogs.ui.tracker import Trackers
from cogs.undo import UndoCommands
from db.database import Database
from db.errors import Unavailable
from db.stores import Stores
from rules.dice import Dice, RandomDice
from rules.refusal import Refusal

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
    read_message_history=True,  # only because pinning needs it
)
DESK_COGS = (
    FightCommand,
    FoeMenu,
    EncounterCommands,
    CharacterCommands,
    SheetForms,
    ClassMenus,
    Joining,
    TurnCommands,
    ReactingCommands,
    Casting,
    GmCommands,
    UndoCommands,
    MapCommands,
    PartyCommands,
    PlanCommands,
    PostCommands,
    Declaring,
    DiceCommands,
    CheckCommands,
    ReferenceCommands,
    Panel,
    GmPanel,
)
CONNECTIONS = 100
SYNC_RETRY_SECONDS = 300
GRACE_SECONDS = 8  # Docker allows 10 between SIGTERM and SIGKILL

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we use no voice


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


class Tempo(NamedTuple):
    """The two rates add up to less than Discord's 50 requests a second."""

    tracker_edits_a_second: float = 20
    posts_a_second: float = 25
    tracker_gap: float = 3
    linger: float = 0.02
    clock_tick: float = 1
    clock_sleep: Callable[[float], Awaitable[None]] = asyncio.sleep


class Quintain(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, database: Database, dice: Dice | None = None, tempo: Tempo | None = None
    ) -> None:
        dice, tempo = dice or RandomDice(), tempo or Tempo()
        edits = Pacer(tempo.tracker_edits_a_second * settings.share)
        posts = Pacer(tempo.posts_a_second * settings.share)
        super().__init__(
            command_prefix=commands.when_mentioned,  # never used: the bot reads no messages
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Installed on a user instead, its commands would work where it can post no deadline or tracker.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            max_ratelimit_timeout=rate_limits.LONGEST_SLEEP_SECONDS,
            http_trace=rate_limits.watch([edits, posts]),
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids) if settings.shard_ids else None,  # type: ignore[arg-type]
            connector=aiohttp.TCPConnector(limit=CONNECTIONS),
        )
        self._settings, self._database = settings, database
        self._cleared: set[int] = set()
        self._syncing: asyncio.Task[None] | None = None
        stores = self._stores = Stores(database, dice, lambda: discord.utils.utcnow().timestamp(), tempo.linger)
        trackers = Trackers(self, stores, edits, tempo.tracker_gap)
        self.desk = Desk(stores, trackers, dice, posts)
        self._clock = Clock(self, stores, trackers, posts, tempo.clock_tick, tempo.clock_sleep)
        self._notifier = Notifier(self, stores.encounters, stores.notices, posts)
        self._housekeeping = Housekeeping(self, database, stores.encounters)
        self.tree.error(self._command_failed)

    async def setup_hook(self) -> None:
        for cog in DESK_COGS:
            await self.add_cog(cog(self.desk))
        self._forms, self._buttons = Forms(self.desk), Buttons(self.desk)
        for receiver in (self._forms, self._buttons):
            await self.add_cog(receiver)
        await self.add_cog(PrivacyCommands(self.desk, self._database, self._settings.privacy_policy))
        for command in GameCommands(self.desk).declared:
            self.tree.add_command(command)
        await self.add_cog(speaking := SpeakingCommands(self.desk))
        self.tree.add_command(speaking.add_to_story)
        await self.add_cog(NotifyCommand(self.desk, self._stores.notices))
        await self.add_cog(self._clock)
        await self.add_cog(self._housekeeping)
        keep_fights_out_of_dms(self.tree)
        if not await self._sync():
            self._syncing = asyncio.create_task(self._sync_later())
        log.info("Invite the bot to a server with %s", self.invite)

    async def _sync(self) -> bool:
        """False if it is worth trying again. A refusal that leaves the bot with no commands stops it from starting."""
        assert self.application_id is not None
        dev_guild = self._settings.dev_guild
        try:
            await sync_if_changed(self.tree, self.application_id, dev_guild)
            await clear_former_server(self.tree, self._database, dev_guild)
        except (*SEND_FAULTS, Unavailable) as error:
            if is_passing(error):
                log.warning("The commands were not synced, and will be tried again: %s", describe(error))
                return False
            assert isinstance(error, discord.HTTPException)
            if isinstance(error, discord.Forbidden) and dev_guild:
                advice = f"The bot is not in the server DEV_GUILD_ID. Invite it first: {self.invite}"
                raise BadSettings(advice) from None
            if all(map(is_entry_point, await registered(self, self.application_id, dev_guild))):
                raise BadSettings(why_refused(error)) from None
            log.error("%s\nIt keeps those that it had, which may be out of date.", why_refused(error))
        return True

    async def _sync_later(self) -> None:
        try:
            settled = False
            while not settled:
                await asyncio.sleep(SYNC_RETRY_SECONDS)
                settled = await self._sync()
        except (BadSettings, *SEND_FAULTS) as problem:
            log.error("%s", problem)

    @property
    def invite(self) -> str:
        return invite_link(self.application_id or 0)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """The only listener, as discord.py would start a task for each. Commands are served by the tree."""
        await self._buttons.receive(interaction)
        await self._forms.receive(interaction)
        await self._housekeeping.note_guest(interaction)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        await self._clear_stray_copy(interaction)

    async def _clear_stray_copy(self, interaction: discord.Interaction) -> None:
        """Release 1.0 kept no note of DEV_GUILD_ID, but a command says when it is one server's own copy."""
        guild = int(str(dict(interaction.data or {}).get("guild_id") or 0))
        if guild and guild != self._settings.dev_guild and guild not in self._cleared:
            self._cleared.add(guild)
            with suppress(*SEND_FAULTS):
                await clear_server(self.tree, guild)

    async def _command_failed(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """For a command that never reached its callback. It is most likely one that an upgrade has changed."""

        async def fail() -> None:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Reload Discord, and try again.")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await self.desk.serve(interaction, fail)
            await self._clear_stray_copy(interaction)

    async def finish(self) -> None:
        """Completes what is in flight, and saves that it was delivered."""
        await asyncio.gather(self.desk.close(GRACE_SECONDS), self._clock.close(GRACE_SECONDS))
        self.desk.trackers.close()
        self._notifier.close()
        if self._syncing:
            self._syncing.cancel()
        await self.desk.encounters.close()
