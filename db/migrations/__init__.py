"""Alembic's migrations, applied at start by `open_database`."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from sqlalchemy import Connection, inspect

from db.database import Database
from db.errors import CannotOpen, Unavailable

T = TypeVar("T")

_ADVISORY_LOCK = 0x51_7569_6E74


async def open_database(address: str) -> Database:
    """Connects, and brings the schema up to date in one transaction."""
    database = Database(address)
    try:
        await _run(database, lambda connection: _upgrade(connection, database.is_sqlite))
    except BaseException:
        await database.close()
        raise
    return database


async def is_up_to_date(address: str) -> bool:
    """Refuses what `open_database` would, but changes nothing."""
    database = Database(address)
    try:
        return await _run(database, _check)
    finally:
        await database.close()


async def _run(database: Database, work: Callable[[Connection], T]) -> T:
    try:
        async with database.writing() as connection:
            return await connection.run_sync(work)
    except Unavailable as error:
        raise CannotOpen(f"The database cannot be opened: {error}. Check DATABASE_URL.") from None


def _upgrade(connection: Connection, is_sqlite: bool) -> None:
    # Processes that start together take turns. SQLite also needs this for its DDL to be atomic.
    if is_sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    if not _is_newest(connection):
        from db.migrations.alembic_calls import upgrade

        upgrade(connection)


def _check(connection: Connection) -> bool:
    from db.migrations.alembic_calls import checked

    checked(connection)
    return _is_newest(connection)


def _is_newest(connection: Connection) -> bool:
    """Each migration's file is named for its number."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    newest = max(path.name[:4] for path in Path(__file__).with_name("versions").glob("[0-9]*.py"))
    return list(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars()) == [newest]
