"""The fights that a channel has seen, for as long as they are kept."""

import asyncio
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, or_, select

from db.database import Database
from db.records import encounter_of, readable
from db.tables import ENCOUNTERS
from rules.model.table import Encounter


class PastFight(NamedTuple):
    encounter: Encounter
    at: float  # when it ended, or was last played


def _seen_from(channel: int) -> ColumnElement[bool]:
    """Its own, and those of its threads, but never of a private one."""
    return or_(ENCOUNTERS.c.held_in == channel, ENCOUNTERS.c.listed_in == channel)


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def count(self, channel: int) -> int:
        [(count,)] = await self._database.rows(select(func.count()).where(_seen_from(channel)))
        return int(count)

    async def page(self, channel: int, skip: int, most: int) -> list[PastFight]:
        """Newest first. They are read one at a time, since each may be large."""
        query = select(ENCOUNTERS.c.id).where(_seen_from(channel)).order_by(ENCOUNTERS.c.id.desc())
        found = [await self.one(channel, row.id) for row in await self._database.rows(query.offset(skip).limit(most))]
        return [fight for fight in found if fight]

    async def one(self, channel: int, encounter: int) -> PastFight | None:
        rows = await self._database.rows(select(ENCOUNTERS).where(ENCOUNTERS.c.id == encounter, _seen_from(channel)))
        read = await asyncio.to_thread(readable, encounter_of, rows)
        return PastFight(read[0], rows[0].closed_at or rows[0].used_at) if read else None
