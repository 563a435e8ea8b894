"""The deadline clock. It also posts whatever was saved and never shown."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord
from discord.ext import commands

from cogs.ui import messages
from cogs.ui.messages import SEND_FAULTS, Pacer, arguments, code_of, describe, is_passing, messages_of, portraits_for
from cogs.ui.tracker import Trackers
from db.errors import Unavailable
from db.stores import Stores
from rules.actions.timers import Alarm, CarryOn, ComeBack, CutOff
from rules.core.play import Actor
from rules.embeds.cards import Card, bare_card, late_card
from rules.model.events import Entry
from rules.model.party import Key
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1_800
HORIZON_SECONDS = 2 * SWEEP_SECONDS  # only alarms this near are held in memory
STEP_SECONDS = 0.5  # the system clock has stepped, if it parts from the timers' own by more
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 3, 300


def shard_of(guild: int, client: discord.Client) -> int:
    return (guild >> 22) % (client.shard_count or 1)


class Clock(commands.Cog):
    """Each channel has its own timer and its own back-off, so one failing fight delays no other."""

    def __init__(
        self,
        client: discord.Client,
        stores: Stores,
        trackers: Trackers,
        pacer: Pacer,
        tick: float,
        sleep: Callable[[float], Awaitable[None]],
    ) -> None:
        """Every `tick` seconds it looks for a step of the system clock."""
        encounters, self._pictures = stores.encounters, stores.pictures
        self._tick, self._sleep = tick, sleep
        self._watching: asyncio.Task[None] | None = None
        self._next_sweep = 0.0  # on the loop's clock
        self._client, self._encounters, self._trackers, self._pacer = client, encounters, trackers, pacer
        self._timers: dict[Key, tuple[float, asyncio.Task[None]]] = {}
        self._tending: dict[Key, asyncio.Task[None]] = {}
        self._backoff: dict[Key, float] = {}
        self._held_until: dict[Key, float] = {}  # where Discord has asked for a wait, on the loop's clock
        self._online: set[int] = set()  # while a shard is down nobody there can act, so its deadlines wait
        self._closed = False
        encounters.on_saved = lambda encounter: self._arm(encounter.key, encounter.next_alarm)
        encounters.on_doubt = lambda channel: self._arm(channel, encounters.now() + self._backoff.get(channel, 0))
        encounters.on_stale = self._sweep_soon

    async def close(self, seconds: float) -> None:
        self._closed = True
        if self._watching:
            self._watching.cancel()
        for _, timer in self._timers.values():
            timer.cancel()
        if self._tending:
            for unfinished in (await asyncio.wait(self._tending.values(), timeout=seconds))[1]:
                unfinished.cancel()

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def _came_online(self, shard: int) -> None:
        self._online.add(shard)
        if self._watching:
            await self._sweep()
        elif not self._closed:
            self._watching = asyncio.create_task(self._watch())

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._online.discard(shard)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._cut_off(channel.id, gone=True)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._cut_off(thread.thread_id, gone=True)

    async def _watch(self) -> None:
        """Deadlines are by the system clock, and timers by one that neither steps nor counts a laptop's sleep."""
        loop = asyncio.get_running_loop()
        offset = self._encounters.now() - loop.time()
        while True:
            if abs(self._encounters.now() - loop.time() - offset) > STEP_SECONDS:
                offset = self._encounters.now() - loop.time()
                self._set_timers_again()
                self._sweep_soon()
            if loop.time() >= self._next_sweep:
                self._next_sweep = loop.time() + SWEEP_SECONDS
                await self._sweep()
            await self._sleep(min(self._tick, SWEEP_SECONDS))

    def _sweep_soon(self) -> None:
        self._next_sweep = 0

    def _set_timers_again(self) -> None:
        timers, self._timers = self._timers, {}
        for channel, (at, timer) in timers.items():
            timer.cancel()
            self._arm(channel, min(at, self._encounters.now() + self._backoff.get(channel, HORIZON_SECONDS)))

    async def _sweep(self) -> None:
        while not self._closed:
            try:
                found = await self._encounters.records.due(self._encounters.now() + HORIZON_SECONDS)
            except Unavailable as error:
                log.warning("The clock cannot read the database: %s", error)
                await asyncio.sleep(10)
                continue
            for due in found:
                if shard_of(due.guild, self._client) in self._online and due.channel not in self._backoff:
                    self._arm(due.channel, due.at)
            return

    def _arm(self, channel: Key, at: float | None) -> None:
        """Keeps the earlier of two times: waking early is harmless, as the timer is then set again."""
        now = self._encounters.now()
        if at is None or at > now + HORIZON_SECONDS or self._closed:
            return
        if channel in self._timers:
            if self._timers[channel][0] <= at:
                return
            self._timers[channel][1].cancel()
        self._timers[channel] = at, asyncio.create_task(self._ring(channel, at))

    async def _ring(self, channel: Key, at: float) -> None:
        await self._sleep(max(0.001, at - self._encounters.now()))
        del self._timers[channel]
        if channel in self._tending:
            self._arm(channel, self._encounters.now() + 0.2)
        elif (held := self._held_until.get(channel, 0) - asyncio.get_running_loop().time()) > 0:
            self._arm(channel, self._encounters.now() + min(held, SWEEP_SECONDS))  # which is within the horizon
        else:
            self._held_until.pop(channel, None)
            self._tending[channel] = asyncio.create_task(self._tend(channel))

    async def _tend(self, channel: Key) -> None:
        # Set beforehand, since a failure asks to be woken again before it reaches the handlers below.
        wait = self._backoff[channel] = min(2 * self._backoff.get(channel, FIRST_RETRY_SECONDS / 2), LAST_RETRY_SECONDS)
        try:
            with suppress(Refusal):  # the turn was taken just in time, or the fight cannot be read
                await self._catch_up(channel)
            del self._backoff[channel]
        except Exception as error:
            if asked := messages.wait_asked(error):
                self._held_until[channel] = asyncio.get_running_loop().time() + asked
            if isinstance(error, (Unavailable, *SEND_FAULTS)):
                log.warning("Channel %s will be tried again in %d s: %s", channel, max(wait, asked), describe(error))
            else:
                log.exception("The clock failed in channel %s", channel)
            self._arm(channel, self._encounters.now() + wait)
        finally:
            del self._tending[channel]

    async def _catch_up(self, channel: Key) -> None:
        encounters = self._encounters
        encounter = await encounters.get(channel)
        if shard_of(encounter.guild, self._client) not in self._online:
            return
        for number in encounter.table.outbox:
            encounter = await encounters.get(channel)
            if number in encounter.table.outbox and encounters.outbox.claim(encounter, number):
                await self._post(encounter, number)
        encounter = await encounters.get(channel)
        clock, alarm = encounter.table.clock, encounter.next_alarm
        if alarm is not None and alarm <= encounters.now():
            action = Alarm(turn=clock.turn) if clock else CarryOn()
            outcome = await encounters.act(channel, ComeBack() if alarm == encounter.next_return else action, Actor())
            if outcome.entry.public:
                await self._post(outcome.encounter, outcome.entry.number, outcome.entry)
        else:
            self._arm(channel, alarm)

    async def _post(self, encounter: Encounter, number: int, entry: Entry | None = None) -> None:
        delivered = False
        try:
            entry = entry or await self._encounters.records.entry(encounter.id, number)
            if entry:
                await self._trackers.go_first(encounter, entry)
                await self._post_entry(encounter.but(channel=entry.channel or encounter.channel), entry)
                self._trackers.refresh(encounter)
            delivered = True
        except discord.HTTPException as error:
            if not _shuts_us_out(error):
                raise
            log.warning(
                "Channel %d cannot be written to, so its fight is paused: %s", encounter.channel, describe(error)
            )
            await self._cut_off(encounter.key, gone=code_of(error) == messages.UNKNOWN_CHANNEL)
        finally:
            self._encounters.report(encounter, number, delivered)

    async def _post_entry(self, encounter: Encounter, entry: Entry) -> None:
        """If Discord objects to the card itself, as AutoMod may, the ping still goes out."""
        card = late_card(encounter, entry, self._encounters.now())
        for attempt in (card, bare_card(card.pings)):
            try:
                sent = await self._send(encounter, attempt, messages.nonce_of(encounter, entry.number))
            except discord.HTTPException as error:
                if is_passing(error) or _shuts_us_out(error) or error.status == 404:
                    raise
                log.warning("Discord refused a card in channel %d: %s", encounter.channel, describe(error))
            else:
                if attempt is card:
                    self._trackers.round_cards.posted(encounter, entry.number, sent[-1])
                    await self._encounters.records.note_messages(encounter.id, entry, sent)
                return

    async def _send(self, encounter: Encounter, card: Card, nonce: str) -> list[int]:
        """Gives the ids of the card's messages, of which its own is the last."""
        channel = self._client.get_partial_messageable(encounter.channel, guild_id=encounter.guild)
        sent = {}
        for part, its_nonce in messages_of(card, nonce):
            for pictures in (self._pictures, None):
                files = await portraits_for(part, pictures)
                await self._pacer.wait()
                try:
                    sent[its_nonce] = await channel.send(nonce=its_nonce, **arguments(part, encounter, files))
                    break
                except discord.Forbidden:
                    if not files:  # else it may be only Attach Files that is missing
                        raise
        return [message.id for message in sent.values()][: len(card.before) + 1]

    async def _cut_off(self, channel: Key, gone: bool) -> None:
        with suppress(Refusal, Unavailable):
            await self._encounters.act(channel, CutOff(why="gone" if gone else "unreachable"), Actor())


def _shuts_us_out(error: discord.HTTPException) -> bool:
    if error.code in messages.BLOCKED_FOR_ITS_TEXT:
        return False
    closed = (messages.UNKNOWN_CHANNEL, messages.UNKNOWN_GUILD, messages.THREAD_ARCHIVED, messages.THREAD_LOCKED)
    return error.status == 403 or error.code in closed  # any other 404 is a proxy's, or a fault of Discord's
