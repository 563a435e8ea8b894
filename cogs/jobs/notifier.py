"""DMs for those who asked with /notify. They are a courtesy: nothing here may hold up play, or raise into it."""

import asyncio
import hashlib
import logging
from collections import deque
from contextlib import suppress

import discord

from cogs.ui.messages import SEND_FAULTS, Pacer, arguments, describe, is_passing
from db.encounters import Encounters
from db.errors import Unavailable
from db.notices import Notices
from rules.embeds.cards import Card
from rules.embeds.notices import closed_card, turn_notices
from rules.model.table import Encounter

log = logging.getLogger(__name__)

MOST_WAITING = 2_000


class Notifier:
    """A fight's own process sends its DMs, one at a time, paced with its posts so that they delay no deadline."""

    def __init__(self, client: discord.Client, encounters: Encounters, notices: Notices, pacer: Pacer) -> None:
        self._client, self._encounters, self._notices, self._pacer = client, encounters, notices, pacer
        self._waiting: deque[tuple[int, int, int]] = deque(maxlen=MOST_WAITING)  # channel, encounter, entry
        self._sending: asyncio.Task[None] | None = None
        encounters.on_shown = self._shown

    def close(self) -> None:
        if self._sending:
            self._sending.cancel()

    def _shown(self, encounter: Encounter, entry: int) -> None:
        if (clock := encounter.table.clock) and (clock.turn == entry or clock.reminded):
            self._waiting.append((encounter.channel, encounter.id, entry))
            self._sending = self._sending or asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                await self._encounters.await_a_lull(3)
                channel, encounter_id, entry = self._waiting.popleft()
                try:
                    await self._notify(channel, encounter_id, entry)
                except Unavailable as error:
                    log.warning("No DMs were sent for channel %d: %s", channel, error)
                except Exception:
                    log.exception("The DMs for channel %d failed", channel)
        finally:
            self._sending = None

    async def _notify(self, channel: int, encounter_id: int, number: int) -> None:
        encounter = await self._encounters.find(channel)  # as it is now, since the turn may have been taken meanwhile
        if encounter is None or encounter.id != encounter_id:
            return
        wanted = await self._notices.wanted(encounter.participants)
        if not (wanted and (entry := await self._encounters.records.entry(encounter.id, number))):
            return
        for user, card in turn_notices(encounter, entry, self._encounters.now()).items():
            try:
                if user in wanted:
                    await self._send(user, wanted[user], card, _nonce(encounter.id, number, user))
            except SEND_FAULTS as error:
                log.warning("A DM for channel %d was not sent: %s", channel, describe(error))
                if not is_passing(error):
                    await self._give_up(user, encounter)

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
