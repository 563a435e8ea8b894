"""Finding all that is stored of one user. `db.tables` says which columns make a row theirs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Column, ColumnElement, Row, Table, or_, select

from db.database import Database
from db.records import Records, mentions
from db.tables import ENCOUNTERS, LOG, NOTES, SNAPSHOTS, tables_with, text_columns
from rules.files.traces import FightTraces, Json

DAMAGED = (ValueError, LookupError, TypeError, AttributeError)  # from JSON that is not of the shape expected
_FIGHTS_A_QUERY = 50


def owned(user: int) -> list[tuple[Table, ColumnElement[bool]]]:
    """Each table that has rows of one user's own, and which rows those are."""
    return [(table, table.c[name] == user) for name in ("owner_id", "user_id") for table in tables_with(name)]


def shared() -> list[Column[str]]:
    """The text that may name any user, apart from a fight's own."""
    return [column for column in text_columns(ENCOUNTERS, LOG, SNAPSHOTS, NOTES) if not column.primary_key]


def data_of(stored: str) -> Json:
    return msgspec.json.decode(stored)["data"]


async def fights_of(database: Database, user: int) -> AsyncIterator[int]:
    """No index can find these, so the search goes a few fights at a time."""
    text, after = str(user), -1
    elsewhere = [
        select(table.c.encounter_id).where(table.c.encounter_id == ENCOUNTERS.c.id, column.contains(text)).exists()
        for table, column in ((LOG, LOG.c.entry), (SNAPSHOTS, SNAPSHOTS.c.fight))
    ]
    following = select(ENCOUNTERS.c.id).order_by(ENCOUNTERS.c.id).limit(_FIGHTS_A_QUERY)
    while ids := [row.id for row in await database.rows(following.where(ENCOUNTERS.c.id > after))]:
        after = ids[-1]
        for row in await database.rows(following.where(ENCOUNTERS.c.id.in_(ids), or_(mentions(user), *elsewhere))):
            yield row.id


async def fight_row(database: Database, encounter: int) -> Row[Any] | None:
    return next(iter(await database.rows(select(ENCOUNTERS).where(ENCOUNTERS.c.id == encounter))), None)


async def traces_in(records: Records, row: Row[Any], user: int) -> FightTraces | None:
    """None if the fight is too damaged to say what is whose."""
    try:
        traces = FightTraces(user, data_of(row.fight), data_of(row.table_state))
    except DAMAGED:
        return None
    async for batch in records.stored_log(row.id):
        await asyncio.to_thread(_learn, traces, batch)
    return traces


def _learn(traces: FightTraces, batch: list[Row[Any]]) -> None:
    for row in batch:
        with suppress(*DAMAGED):
            traces.learn_from(data_of(row.entry))
