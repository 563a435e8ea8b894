"""Forgetting what has long been ended or idle, and all of a server that removed the bot."""

from collections.abc import Callable, Collection

from sqlalchemy import ColumnElement, Table, delete, exists, func, select, update

from db.database import Database
from db.pictures import prune_pictures
from db.records import keys_of, readable
from db.saves import slot
from db.tables import DEPARTURES, ENCOUNTERS, GUESTS, SNAPSHOTS, tables_with
from rules.files import codec
from rules.model.party import Key

DAY = 86_400
ENDED_DAYS = 180
UNDO_DAYS = 7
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


async def prune(database: Database, now: float, present: Collection[int], watches: Callable[[int], bool]) -> list[Key]:
    """Returns the keys of what went. `present` are the servers that the bot is in, of those it `watches`."""
    gone = await _prune_departed(database, now, present, watches)
    gone += await _delete_fights(database, ENCOUNTERS.c.closed_at < now - ENDED_DAYS * DAY, watches)
    idle_since = now - IDLE_DAYS * DAY
    gone += await _delete_fights(database, (ENCOUNTERS.c.used_at < idle_since) & ~_has_a_fight_open(), watches)
    await _prune_snapshots(database, now - UNDO_DAYS * DAY, watches)
    await prune_pictures(database, now)
    for table in tables_with("used_at"):
        if table is not ENCOUNTERS:
            await _delete(database, table, table.c.used_at < idle_since)
    return gone


async def _prune_snapshots(database: Database, ended_before: float, watches: Callable[[int], bool]) -> None:
    """Reopening a fight needs only its last step and the one before."""
    columns = ENCOUNTERS.c
    kept = select(func.count()).where(SNAPSHOTS.c.encounter_id == columns.id).scalar_subquery()
    for fight in await database.rows(
        select(columns.id, columns.guild_id).where(columns.closed_at < ended_before, kept > 2)
    ):
        if watches(fight.guild_id):
            await _shorten_undo(database, fight.id, ended_before)


async def _shorten_undo(database: Database, fight: int, ended_before: float) -> None:
    """A store that holds the older version learns of this when its next save conflicts."""
    columns = ENCOUNTERS.c
    query = select(columns.version, columns.table_state).where(columns.id == fight, columns.closed_at < ended_before)
    for row in await database.rows(query):
        for table in readable(codec.TABLE.load, [row.table_state]):
            last = table.history.current
            history = table.history.but(oldest=max(table.history.oldest, last - 1), newest=last)
            shortened = {"table_state": codec.TABLE.dump(table.but(history=history)), "version": row.version + 1}
            swap = update(ENCOUNTERS).where(columns.id == fight, columns.version == row.version).values(shortened)
            older = SNAPSHOTS.c.encounter_id == fight, SNAPSHOTS.c.slot.not_in((slot(last), slot(last - 1)))
            async with database.writing() as connection:
                if (await connection.execute(swap)).rowcount:
                    await connection.execute(delete(SNAPSHOTS).where(*older))


def _has_a_fight_open() -> ColumnElement[bool]:
    """A party is in use for as long as one of its fights is."""
    fights = ENCOUNTERS.alias()
    return exists().where(fights.c.party_key == ENCOUNTERS.c.channel_id)


async def _prune_departed(
    database: Database, now: float, present: Collection[int], watches: Callable[[int], bool]
) -> list[Key]:
    long_ago = now - DEPARTED_DAYS * DAY
    guests = await _guilds(database, GUESTS)
    lately = await _guilds(database, ENCOUNTERS, ENCOUNTERS.c.used_at >= long_ago)
    departed = {row.guild_id: row.left_at for row in await database.rows(select(DEPARTURES))}
    stored = {guild for table in tables_with("guild_id") for guild in await _guilds(database, table)}
    gone = []
    for guild in filter(watches, stored):
        if guild in present or guild in guests:
            if guild in departed:
                await _delete(database, DEPARTURES, DEPARTURES.c.guild_id == guild)
            if guild in present and guild in guests:
                await _delete(database, GUESTS, GUESTS.c.guild_id == guild)
        elif guild not in departed:  # it left while the bot was down
            await note_departure(database, guild, now)
        elif departed[guild] < long_ago and guild not in lately:
            gone += await _delete_fights(database, ENCOUNTERS.c.guild_id == guild, watches)
            for table in tables_with("guild_id"):
                await _delete(database, table, table.c.guild_id == guild)
    return gone


async def _guilds(database: Database, table: Table, *which: ColumnElement[bool]) -> set[int]:
    return {row.guild_id for row in await database.rows(select(table.c.guild_id).where(*which).distinct())}


async def _delete(database: Database, table: Table, which: ColumnElement[bool]) -> None:
    async with database.writing() as connection:
        await connection.execute(delete(table).where(which))


async def _delete_fights(database: Database, which: ColumnElement[bool], watches: Callable[[int], bool]) -> list[Key]:
    query = select(ENCOUNTERS.c.id, ENCOUNTERS.c.guild_id, ENCOUNTERS.c.channel_id).where(which)
    rows = [row for row in await database.rows(query) if watches(row.guild_id)]
    gone: list[Key] = []
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        gone += (await keys_of(database, [row.channel_id for row in chunk])).values()
        await _delete(database, ENCOUNTERS, ENCOUNTERS.c.id.in_(row.id for row in chunk) & which)
    return gone
