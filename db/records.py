"""Reading what lies around the encounters: logs, snapshots, alarms and participants. Each query has an index."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Row, func, select, update

from db.database import Database
from db.errors import Unavailable
from db.keys import is_party, number_of
from db.saves import slot
from db.tables import ENCOUNTERS, LOG, PARTICIPANTS, SNAPSHOTS
from rules.core.posts import has_prose
from rules.files import codec
from rules.games.registry import SYSTEMS
from rules.model.events import Entry
from rules.model.fight import Fight
from rules.model.party import Key
from rules.model.table import Encounter, Step
from rules.refusal import Refusal

log = logging.getLogger(__name__)
S = TypeVar("S")
T = TypeVar("T")

_CHUNK, _CHUNK_CHARACTERS = 100, 150_000


class Due(NamedTuple):
    guild: int
    channel: Key
    at: float


def encounter_of(row: Row[Any]) -> Encounter:
    fight, table = codec.FIGHT.load(row.fight), codec.TABLE.load(row.table_state)
    if fight.system not in SYSTEMS:
        raise codec.Unreadable("its game is unknown")
    channel = table.camp.channel if table.camp else row.channel_id or row.held_in
    return Encounter(id=row.id, guild=row.guild_id, channel=channel, version=row.version, fight=fight, table=table)


def readable(load: Callable[[S], T], stored: Iterable[S]) -> list[T]:
    """One damaged row must not hide the others."""
    found = []
    for item in stored:
        try:
            found.append(load(item))
        except codec.Unreadable as error:
            log.warning("Passing over a stored row that cannot be read: %s", error)
    return found


async def aside(size: int, read: Callable[[], T]) -> T:
    """Reads that much JSON, in a thread if it is enough to hold up other channels."""
    return await asyncio.to_thread(read) if size > _CHUNK_CHARACTERS else read()


async def read_all(codec_: codec.Codec[T], stored: Sequence[str]) -> list[T]:
    """Those that can be read, and `aside` if they are large."""
    return await aside(sum(map(len, stored)), lambda: readable(codec_.load, stored))


async def read_encounters(database: Database, *which: ColumnElement[bool]) -> list[Encounter]:
    """Those that can be read, newest first."""
    rows = await database.rows(select(ENCOUNTERS).where(*which).order_by(ENCOUNTERS.c.id.desc()))
    return await aside(sum(len(row.fight) for row in rows), partial(readable, encounter_of, rows))


async def keys_of(database: Database, numbers: Collection[int | None]) -> dict[int, Key]:
    """By what is in an encounter's `channel_id`. A party that cannot be read has none."""
    keys: dict[int, Key] = {number: number for number in numbers if number and not is_party(number)}
    if parties := [number for number in numbers if number and is_party(number)]:
        keys |= {number_of(p.key): p.key for p in await read_encounters(database, ENCOUNTERS.c.channel_id.in_(parties))}
    return keys


def mentions(user: int) -> ColumnElement[bool]:
    """Of an encounter. No index serves this."""
    return ENCOUNTERS.c.fight.contains(str(user)) | ENCOUNTERS.c.table_state.contains(str(user))


def _involves(user: int) -> ColumnElement[bool]:
    return ENCOUNTERS.c.id.in_(select(PARTICIPANTS.c.encounter_id).where(PARTICIPANTS.c.user_id == user))


