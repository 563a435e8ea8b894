"""The per-channel store. Every change to a fight goes through `open` or `act`."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import select

from db import notes
from db.database import Database
from db.errors import AlreadyDone, Conflict, Unavailable, UnreadableFight
from db.outbox import Outbox
from db.parties import Parties
from db.records import Records, aside, encounter_of
from db.saves import Save, Saver
from db.tables import ENCOUNTERS
from rules.actions.base import Action
from rules.actions.history import Rewind
from rules.actions.lifecycle import Opening
from rules.core.play import Actor
from rules.dice import Dice
from rules.engine import Outcome
from rules.files import codec
from rules.model.party import Place
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Draft = Callable[[Outcome], object]

CACHED_FIGHTERS = 12_000  # plain ones, of about 2 KB each
_PLAIN_FIGHTER = 800  # characters of JSON, which memory follows closely. A 5e wizard can be 25 times that
AT_ONCE = 64  # in a rush the rest wait their turn, which leaves the loop free to acknowledge them in time
RETRY_SECONDS = 10
RUSH = 10  # channels being answered at once
LULL_POLL_SECONDS = 0.25
TRUST_SECONDS = 1  # how long the cache is used without asking whether another process has erased someone


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no fight in this channel. Start one with /encounter new.")


def _weight(encounter: Encounter | None) -> int:
    if encounter is None:
        return 1
    return min(2 + len(codec.FIGHT.dump(encounter.fight)) // _PLAIN_FIGHTER, CACHED_FIGHTERS)


class Encounters:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], float], linger: float = 0.02) -> None:
        """A delivery waits `linger` seconds to be saved with the channel's next action, before being saved alone."""
        self._database, self._dice, self.now, self._linger = database, dice, now, linger
        self._saver = Saver(database)
        self.records = Records(database)
        self.parties = Parties(database, self, dice)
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
        async with self.lock(channel):
            return await self.load(channel)

    async def open(self, guild: int, channel: int, action: Opening, actor: Actor, interaction: int) -> Outcome:
        assert actor.user is not None
        await self.parties.adopt(actor.place or Place(channel, channel))
        async with self.lock(channel):
            try:
                previous = await self.load(channel)
                replaces = previous.id if previous else None
            except UnreadableFight as unreadable:
                if unreadable.newer:
                    raise
                previous, replaces = None, unreadable.encounter_id
            blank = action.blank(interaction, guild, channel, actor.user)
            now = self.now()
            async with self.parties.play(blank, action.but(previous=previous), actor, now) as (outcome, also):
                await self.save(
                    Save(None, outcome.encounter, now, outcome.entry, outcome.step, interaction, replaces), *also
                )
            return outcome

    async def act(
        self, channel: int, action: Action, actor: Actor, interaction: int | None = None, draft: Draft | None = None
    ) -> Outcome:
        """Saved before it returns. If the entry is public, the caller must then report on its delivery.

        `draft`, if given, is shown the outcome once it is saved.
        """
        await self.parties.adopt_before(channel, actor)
        # Admitted fights may be waiting for a party's lock, so whoever holds that must not wait to be admitted.
        async with self.lock(channel), self._admitted if channel > 0 else nullcontext():
            try:
                outcome = await self._act(channel, action, actor, interaction)
            except Conflict:
                outcome = await self._act(channel, action, actor, interaction)
        if draft:
            draft(outcome)
        return outcome

    async def _act(self, channel: int, action: Action, actor: Actor, interaction: int | None) -> Outcome:
        before = await self.load(channel)
        if before is None:
            raise NoFight
        if isinstance(action, Rewind):
            action = action.but(snapshots=await self.records.snapshots(before.id, action.needs(before.table.history)))
        now = self.now()
        async with self.parties.play(self.outbox.applied_to(before), action, actor, now) as (outcome, also):
            await self.save(Save(before, outcome.encounter, now, outcome.entry, outcome.step, interaction), *also)
        return outcome

    def report(self, encounter: Encounter, entry: int, delivered: bool) -> None:
        self.outbox.report(encounter, entry, self.now() if delivered else None)
        if delivered:
            self.on_shown(encounter, entry)
        else:
            self.on_doubt(encounter.key)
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

    def lock(self, channel: int) -> asyncio.Lock:
        return self._locks.get(channel) or self._locks.setdefault(channel, asyncio.Lock())

    def holds(self, channel: int) -> bool:
        return channel in self._cache

    async def load(self, channel: int) -> Encounter | None:
        """It needs the channel's lock, unless the store already `holds` it."""
        if channel not in self._cache:
            query = select(ENCOUNTERS).where(ENCOUNTERS.c.channel_id == channel)
            rows = await self._database.rows(query)
            try:
                self._cache[channel] = await aside(len(rows[0].fight), lambda: encounter_of(rows[0])) if rows else None
            except codec.Unreadable as error:
                log.warning("Encounter %d, in channel %d, cannot be read: %s", rows[0].id, channel, error)
                raise UnreadableFight(rows[0].id, error.newer) from None
        return self._cache[channel]

    async def save(self, save: Save, *also: Save) -> None:
        """One transaction, under the lock of each."""
        try:
            await self._saver.save(save, *also)
        except BaseException as error:
            # A commit can land although its connection is lost, so only the database knows what is true now.
            for one in (save, *also):
                self.forget(one.after.key)
                self.on_doubt(one.after.key)
            if isinstance(error, Conflict) and save.interaction and await self.records.has(save.interaction):
                raise AlreadyDone from None
            raise
        for one in (save, *also):
            self._cache[one.after.key] = one.after
            self.outbox.saved(one.after, one.entry)
            self.on_saved(one.after)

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
        async with self.lock(channel):
            if not self.outbox.settled(channel):
                return True
            try:
                before = await self.load(channel)
                if before is None or (after := self.outbox.applied_to(before)) is before:
                    self.outbox.forget(channel)
                else:
                    await self.save(Save(before, after.but(version=before.version + 1), self.now()))
            except UnreadableFight:
                self.outbox.forget(channel)
            except Unavailable:
                return False
        return True
