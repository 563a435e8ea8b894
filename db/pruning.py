"""Forgetting long-ended fights, and the fights of servers that removed the bot."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, delete, select

from db.database import Database
from db.pictures import prune_pictures
from db.tables import DEPARTURES, ENCOUNTERS

DAY = 86_400
ENDED_DAYS = 180
DEPARTED_DAYS = 30
_CHUNK = 20  # a transaction, so that pruning never keeps a save waiting long


async def note_departure(database: Database, guild: int, now: float) -> None:
    async with database.writing() as connection:
        await connection.execute(database.upsert(DEPARTURES), {"guild_id": guild, "left_at": now})


async def prune(database: Database, now: float, present: Collection[int], watches: Callable[[int], bool]) -> list[int]:
    """Returns the channels whose fight went. `present` are the servers that the bot is in, of those it `watches`."""
    stored = {row.guild_id for row in await database.rows(select(ENCOUNTERS.c.guild_id).distinct())}
    departed = {row.guild_id: row.left_at for row in await database.rows(select(DEPARTURES))}
    await prune_pictures(database, now)
    channels = []
    for guild in filter(watches, stored | departed.keys()):
        if guild not in departed:
            if guild not in present:  # it left while the bot was down
                await note_departure(database, guild, now)
        elif guild in present or departed[guild] < now - DEPARTED_DAYS * DAY:
            if guild not in present:
                channels += await _delete(database, ENCOUNTERS.c.guild_id == guild, watches)
            async with database.writing() as connection:
                await connection.execute(delete(DEPARTURES).where(DEPARTURES.c.guild_id == guild))
    return channels + await _delete(database, ENCOUNTERS.c.closed_at < now - ENDED_DAYS * DAY, watches)


async def _delete(database: Database, which: ColumnElement[bool], watches: Callable[[int], bool]) -> list[int]:
    query = select(ENCOUNTERS.c.id, ENCOUNTERS.c.guild_id, ENCOUNTERS.c.channel_id).where(which)
    rows = [row for row in await database.rows(query) if watches(row.guild_id)]
    for start in range(0, len(rows), _CHUNK):
        ids = [row.id for row in rows[start : start + _CHUNK]]
        async with database.writing() as connection:
            await connection.execute(delete(ENCOUNTERS).where(ENCOUNTERS.c.id.in_(ids), which))
    return [row.channel_id for row in rows if row.channel_id]