def _batched(sizes: Iterable[Sequence[int]]) -> list[list[int]]:
    batches: list[list[int]] = []
    room = -1
    for number, size in sizes:
        if size > room:
            batches.append([])
            room = _CHUNK_CHARACTERS
        batches[-1].append(number)
        room -= size
    return batches


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has(self, interaction: int) -> bool:
        return bool(await self._database.rows(select(LOG.c.number).where(LOG.c.interaction_id == interaction)))

    async def entry(self, encounter: int, number: int) -> Entry | None:
        query = select(LOG.c.entry).where(LOG.c.encounter_id == encounter, LOG.c.number == number)
        return next(iter(await read_all(codec.ENTRY, [row.entry for row in await self._database.rows(query)])), None)

    async def rewrite(self, encounter: int, old: Entry, new: Entry) -> bool:
        """False if it is no longer as it was read, so that an erasure is never overwritten."""
        own = LOG.c.encounter_id == encounter, LOG.c.number == old.number
        stored = [row.entry for row in await self._database.rows(select(LOG.c.entry).where(*own))]
        if await read_all(codec.ENTRY, stored) != [old]:
            return False
        async with self._database.writing() as connection:
            swap = update(LOG).where(*own, LOG.c.entry == stored[0]).values(entry=codec.ENTRY.dump(new))
            return bool((await connection.execute(swap)).rowcount)

    async def rewrite_step(self, encounter: int, entry: int, change: Callable[[Step], Step]) -> None:
        """The undo step that this log entry began, if it is still kept, and nothing has changed it meanwhile."""
        own = SNAPSHOTS.c.encounter_id == encounter
        for row in await self._database.rows(select(SNAPSHOTS.c.slot, SNAPSHOTS.c.step).where(own)):
            for step in readable(codec.STEP.load, [row.step]):
                if step.entry == entry and (changed := change(step)) != step:
                    swap = update(SNAPSHOTS).where(own, SNAPSHOTS.c.slot == row.slot, SNAPSHOTS.c.step == row.step)
                    async with self._database.writing() as connection:
                        await connection.execute(swap.values(step=codec.STEP.dump(changed)))

    async def note_messages(self, encounter: int, entry: Entry, messages: Sequence[int]) -> None:
        """Where its prose was shown. If that is lost, an edit still changes the log."""
        if messages and has_prose(entry):
            with suppress(Unavailable):
                if stored := await self.entry(encounter, entry.number):
                    await self.rewrite(encounter, stored, stored.but(messages=tuple(messages)))

    async def entry_of_step(self, encounter: int, step: int) -> Entry | None:
        query = select(SNAPSHOTS.c.step).where(SNAPSHOTS.c.encounter_id == encounter, SNAPSHOTS.c.slot == slot(step))
        steps = readable(codec.STEP.load, (row.step for row in await self._database.rows(query)))
        return await self.entry(encounter, steps[0].entry) if steps else None

    async def newest_first(self, encounter: Encounter, since: int = 0) -> AsyncIterator[Entry]:
        async for batch in self.stored_log(encounter.id, since, below=encounter.version + 1):
            for entry in await read_all(codec.ENTRY, [row.entry for row in batch]):
                yield entry

    async def stored_log(self, encounter: int, since: int = 0, below: int = 2**31 - 1) -> AsyncIterator[list[Row[Any]]]:
        """Newest first, in batches small enough that a long log, or a heavy one, holds up no other channel."""
        number, own = LOG.c.number, LOG.c.encounter_id == encounter
        while sizes := await self._database.rows(
            select(number, func.length(LOG.c.entry))
            .where(own, number >= since, number < below)
            .order_by(number.desc())
            .limit(_CHUNK)
        ):
            for numbers in _batched(sizes):
                below = numbers[-1]
                query = select(number, LOG.c.entry).where(own, number.between(below, numbers[0]))
                yield await self._database.rows(query.order_by(number.desc()))

    async def snapshots(self, encounter: int, numbers: Iterable[int]) -> dict[int, tuple[Step, Fight]]:
        by_slot = {slot(number): number for number in numbers}
        query = select(SNAPSHOTS).where(SNAPSHOTS.c.encounter_id == encounter, SNAPSHOTS.c.slot.in_(by_slot))
        rows = await self._database.rows(query)
        try:
            return await aside(
                sum(len(row.fight) for row in rows),
                lambda: {by_slot[row.slot]: (codec.STEP.load(row.step), codec.FIGHT.load(row.fight)) for row in rows},
            )
        except codec.Unreadable:
            raise Refusal("That step's snapshot cannot be read. Correct the fight with /gm set instead.") from None

    async def due(self, before: float) -> list[Due]:
        columns = ENCOUNTERS.c
        query = select(columns.guild_id, columns.channel_id, columns.due_at).where(columns.due_at < before)
        rows = await self._database.rows(query)
        keys = await keys_of(self._database, [row.channel_id for row in rows])
        return [Due(row.guild_id, keys[row.channel_id], row.due_at) for row in rows if row.channel_id in keys]

    async def involving(self, user: int, most: int) -> list[Encounter]:
        """The fights under way in which this user has chosen to play or be a GM, newest first."""
        return [encounter async for encounter in self.each_involving(user, most)]

    def each_involving(self, user: int, most: int) -> AsyncIterator[Encounter]:
        return self._each(most, _involves(user))

    async def each_only_naming(self, user: int, guild: int, most: int) -> AsyncIterator[Encounter]:
        """One server's fights under way in which someone else has made this user a player or a GM."""
        columns = ENCOUNTERS.c
        open_here = columns.guild_id == guild, columns.channel_id == columns.held_in, columns.closed_at.is_(None)
        async for encounter in self._each(most, *open_here, ~_involves(user), mentions(user)):
            if user in encounter.participants:
                yield encounter

    async def _each(self, most: int, *which: ColumnElement[bool]) -> AsyncIterator[Encounter]:
        """Newest first, and a few at a time, since all of them might not fit in memory."""
        id_ = ENCOUNTERS.c.id
        sizes = select(id_, func.length(ENCOUNTERS.c.fight)).where(*which).order_by(id_.desc()).limit(most)
        for ids in _batched(await self._database.rows(sizes)):
            for encounter in await read_encounters(self._database, id_.in_(ids)):
                yield encounter
