"""A user's copy of all that is theirs, as zip files of JSON. It holds no secret that was kept from them."""

import asyncio
import io
import itertools
import zipfile
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from sqlalchemy import Row, select

from db import personal
from db.database import Database
from db.personal import DAMAGED, data_of
from db.records import Records, encounter_of, readable
from rules.core.view import View, view
from rules.files import codec
from rules.files.traces import FightTraces, Json, Traces

PART_BYTES = 6_000_000  # the file that passes this still leaves a part under Discord's 10 MiB

File = tuple[str, bytes]


async def archives(database: Database, user: int) -> AsyncIterator[bytes]:
    """Nothing, if nothing is stored."""
    files = _files(database, user)
    while first := await anext(files, None):
        part = io.BytesIO()
        with zipfile.ZipFile(part, "w", zipfile.ZIP_DEFLATED) as archive:
            await asyncio.to_thread(archive.writestr, *first)
            while part.tell() <= PART_BYTES and (file := await anext(files, None)):
                await asyncio.to_thread(archive.writestr, *file)
        yield part.getvalue()


async def _files(database: Database, user: int) -> AsyncIterator[File]:
    traces = Traces(user)
    for table, theirs in personal.owned(user):
        # A row at a time, since some hold pictures.
        for number, key in enumerate(await database.rows(select(*table.primary_key).where(theirs)), 1):
            one = [column == value for column, value in zip(table.primary_key, key, strict=True)]
            for row in await database.rows(select(table).where(*one)):
                for file in _row_files(f"{table.name}/{number}", dict(zip(table.c.keys(), row, strict=True))):
                    yield file
    for column in personal.shared():
        for row in await database.rows(select(column).where(column.contains(str(user)))):
            with suppress(*DAMAGED):
                await asyncio.to_thread(traces.without, msgspec.json.decode(row[0]))
        if taken := _taken(traces):
            yield _json(f"{column.table.name}/your-{column.name}", taken)
    async for encounter in personal.fights_of(database, user):
        if fight := await personal.fight_row(database, encounter):
            async for file in _fight_files(Records(database), fight, user):
                yield file


def _row_files(stem: str, row: dict[str, Any]) -> list[File]:
    pictures = {name: value for name, value in row.items() if isinstance(value, bytes)}
    rest = {name: _opened(value) for name, value in row.items() if name not in pictures}
    return [_json(stem, rest), *((f"{stem}-{name}{_ending(data)}", data) for name, data in pictures.items())]


def _opened(value: object) -> Json:
    """Ids go as text, since many readers of JSON would round them."""
    if isinstance(value, str):
        with suppress(*DAMAGED):
            return data_of(value)
    return str(value) if isinstance(value, int) and value > 2**53 else value


def _ending(data: bytes) -> str:
    endings = {b"\x89PNG": ".png", b"\xff\xd8": ".jpg", b"RIFF": ".webp"}
    return next((ending for start, ending in endings.items() if data.startswith(start)), ".bin")


async def _fight_files(records: Records, row: Row[Any], user: int) -> AsyncIterator[File]:
    for encounter in readable(encounter_of, [row]):
        traces = await personal.traces_in(records, row, user)
        assert traces is not None
        traces.fight(data_of(row.fight))
        traces.table(data_of(row.table_state))
        seen, numbers = view(encounter, user), itertools.count(1)
        theirs = [part if seen.is_gm else _without_secrets(part) for part in _taken(traces)]
        about = {"server": str(row.guild_id), "gm": seen.is_gm, "yours": theirs}
        yield _json(f"fight/{row.id}/state", about)
        async for batch in records.stored_log(row.id):
            if steps := await asyncio.to_thread(_steps, batch, traces, seen):
                yield _json(f"fight/{row.id}/log-newest-first-{next(numbers)}", steps)


def _without_secrets(part: Json) -> Json:
    """A GM may have put on their fighter an effect that they are not to know of."""
    if "effects" not in part:
        return part
    return part | {"effects": [effect for effect in part["effects"] if not effect.get("hidden")]}


def _steps(batch: list[Row[Any]], traces: FightTraces, seen: View) -> list[Json]:
    steps = []
    for entry in readable(codec.ENTRY.load, (row.entry for row in batch)):
        traces.entry(data_of(codec.ENTRY.dump(entry.but(events=tuple(seen.events(entry.events))))))
        if events := _taken(traces):
            steps.append({"number": entry.number, "at": entry.at, "events": events})
    return steps


def _taken(traces: Traces) -> list[Json]:
    taken, traces.taken = traces.taken, []
    return [part for part in taken if isinstance(part, dict | list)]


def _json(stem: str, content: Json) -> File:
    return f"{stem}.json", msgspec.json.format(msgspec.json.encode(content))
