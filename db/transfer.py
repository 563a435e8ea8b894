"""Backing up SQLite, and moving it to PostgreSQL."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, insert, select

from db.database import Database, sqlite_file
from db.errors import CannotOpen, Unavailable
from db.migrations import open_database
from db.tables import tables_with

_CHUNK = 500


def backup(address: str, target: Path) -> None:
    """A consistent copy, even while the bot is writing. It appears under its name only once it is whole."""
    if not (source := sqlite_file(address)):
        raise CannotOpen("This works on a SQLite database. Back up PostgreSQL with pg_dump.")
    if not source.is_file():
        raise CannotOpen(f"There is no database at {source}. Run this where the bot runs, or set DATABASE_URL.")
    if target.exists():
        raise CannotOpen(f"{target} already exists, and is left as it is. Choose a new name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "copy")
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            partial.rename(target)
    except (sqlite3.Error, OSError) as error:
        raise CannotOpen(f"The backup failed: {error}.") from None


async def move(address: str, destination: str) -> dict[str, int]:
    """Copies everything into an empty database, in one transaction, and counts the rows. The source is untouched."""
    with tempfile.TemporaryDirectory() as folder:
        backup(address, Path(folder, "copy.db"))
        source = await open_database(f"sqlite:///{folder}/copy.db")
        try:
            target = await open_database(destination)
            try:
                return await _copy(source, target)
            except Unavailable as error:
                raise CannotOpen(f"The move failed, and nothing was copied: {error}.") from None
            finally:
                await target.close()
        finally:
            await source.close()


async def _copy(source: Database, target: Database) -> dict[str, int]:
    counts = {}
    async with source.writing() as reading, target.writing() as writing:
        for table in tables_with():
            if await writing.scalar(select(func.count()).select_from(table)):
                raise CannotOpen("The destination already holds Quintain's data. Give an empty database.")
            counts[table.name] = 0
            async for rows in (await reading.stream(select(table))).mappings().partitions(_CHUNK):
                await writing.execute(insert(table), [dict(row) for row in rows])
                counts[table.name] += len(rows)
    return counts
