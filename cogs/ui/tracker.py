"""The pinned tracker. It is a convenience: nothing here may hold up play, or raise into it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from cachetools import LRUCache

from cogs.ui import messages
from cogs.ui.messages import SEND_FAULTS, Pacer, arguments, code_of, describe, is_passing, replacing, wait_asked
from cogs.ui.painter import Painter
from cogs.ui.round_cards import RoundCards
from db.errors import Unavailable
from db.stores import Stores
from rules.actions.timers import NoteTracker
from rules.core.play import Actor
from rules.core.view import view
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.permissions import Trouble
from rules.embeds.pictures.compose import scene_of
from rules.embeds.status import tracker as tracker_page
from rules.embeds.turn_controls import MORE
from rules.model.events import Began, Entry, Opened
from rules.model.table import Encounter, Tracker
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Tell = Callable[[Trouble], Awaitable[bool]]

_MOST_RETRIES = 4
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 5, 1_800
HEAD_START_SECONDS = 2  # the longest that a fight's first card waits for its tracker


@dataclass
class _Backoff:
    failures: int = 0
    until: float = 0

    def fail(self, now: float, at_least: float = 0) -> None:
        self.until = now + max(at_least, min(FIRST_RETRY_SECONDS * 2**self.failures, LAST_RETRY_SECONDS))
        self.failures += 1


@dataclass
class _State:
    tracker: Tracker
    saved: Tracker
    pending: Encounter | None = None
    version: int = 0
    writing: asyncio.Lock = field(default_factory=asyncio.Lock)
    tell: Tell | None = None
    shown: int | None = None  # a hash of the embed and its picture's scene
    missing: Trouble | None = None
    posting: _Backoff = field(default_factory=_Backoff)
    attaching: _Backoff = field(default_factory=_Backoff)
    pinning: _Backoff = field(default_factory=_Backoff)


class Trackers:
    def __init__(self, client: discord.Client, stores: Stores, pacer: Pacer, gap: float) -> None:
        """However fast a fight goes, its tracker is edited at most once every `gap` seconds."""
        self._client, self._encounters, self._pacer, self._gap = client, stores.encounters, pacer, gap
        self.painter = Painter(stores.pictures)
        self.round_cards = RoundCards(client, stores.encounters, pacer)
        self._busy: dict[int, tuple[_State, asyncio.Task[None]]] = {}
        self._idle: LRUCache[int, _State] = LRUCache(5_000)

    def refresh(self, encounter: Encounter, tell: Tell | None = None) -> None:
        """`tell` reaches a GM in private, if one caused this."""
        if encounter.id in self._busy:
            state = self._busy[encounter.id][0]
        elif encounter.fight.phase == "fighting" or encounter.table.tracker.message:
            state = self._idle.pop(encounter.id, _State(encounter.table.tracker, encounter.table.tracker))
            self._busy[encounter.id] = state, asyncio.create_task(self._keep_up(encounter.id, state))
        else:
            return
        if state.pending is None or state.pending.version < encounter.version:
            state.pending = encounter
        state.tell = tell or state.tell

    async def go_first(self, encounter: Encounter, entry: Entry) -> None:
        """As a fight begins, its tracker and the notice of its pin go up ahead of the card, which has the buttons."""
        begins = encounter.fight.phase == "fighting" and any(isinstance(e, Began | Opened) for e in entry.events)
        if not begins or encounter.table.tracker.message or encounter.id in self._busy or encounter.id in self._idle:
            return
        if self._pacer.backlog > HEAD_START_SECONDS:
            return
        state = self._idle[encounter.id] = _State(encounter.table.tracker, encounter.table.tracker)
        channel = self._client.get_partial_messageable(encounter.channel, guild_id=encounter.guild)
        try:
            async with asyncio.timeout(HEAD_START_SECONDS), state.writing:
                await self._pacer.wait()
                await self._show(channel, encounter, state)
                await self._pin(channel, encounter, state)
        except (TimeoutError, *SEND_FAULTS):
            pass  # the next refresh does what is left, and its nonce keeps it from posting twice
        except Exception:
            log.exception("The tracker of encounter %d failed", encounter.id)

    def close(self) -> None:
        for _, task in list(self._busy.values()):
            task.cancel()

    async def _keep_up(self, encounter_id: int, state: _State) -> None:
        try:
            while state.pending:
                await asyncio.sleep(min(max(0, state.posting.until - self._encounters.now()), LAST_RETRY_SECONDS))
                await self._encounters.await_a_lull(3)
                await self._pacer.wait()
                async with state.writing:
                    encounter, state.pending = state.pending, None
                    if encounter.version >= state.version:  # a card that was slow to post brings an older one
                        state.version = encounter.version
                        await self._update(encounter, state)
                await self.round_cards.update(encounter)
                await asyncio.sleep(self._gap)
        except Exception:
            log.exception("The tracker of encounter %d failed", encounter_id)
        finally:
            state.pending = state.tell = None
            del self._busy[encounter_id]
            self._idle[encounter_id] = state

    async def _update(self, encounter: Encounter, state: _State) -> None:
        channel = self._client.get_partial_messageable(encounter.channel, guild_id=encounter.guild)
        try:
            await self._show(channel, encounter, state)
        except SEND_FAULTS as error:
            log.warning("The tracker in channel %d was not updated: %s", encounter.channel, describe(error))
            state.posting.fail(self._encounters.now(), wait_asked(error))
            if isinstance(error, discord.Forbidden):
                state.missing = "post"
            elif is_passing(error) and state.posting.failures <= _MOST_RETRIES:
                state.pending = state.pending or encounter
        else:
            state.posting = _Backoff()
            state.missing = None if state.missing == "post" else state.missing
            await self._pin(channel, encounter, state)
        tell, state.tell = state.tell, None
        if state.missing and tell and not state.tracker.warned and await tell(state.missing):
            state.tracker = state.tracker.but(warned=True)
        if state.tracker != state.saved:
            state.saved = state.tracker
            with suppress(Refusal, Unavailable):
                note = NoteTracker(encounter=encounter.id, tracker=state.tracker)
                await self._encounters.act(encounter.channel, note, Actor())

    async def _show(self, channel: discord.PartialMessageable, encounter: Encounter, state: _State) -> None:
        embed, more = tracker_page(encounter, self._encounters.now())
        card = Card(embed, controls=[[Control("Show every page", "page", "status 0"), MORE] if more else [MORE]])
        scene = scene_of(encounter, view(encounter)) if self._encounters.now() >= state.attaching.until else None
        shown = hash((embed.title, embed.description, scene))
        if state.tracker.message and shown == state.shown:
            return
        picture = await self.painter.paint(scene) if scene else None
        try:
            await self._put_up(channel, encounter, state, card._replace(picture=picture))
        except discord.Forbidden:
            if picture is None:
                raise
            # Without Attach Files, the words must still get through.
            await self._pacer.wait()
            await self._put_up(channel, encounter, state, card._replace(embed=embed.set_image(url=None)))
            state.attaching.fail(self._encounters.now())
            state.missing, shown = "attach", hash((embed.title, embed.description, None))
        else:
            if picture:
                state.attaching, state.missing = _Backoff(), None if state.missing == "attach" else state.missing
        state.shown = shown

    async def _put_up(
        self, channel: discord.PartialMessageable, encounter: Encounter, state: _State, card: Card
    ) -> None:
        if old := state.tracker.message:
            try:
                await channel.get_partial_message(old).edit(**replacing(arguments(card, encounter)))
            except discord.HTTPException as error:
                if error.code not in (messages.UNKNOWN_MESSAGE, messages.TOO_MANY_EDITS):
                    raise
                await self._repost(channel, encounter, state, card, remove=error.code == messages.TOO_MANY_EDITS)
        else:
            await self._repost(channel, encounter, state, card, remove=False)

    async def _repost(
        self, channel: discord.PartialMessageable, encounter: Encounter, state: _State, card: Card, remove: bool
    ) -> None:
        old = state.tracker.message
        if encounter.fight.phase != "fighting":
            state.tracker = state.tracker if remove else state.tracker.but(message=None, pinned=False)
            return
        if old:
            await self._pacer.wait()
        posted = await channel.send(nonce=f"t{old or encounter.id:x}", silent=True, **arguments(card, encounter))
        state.tracker = state.tracker.but(message=posted.id, pinned=False)
        if [embed.description for embed in posted.embeds] != [embed.description for embed in card.embeds]:
            # An earlier try had landed after all, and for the same nonce Discord gave that one back.
            await self._pacer.wait()
            await posted.edit(**replacing(arguments(card, encounter)))
        if old and remove:
            await self._pacer.wait()
            with suppress(*SEND_FAULTS):
                await channel.get_partial_message(old).delete()

    async def _pin(self, channel: discord.PartialMessageable, encounter: Encounter, state: _State) -> None:
        """An ended fight's tracker is unpinned, as a channel has only so many pins."""
        wanted = encounter.fight.phase != "ended"
        if not state.tracker.message or state.tracker.pinned == wanted or self._encounters.now() < state.pinning.until:
            return
        message = channel.get_partial_message(state.tracker.message)
        await self._pacer.wait()
        try:
            await (message.pin() if wanted else message.unpin())
        except SEND_FAULTS as error:
            state.pinning.fail(self._encounters.now(), wait_asked(error))
            if wanted and code_of(error) == messages.TOO_MANY_PINS:
                state.missing = "full"
            elif wanted and not is_passing(error) and code_of(error) != messages.UNKNOWN_MESSAGE:
                state.missing = "pin"
        else:
            state.tracker = state.tracker.but(pinned=wanted)
            state.missing = state.missing if state.missing == "attach" else None
