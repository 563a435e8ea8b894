"""The store of fights and parties: it locks, loads, applies and saves. Every action goes through `open` or `act`.

A party's lock is always taken after a fight's.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import select

from db import notes
from db.database import Database
from db.errors import AlreadyDone, Conflict, Unavailable, UnreadableFight
from db.keys import is_party, number_of
from db.outbox import Outbox
from db.parties import PartyReader
from db.records import Records, aside, encounter_of
from db.saves import Save, Saver
from db.tables import ENCOUNTERS
from rules.actions.base import Action
from rules.actions.history import Rewind
from rules.actions.lifecycle import Import, Opening
from rules.campaign import party_record
from rules.campaign.attempt import Attempt
from rules.core.fighters.party import PartyState
from rules.core.play import Actor
from rules.core.posts import is_speech
from rules.dice import Dice
from rules.engine import Outcome
from rules.files import codec
from rules.games.registry import SYSTEMS
from rules.model.party import Key, PartyKey, Place
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Draft = Callable[[Outcome], object]

CACHED_FIGHTERS = 12_000  # plain ones, of about 2 KB each
_PLAIN_FIGHTER = 800  # characters of JSON, which memory follows closely. A 5e wizard can be 25 times that
CROWD, CLUTTER = 12, 60  # past so many fighters, or spells and effects in all, a step is taken in a thread
AT_ONCE = 64  # in a rush the rest wait their turn, which leaves the loop free to acknowledge them in time
RETRY_SECONDS = 10
RUSH = 10  # channels being answered at once
LULL_POLL_SECONDS = 0.25
TRUST_SECONDS = 1  # how long the cache is used without asking whether another process has erased someone


class NoFight(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no fight in this channel. Start one with /fight or /encounter new.")


class _Cached(NamedTuple):
    encounter: Encounter | None = None
    characters: int = 0  # of its fight as JSON


def _weight(cached: _Cached) -> int:
    return min(2 + cached.characters // _PLAIN_FIGHTER, CACHED_FIGHTERS) if cached.encounter else 1


def _is_heavy(encounter: Encounter) -> bool:
    """Whether any step of it could take long enough to hold up other channels."""
    fight = encounter.fight
    if len(fight.fighters) > CROWD or fight.grid or encounter.table.settings.autopilot or encounter.table.unfinished:
        return True
    return sum(len(fighter.sheet.spells) + len(fighter.effects) for fighter in fight.fighters) > CLUTTER


async def _worked_out(step: Callable[[], T], *involved: Encounter | None) -> T:
    heavy = any(_is_heavy(encounter) for encounter in involved if encounter)
    return await asyncio.to_thread(step) if heavy else step()


class Encounters:
    def __init__(self, database: Database, dice: Dice, now: Callable[[], float], linger: float = 0.02) -> None:
        """A delivery waits `linger` seconds to be saved with the channel's next action, before being saved alone."""
        self._database, self._dice, self.now, self._linger = database, dice, now, linger
        self._saver = Saver(database)
        self.records = Records(database)
        self.outbox = Outbox()
        self.on_saved: Callable[[Encounter], None] = lambda encounter: None
        self.on_shown: Callable[[Encounter, int], None] = lambda encounter, entry: None
        self.on_doubt: Callable[[Key], None] = lambda channel: None  # something may be saved and not yet shown
        self.on_stale: Callable[[], None] = lambda: None  # another process has changed fights
        self._last_erasure: str | None = None
        self._asked_at = 0.0
        self._cache: LRUCache[int, _Cached] = LRUCache(CACHED_FIGHTERS, _weight)
        self._parties = PartyReader(database, lambda number: self._cache.get(number, _Cached()).encounter)
        self._merged: LRUCache[Place, None] = LRUCache(10_000)  # where no fight of release 1.0 is left to merge
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._admitted = asyncio.Semaphore(AT_ONCE)
        self._noting: asyncio.Task[None] | None = None

    async def get(self, channel: Key) -> Encounter:
        """The channel's latest encounter, which may have ended."""
        if encounter := await self.find(channel):
            return encounter
        raise NoFight

    async def find(self, channel: Key) -> Encounter | None:
        await self._heed_erasures()
        if (number := number_of(channel)) in self._cache:
            return self._cache[number].encounter
        async with self._lock(channel):
            return await self._load(channel)

    async def parties_at(self, place: Place) -> list[Encounter]:
        """One for each game that has been played there, the one used last first."""
        await self._merge_from_1_0(place)
        found = []
        for system in SYSTEMS:
            with suppress(UnreadableFight):
                found.append(await self.find(PartyKey(place.home, system)))
        return sorted(filter(None, found), key=lambda party: -party.camp.changed_at)

    async def party_state(self, place: Place, user: int, system: str, fight: Encounter | None = None) -> PartyState:
        """As this user's action would find it. It is for a look, and takes no lock."""
        party = next((party for party in await self.parties_at(place) if party.fight.system == system), None)
        return await self._parties.with_sheets(await self._parties.state(place, user, system, party, fight), fight)

    async def open(self, guild: int, channel: int, action: Opening, actor: Actor, interaction: int) -> Outcome:
        assert actor.user is not None
        await self._heed_erasures()
        async with self._lock(channel):
            previous, replaces = await self._load_to_replace(channel)
            blank = action.blank(interaction, guild, channel, actor.user)
            return await self._apply(None, blank, action.but(previous=previous), actor, interaction, replaces)

    async def act(
        self, channel: Key, action: Action, actor: Actor, interaction: int | None = None, draft: Draft | None = None
    ) -> Outcome:
        """Saved before it returns. If the entry is public, the caller must then report on its delivery.

        `draft`, if given, is shown the outcome once it is saved.
        """
        await self._heed_erasures()
        # Admitted fights may be waiting for a party's lock, so whoever holds that must not wait to be admitted.
        async with self._lock(channel), nullcontext() if is_party(number_of(channel)) else self._admitted:
            try:
                outcome = await self._act(channel, action, actor, interaction)
            except Conflict:
                outcome = await self._act(channel, action, actor, interaction)
        if draft:
            draft(outcome)
        return outcome

    async def _act(self, channel: Key, action: Action, actor: Actor, interaction: int | None) -> Outcome:
        stored = await self._load(channel)
        if stored is None:
            raise NoFight
        if isinstance(action, Rewind):
            action = action.but(snapshots=await self.records.snapshots(stored.id, action.needs(stored.table.history)))
            action = action.but(past_speech=not action.redo and await self._spoken_since(stored, action, actor))
        return await self._apply(stored, self.outbox.applied_to(stored), action, actor, interaction)

    async def _spoken_since(self, stored: Encounter, undo: Rewind, actor: Actor) -> bool:
        """Since the step that would be taken back. Of a party's log, only what was said in this channel counts."""
        if latest := undo.snapshots.get(stored.table.history.current):
            here = (None, actor.place.channel if actor.place else None)
            async for entry in self.records.newest_first(stored, latest[0].entry + 1):
                if is_speech(entry) and entry.channel in here:
                    return True
        return False

    async def _apply(
        self,
        stored: Encounter | None,
        before: Encounter,
        action: Action,
        actor: Actor,
        interaction: int | None,
        replaces: int | None = None,
    ) -> Outcome:
        """Under the lock of `before`, which is what is `stored` with its deliveries noted, or else is blank."""
        attempt = Attempt(before, action, actor, self._dice, self.now())

        def saving(outcome: Outcome) -> Save:
            return Save(stored, outcome.encounter, attempt.now, outcome.entry, outcome.step, interaction, replaces)

        if outcome := await _worked_out(attempt.without_party, before):
            await self._save(saving(outcome))
            return outcome
        place, system, fight = attempt.place, before.fight.system, None if before.table.camp else before
        if fight and fight.table.link is None:  # it is new, or of release 1.0
            await self._merge_from_1_0(place)
        async with self._lock(PartyKey(place.home, system)) if fight else nullcontext():
            party, party_id = await self._load_to_replace(PartyKey(place.home, system))
            state = await self._parties.state(place, actor.user, system, party, fight)
            if attempt.reads_sheets:
                imported = action.fight.fighters if isinstance(action, Import) else ()
                state = await self._parties.with_sheets(state, fight, imported)
            outcome, of_party = await _worked_out(lambda: attempt.with_party(state), before, party)
            await self._save(saving(outcome), *self._saving_party(party, party_id, of_party))
        return outcome

    def _saving_party(self, party: Encounter | None, party_id: int | None, outcome: Outcome | None) -> list[Save]:
        if outcome is None:
            return []
        damaged = None if party else party_id
        return [Save(party, outcome.encounter, self.now(), outcome.entry, outcome.step, replaces=damaged)]

    async def _merge_from_1_0(self, place: Place) -> None:
        """Release 1.0 kept no party, so one starts from the fight that ended there. No party's lock may be held."""
        if place in self._merged:
            return
        for fight, ended_at in await self._parties.ended_under_1_0(place):
            key = PartyKey(place.home, fight.fight.system)
            async with self._lock(key):
                party, party_id = await self._load_to_replace(key)
                if merged := party_record.merge_from_1_0(party, fight, place.home, ended_at):
                    await self._save(*self._saving_party(party, party_id, merged))
        self._merged[place] = None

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

    def forget(self, channel: Key) -> None:
        """For when its encounter has been deleted."""
        self._cache.pop(number_of(channel), None)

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

    def _lock(self, channel: Key) -> asyncio.Lock:
        number = number_of(channel)
        return self._locks.get(number) or self._locks.setdefault(number, asyncio.Lock())

    async def _load(self, channel: Key) -> Encounter | None:
        """Under its lock."""
        if (number := number_of(channel)) not in self._cache:
            rows = await self._database.rows(select(ENCOUNTERS).where(ENCOUNTERS.c.channel_id == number))
            try:
                size = len(rows[0].fight) if rows else 0
                self._cache[number] = _Cached(await aside(size, lambda: encounter_of(rows[0])) if rows else None, size)
            except codec.Unreadable as error:
                log.warning("Encounter %d, in channel %s, cannot be read: %s", rows[0].id, channel, error)
                raise UnreadableFight(rows[0].id, error.newer) from None
        return self._cache[number].encounter

    async def _load_to_replace(self, channel: Key) -> tuple[Encounter | None, int | None]:
        """With its id. One that is damaged gives only that, so that a new one can set it aside."""
        try:
            encounter = await self._load(channel)
        except UnreadableFight as unreadable:
            if unreadable.newer:
                raise
            return None, unreadable.encounter_id
        return encounter, encounter.id if encounter else None

    async def _save(self, save: Save, *also: Save) -> None:
        """One transaction, under the lock of each."""
        try:
            sizes = await self._saver.save(save, *also)
        except BaseException as error:
            # A commit can land although its connection is lost, so only the database knows what is true now.
            for one in (save, *also):
                self.forget(one.after.key)
                self.on_doubt(one.after.key)
            if isinstance(error, Conflict) and save.interaction and await self.records.has(save.interaction):
                raise AlreadyDone from None
            raise
        for one, size in zip((save, *also), sizes, strict=True):
            number = number_of(one.after.key)
            if size or number in self._cache:
                self._cache[number] = _Cached(one.after, size or self._cache[number].characters)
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

    async def _note(self, channel: Key) -> bool:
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
