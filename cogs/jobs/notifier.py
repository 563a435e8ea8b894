"""DMs for those who asked with /notify. They are a courtesy: nothing here may hold up play, or raise into it."""

import asyncio
import hashlib
import logging
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import discord

from cogs.ui import messages
from cogs.ui.messages import SEND_FAULTS, Pacer, arguments, code_of, describe, is_passing, wait_asked
from db.encounters import Encounters
from db.errors import Unavailable
from db.notices import Notices
from rules.core.consent import followers
from rules.embeds.cards import Card
from rules.embeds.notices import closed_card, turn_notices
from rules.model.table import Encounter

log = logging.getLogger(__name__)

MOST_WAITING = 2_000
RETRY_SECONDS = (30, 120, 600)
SLOW_DOWN_SECONDS = 1  # before the next DM, once Discord says that they are opened too fast


class _Notice(NamedTuple):
    channel: int
    encounter: int
    entry: int
    only: int | None = None  # the user whose DM is being tried again
    failures: int = 0


class Notifier:
    """A fight's own process sends its DMs, one at a time, paced with its posts so that they delay no deadline."""

    def __init__(self, client: discord.Client, encounters: Encounters, notices: Notices, pacer: Pacer) -> None:
        self._client, self._encounters, self._notices, self._pacer = client, encounters, notices, pacer
        self._waiting: deque[_Notice] = deque(maxlen=MOST_WAITING)
        self._sending: asyncio.Task[None] | None = None
        self._closed = False
        encounters.on_shown = self._shown

    def close(self) -> None:
        self._closed = True
        if self._sending:
            self._sending.cancel()

    def _shown(self, encounter: Encounter, entry: int) -> None:
        if (clock := encounter.table.clock) and (clock.turn == entry or clock.reminded):
            self._queue(_Notice(encounter.channel, encounter.id, entry))

    def _queue(self, notice: _Notice) -> None:
        if not self._closed:
            self._waiting.append(notice)
            self._sending = self._sending or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._encounters.await_a_lull(3)
                notice = self._waiting.popleft()
                try:
                    await self._notify(notice)
                except Unavailable as error:
                    log.warning("No DMs were sent for channel %d: %s", notice.channel, error)
                except Exception:
                    log.exception("The DMs for channel %d failed", notice.channel)
        finally:
            self._sending = None

    async def _notify(self, notice: _Notice) -> None:
        encounter = await self._encounters.find(notice.channel)  # as it is now: the turn may have been taken meanwhile
        if encounter is None or encounter.id != notice.encounter:
            return
        wanted = await self._notices.wanted(followers(encounter))
        if not (wanted and (entry := await self._encounters.records.entry(encounter.id, notice.entry))):
            return
        for user, card in turn_notices(encounter, entry, self._encounters.now()).items():
            try:
                if user in wanted and notice.only in (None, user):
                    await self._send(user, wanted[user], card, _nonce(encounter.id, notice.entry, user))
            except SEND_FAULTS as error:
                log.warning("A DM for channel %d was not sent: %s", notice.channel, describe(error))
                await self._recover(error, notice, user, encounter)

    async def _recover(self, error: Exception, notice: _Notice, user: int, encounter: Encounter) -> None:
        code = code_of(error)
        if code in messages.DMS_CLOSED:
            await self._give_up(user, encounter)
        elif code == messages.UNKNOWN_CHANNEL:
            await self._notices.note_channel(user, None)
            self._retry(notice, user)
        elif code == messages.DMS_TOO_FAST:
            self._retry(notice, user)
            await asyncio.sleep(SLOW_DOWN_SECONDS)
        elif is_passing(error):
            self._retry(notice, user, wait_asked(error))

    def _retry(self, notice: _Notice, user: int, at_least: float = 0) -> None:
        if notice.failures < len(RETRY_SECONDS):
            again = notice._replace(only=user, failures=notice.failures + 1)
            asyncio.get_running_loop().call_later(max(at_least, RETRY_SECONDS[notice.failures]), self._queue, again)

    async def _send(self, user: int, channel: int | None, card: Card, nonce: str) -> None:
        if channel is None:
            await self._pacer.wait()
            channel = (await self._client.create_dm(discord.Object(user))).id
            await self._notices.note_channel(user, channel)
        await self._pacer.wait()
        await self._client.get_partial_messageable(channel).send(nonce=nonce, **arguments(card))

    async def _give_up(self, user: int, encounter: Encounter) -> None:
        """Discord bans an address for too many refused requests, so closed DMs are tried once only."""
        if await self._notices.stop(user) and (card := closed_card(encounter, user)):
            channel = self._client.get_partial_messageable(encounter.channel, guild_id=encounter.guild)
            await self._pacer.wait()
            with suppress(*SEND_FAULTS):
                await channel.send(silent=True, **arguments(card))


def _nonce(encounter: int, entry: int, user: int) -> str:
    """Discord drops a repeat of the same nonce from one author, so each DM has its own."""
    return hashlib.sha256(f"{encounter}:{entry}:{user}".encode()).hexdigest()[:25]
