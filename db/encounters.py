"""The per-channel store. Every change to a fight goes through `open` or `act`."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import select

from db import notes
from db.database import Database
from db.errors import AlreadyDone, Conflict, Unavailable
from db.outbox import Outbox
from db.pictures import Pictures
from db.records import Records, encounter_of
from db.saves import Save, Saver
from db.tables import ENCOUNTERS
from rules import engine
from rules.actions.base import Action
from rules.actions.history import Rewind
from rules.actions.lifecycle import Opening
from rules.core.play import Actor
from rules.dice import Dice
from rules.engine import Outcome
from rules.files import codec
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Draft = Callable[[Outcome], object]

CACHED_FIGHTERS = 12_000  # memory follows fighters rather than fights
AT_ONCE = 64  # in a rush the rest wait their turn, which leaves the loop free to acknowledge them in time
RETRY_SECONDS = 10
CROWD = 12  # with more fighters than this, or a map, a step can take long enough to need a thread
RUSH = 10  # channels being answered at once
LULL_POLL_SECONDS = 0.25
TRUST_SECONDS = 1  # how long the cache is used without asking whether another process has erased someone


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no fight in this channel. Start one with /encounter new.")


class UnreadableFight(Refusal):
    def __init__(self, encounter_id: int, newer: bool) -> None:
        self.encounter_id, self.newer = encounter_id, newer
        super().__init__(
            "This channel's fight was saved by a newer Quintain. Ask whoever runs the bot to upgrade it."
            if newer
            else "This channel's fight is damaged, and I can't read it. Whoever runs the bot can restore it from a "
            "backup, or /encounter new sets it aside and starts another."
        )


def _weight(encounter: Encounter | None) -> int:
    return 1 if encounter is None else 2 + len(encounter.fight.fighters)


class Encounters:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], float], linger: float = 0.02) -> None:
        """A delivery waits `linger` seconds to be saved with the channel's next action, before being saved alone."""
        self._database, self._dice, self.now, self._linger = database, dice, now, linger
        self._saver = Saver(database)
        self.records = Records(database)
        self.pictures = Pictures(database)
        self.outbox = Outbox()
        self.on_saved: Callable[[Encounter], None] = lambda encounter: None
        self.on_shown: Callable[[Encounter, int], None] = lambda encounter, entry: None
        self.on_doubt: Callable[[int], None] = lambda channel: None  # something may be saved and not yet shown
        self.on_stale: Callable[[], None] = lambda: None  # another process has changed fights
        self._last_erasure: str | None = None
        self._asked_at = 0.0
        self._cache: LRUCache[int, Encounter | None] = LRUCache(CACHED_FIGHTERS, _weight)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._admitted = asyncio.Semaphore(AT_ONCE)
        self._noting: asyncio.Task[None] | None = None

    async def get(self, channel: int) -> Encounter:
        """The channel's latest encounter, which may have ended."""
        if encounter := await self.find(channel):
            return encounter
        raise NoFight

    async def find(self, channel: int) -> Encounter | None:
        await self._heed_erasures()
        if channel in self._cache:
            return self._cache[channel]
        async with self._lock(channel):
            return await self._load(channel)

    async def open(self, guild: int, channel: int, action: Opening, actor: Actor, interaction: int) -> Outcome:
        assert actor.user is not None
        await self._heed_erasures()
        async with self._lock(channel):
            try:
                previous = await self._load(channel)
                replaces = previous.id if previous else None
            except UnreadableFight as unreadable:
                if unreadable.newer:
                    raise
                previous, replaces = None, unreadable.encounter_id
            blank = action.blank(interaction, guild, channel, actor.user)
            outcome = engine.apply(blank, action.but(previous=previous), actor, self._dice, self.now())
            await self._save(
                Save(None, outcome.encounter, self.now(), outcome.entry, outcome.step, interaction, replaces)
            )
            return outcome

    async def act(
        self, channel: int, action: Action, actor: Actor, interaction: int | None = None, draft: Draft | None = None
    ) -> Outcome:
        """Saved before it returns. If the entry is public, the caller must then report on its delivery.

        `draft`, if given, is shown the outcome once it is saved.
        """
        await self._heed_erasures()
        async with self._lock(channel), self._admitted:
            try:
                outcome = await self._act(channel, action, actor, interaction)
            except Conflict:
                outcome = await self._act(channel, action, actor, interaction)
        if draft:
            draft(outcome)
        return outcome

    async def _act(self, channel: int, action: Action, actor: Actor, interaction: int | None) -> Outcome:
        before = await self._load(channel)
        if before is None:
            raise NoFight
        if isinstance(action, Rewind):
            action = action.but(snapshots=await self.records.snapshots(before.id, action.needs(before.table.history)))
        now = self.now()
        step = partial(engine.apply, self.outbox.applied_to(before), action, actor, self._dice, now)
        outcome = await asyncio.to_thread(step) if len(before.fight.fighters) > CROWD or before.fight.grid else step()
        await self._save(Save(before, outcome.encounter, now, outcome.entry, outcome.step, interaction))
        return outcome

    def report(self, encounter: Encounter, entry: int, delivered: bool) -> None:
        self.outbox.report(encounter, entry, self.now() if delivered else None)
        if delivered:
            self.on_shown(encounter, entry)
        else:
            self.on_doubt(encounter.channel)
        if self._noting is None:
            self._noting = asyncio.create_task(self._keep_noting())

    async def await_a_lull(self, most_seconds: float) -> None:
        """Answers come first: in a rush, work that can wait would make them late."""
        for _ in range(round(most_seconds / LULL_POLL_SECONDS)):
            if len(self._locks) + self.outbox.channels_sending < RUSH:
                return
            await asyncio.sleep(LULL_POLL_SECONDS)

    def forget(self, channel: int) -> None:
        """For when its encounter has been deleted."""
        self._cache.pop(channel, None)

    async def close(self) -> None:
        if self._noting:
            self._noting.cancel()
        await self._saver.finish()
        await self._note_deliveries()

    async def _heed_erasures(self) -> None:
        if abs(self.now() - self._asked_at) < TRUST_SECONDS:
            return
        self._asked_at = self.now()
        with suppress(Unavailable):
            known, self._last_erasure = self._last_erasure, await notes.read(self._database, notes.LAST_ERASURE)
            if known not in (None, self._last_erasure):
                self._cache.clear()
                self.on_stale()

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.get(channel) or self._locks.setdefault(channel, asyncio.Lock())

    async def _load(self, channel: int) -> Encounter | None:
        if channel not in self._cache:
            query = select(ENCOUNTERS).where(ENCOUNTERS.c.channel_id == channel)
            rows = await self._database.rows(query)
            try:
                self._cache[channel] = encounter_of(rows[0]) if rows else None
            except codec.Unreadable as error:
                log.warning("Encounter %d, in channel %d, cannot be read: %s", rows[0].id, channel, error)
                raise UnreadableFight(rows[0].id, error.newer) from None
        return self._cache[channel]

    async def _save(self, save: Save) -> None:
        channel = save.after.channel
        try:
            await self._saver.save(save)
        except BaseException as error:
            # A commit can land although its connection is lost, so only the database knows what is true now.
            self.forget(channel)
            self.on_doubt(channel)
            if isinstance(error, Conflict) and save.interaction and await self.records.has(save.interaction):
                raise AlreadyDone from None
            raise
        self._cache[channel] = save.after
        self.outbox.saved(save.after, save.entry)
        self.on_saved(save.after)

    async def _keep_noting(self) -> None:
        try:
            while self.outbox.settled_channels():
                await asyncio.sleep(self._linger)
                await self.await_a_lull(1)
                if not await self._note_deliveries():
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._noting = None

    async def _note_deliveries(self) -> bool:
        noted = await asyncio.gather(*map(self._note, self.outbox.settled_channels()))
        return all(noted)

    async def _note(self, channel: int) -> bool:
        async with self._lock(channel):
            if not self.outbox.settled(channel):
                return True
            try:
                before = await self._load(channel)
                if before is None or (after := self.outbox.applied_to(before)) is before:
                    self.outbox.forget(channel)
                else:
                    await self._save(Save(before, after.but(version=before.version + 1), self.now()))
            except UnreadableFight:
                self.outbox.forget(channel)
            except Unavailable:
                return False
        return True
