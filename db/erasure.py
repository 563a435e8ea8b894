"""Erasing one user. Fights that they shared go on without them. Cut short, it can simply be run again."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Column, Row, delete, insert, select, update

from db import notes, personal
from db.database import Database
from db.encounters import Encounters
from db.personal import DAMAGED, data_of
from db.saves import slot
from db.tables import ENCOUNTERS, LOG, SNAPSHOTS
from rules.campaign.forgetting import Forget
from rules.core.play import Actor
from rules.files import codec
from rules.files.traces import FightTraces, Json, Traces
from rules.model.table import Step
from rules.refusal import Refusal


async def erase(database: Database, encounters: Encounters, user: int) -> None:
    traces = Traces(user)
    try:
        async for encounter in personal.fights_of(database, user):
            if row := await personal.fight_row(database, encounter):
                await _erase_from_fight(database, encounters, row, user)
        async with database.writing() as connection:
            for table, theirs in personal.owned(user):
                await connection.execute(delete(table).where(theirs))
        for column in personal.shared():
            await _erase_from_column(database, column, traces, user)
    finally:
        await notes.write(database, notes.LAST_ERASURE, secrets.token_hex(8))  # other processes hold copies
    await database.scour()


def _edited(stored: str, edit: Callable[[Json], Json | None]) -> str | None:
    """None if nothing is left of it, or it is too damaged to edit."""
    try:
        envelope = msgspec.json.decode(stored)
        left = edit(envelope["data"])
        return None if left is None else msgspec.json.encode(envelope | {"data": left}).decode()
    except DAMAGED:
        return None


async def _erase_from_column(database: Database, column: Column[str], traces: Traces, user: int) -> None:
    """Each write names the text that it replaces, so one that loses a race does nothing, and is tried again."""
    while rows := await database.rows(select(column).where(column.contains(str(user))).limit(1)):
        stored = rows[0][0]
        left = await asyncio.to_thread(_edited, stored, traces.without)
        table = column.table
        statement = update(table).values({column: left}) if left and str(user) not in left else delete(table)
        async with database.writing() as connection:
            await connection.execute(statement.where(column == stored))


async def _erase_from_fight(database: Database, encounters: Encounters, row: Row[Any], user: int) -> None:
    """The log goes first, since the fight is what says which fighters were theirs."""
    traces = await personal.traces_in(encounters.records, row, user)
    if traces is None or traces.alone:
        async with database.writing() as connection:
            await connection.execute(delete(ENCOUNTERS).where(ENCOUNTERS.c.id == row.id))
        encounters.forget(row.channel_id)
        return
    await _erase_from_log(database, encounters, row.id, traces, user, since=0)
    outcome = None
    if row.channel_id and traces.takes_part:
        with suppress(Refusal):  # it has ended, so nobody is waiting
            forget = Forget(encounter=row.id, user=user, fighters=frozenset(traces.fighters))
            outcome = await encounters.act(row.channel_id, forget, Actor())
    try:
        await _erase_from_log(database, encounters, row.id, traces, user, since=row.version + 1)
        while not await _erase_from_state(database, row.id, traces):
            pass
    finally:
        encounters.forget(row.channel_id)
        if outcome and outcome.entry.public:  # the clock posts it
            encounters.report(outcome.encounter, outcome.entry.number, delivered=False)


async def _erase_from_log(
    database: Database, encounters: Encounters, encounter: int, traces: FightTraces, user: int, since: int
) -> None:
    def edit(batch: list[Row[Any]]) -> dict[int, str | None]:
        edited = [(row, _edited(row.entry, traces.entry)) for row in batch]
        traces.taken.clear()
        return {row.number: left for row, left in edited if left != row.entry and (left or str(user) in row.entry)}

    async for batch in encounters.records.stored_log(encounter, since):
        changes = await asyncio.to_thread(edit, batch)
        async with database.writing() as connection:
            for number, left in changes.items():
                statement = update(LOG).values(entry=left) if left else delete(LOG)
                await connection.execute(statement.where(LOG.c.encounter_id == encounter, LOG.c.number == number))


def _with_no_undo(table: Json) -> Json:
    history = table["history"]
    return table | {"history": history | {"oldest": history["current"], "newest": history["current"]}}


async def _erase_from_state(database: Database, encounter: int, traces: FightTraces) -> bool:
    """Undo would bring them back, so it starts afresh from here. False if someone acted meanwhile."""
    if not (row := await personal.fight_row(database, encounter)):
        return True
    fight = await asyncio.to_thread(_edited, row.fight, traces.fight)
    table = _edited(row.table_state, lambda stored: _with_no_undo(traces.table(stored)))
    unchanged = (ENCOUNTERS.c.id == encounter, ENCOUNTERS.c.version == row.version)
    async with database.writing() as connection:
        if fight is None or table is None:
            await connection.execute(delete(ENCOUNTERS).where(ENCOUNTERS.c.id == encounter))
            return True
        swap = update(ENCOUNTERS).where(*unchanged).values(fight=fight, table_state=table, version=row.version + 1)
        if not (await connection.execute(swap)).rowcount:
            return False
        await connection.execute(delete(SNAPSHOTS).where(SNAPSHOTS.c.encounter_id == encounter))
        if row.channel_id:
            step = codec.STEP.dump(Step(entry=row.version, verb="step"))
            current = data_of(table)["history"]["current"]
            start = {"encounter_id": encounter, "slot": slot(current), "step": step, "fight": fight}
            await connection.execute(insert(SNAPSHOTS), start)
    return True
