"""Forgetting what has long been ended or idle, and all of a server that removed the bot."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, Table, delete, exists, select

from db.database import Database
from db.pictures import prune_pictures
from db.tables import DEPARTURES, ENCOUNTERS, GUESTS, tables_with

DAY = 86_400
ENDED_DAYS = 180
DEPARTED_DAYS = 30
IDLE_DAYS = 365
_CHUNK = 20  # a transaction, so that pruning never keeps a save waiting long


async def note_departure(database: Database, guild: int, now: float) -> None:
    async with database.writing() as connection:
        await connection.execute(database.upsert(DEPARTURES), {"guild_id": guild, "left_at": now})
        await connection.execute(delete(GUESTS).where(GUESTS.c.guild_id == guild))


async def note_guest(database: Database, guild: int, now: float) -> None:
    """A server that uses the commands without having the bot as a member has not left."""
    async with database.writing() as connection:
        await connection.execute(database.upsert(GUESTS), {"guild_id": guild, "used_at": now})


async def prune(database: Database, now: float, present: Collection[int], watches: Callable[[int], bool]) -> list[int]:
    """Returns the channels whose fight went. `present` are the servers that the bot is in, of those it `watches`."""
    channels = await _prune_departed(database, now, present, watches)
    channels += await _delete_fights(database, ENCOUNTERS.c.closed_at < now - ENDED_DAYS * DAY, watches)
    idle_since = now - IDLE_DAYS * DAY
    channels += await _delete_fights(database, (ENCOUNTERS.c.used_at < idle_since) & ~_has_a_fight_open(), watches)
    await prune_pictures(database, now)
    for table in tables_with("used_at"):
        if table is not ENCOUNTERS:
            await _delete(database, table, table.c.used_at < idle_since)
    return channels


def _has_a_fight_open() -> ColumnElement[bool]:
    """A party is in use for as long as one of its fights is."""
    fights = ENCOUNTERS.alias()
    return exists().where(fights.c.party_key == ENCOUNTERS.c.channel_id)


async def _prune_departed(
    database: Database, now: float, present: Collection[int], watches: Callable[[int], bool]
) -> list[int]:
    long_ago = now - DEPARTED_DAYS * DAY
    guests = await _guilds(database, GUESTS)
    lately = await _guilds(database, ENCOUNTERS, ENCOUNTERS.c.used_at >= long_ago)
    departed = {row.guild_id: row.left_at for row in await database.rows(select(DEPARTURES))}
    stored = {guild for table in tables_with("guild_id") for guild in await _guilds(database, table)}
    channels = []
    for guild in filter(watches, stored):
        if guild in present or guild in guests:
            if guild in departed:
                await _delete(database, DEPARTURES, DEPARTURES.c.guild_id == guild)
            if guild in present and guild in guests:
                await _delete(database, GUESTS, GUESTS.c.guild_id == guild)
        elif guild not in departed:  # it left while the bot was down
            await note_departure(database, guild, now)
        elif departed[guild] < long_ago and guild not in lately:
            channels += await _delete_fights(database, ENCOUNTERS.c.guild_id == guild, watches)
            for table in tables_with("guild_id"):
                await _delete(database, table, table.c.guild_id == guild)
    return channels


async def _guilds(database: Database, table: Table, *which: ColumnElement[bool]) -> set[int]:
    return {row.guild_id for row in await database.rows(select(table.c.guild_id).where(*which).distinct())}


async def _delete(database: Database, table: Table, which: ColumnElement[bool]) -> None:
    async with database.writing() as connection:
        await connection.execute(delete(table).where(which))


async def _delete_fights(database: Database, which: ColumnElement[bool], watches: Callable[[int], bool]) -> list[int]:
    query = select(ENCOUNTERS.c.id, ENCOUNTERS.c.guild_id, ENCOUNTERS.c.channel_id).where(which)
    rows = [row for row in await database.rows(query) if watches(row.guild_id)]
    for start in range(0, len(rows), _CHUNK):
        ids = [row.id for row in rows[start : start + _CHUNK]]
        await _delete(database, ENCOUNTERS, ENCOUNTERS.c.id.in_(ids) & which)
    return [row.channel_id for row in rows if row.channel_id]
