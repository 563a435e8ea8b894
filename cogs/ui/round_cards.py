"""Keeping a declared round's card up to date. Like the tracker, it is a convenience that never holds up play."""

import logging
from contextlib import suppress

import discord
from cachetools import LRUCache

from cogs.ui.messages import SEND_FAULTS, Pacer, arguments, describe, replacing
from db.encounters import Encounters
from db.errors import Unavailable
from rules.actions.timers import NoteRoundCard
from rules.core.play import Actor
from rules.embeds.cards import Card, closed_round_card, opens_a_round, round_card
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_REMEMBERED = 10_000


class RoundCards:
    def __init__(self, client: discord.Client, encounters: Encounters, pacer: Pacer) -> None:
        self._client, self._encounters, self._pacer = client, encounters, pacer
        self._unnoted: LRUCache[int, list[tuple[int, int, int]]] = LRUCache(_REMEMBERED)  # entry, round and message
        self._shown: LRUCache[int, int] = LRUCache(_REMEMBERED)  # by message, a hash of what it shows

    def posted(self, encounter: Encounter, entry: int, message: int | None) -> None:
        """Called with the card of any log entry. The next `update` saves where a round's is."""
        if message and opens_a_round(encounter, entry):
            self._unnoted.setdefault(encounter.id, []).append((entry, encounter.fight.round, message))

    async def update(self, encounter: Encounter) -> None:
        for entry, round_, message in self._unnoted.pop(encounter.id, []):
            try:
                note = NoteRoundCard(encounter=encounter.id, entry=entry, message=message)
                await self._encounters.act(encounter.channel, note, Actor())
            except Refusal:
                await self._edit(encounter, message, closed_round_card(encounter, round_))
            except Unavailable as error:
                log.warning("The round's card in channel %d was not noted: %s", encounter.channel, error)
                self._unnoted.setdefault(encounter.id, []).append((entry, round_, message))
        if encounter.table.round_card or encounter.table.played_card:
            with suppress(Refusal, Unavailable):
                await self._show(await self._encounters.get(encounter.channel))

    async def _show(self, encounter: Encounter) -> None:
        current, played = encounter.table.round_card, encounter.table.played_card
        if played and played.message:
            await self._edit(encounter, played.message, closed_round_card(encounter, played.round))
        if current and current.message and not encounter.table.unfinished:
            await self._edit(encounter, current.message, round_card(encounter, self._encounters.now()))

    async def _edit(self, encounter: Encounter, message: int, card: Card) -> None:
        """Its pings are left as they were. One that fails is tried again when the card next changes."""
        shown = hash((card.embeds[0].description, *(tuple(row) for row in card.controls)))
        if self._shown.get(message) == shown:
            return
        self._shown[message] = shown
        channel = self._client.get_partial_messageable(encounter.channel, guild_id=encounter.guild)
        await self._pacer.wait()
        options = replacing(arguments(card, encounter))
        del options["content"]
        try:
            await channel.get_partial_message(message).edit(**options)
        except SEND_FAULTS as error:
            log.warning("The round's card in channel %d was not updated: %s", encounter.channel, describe(error))
