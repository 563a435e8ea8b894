"""Alembic's migrations, applied at start by `open_database`."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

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
        return await _run(database, lambda connection: _checked(connection)[1])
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
    command.upgrade(_checked(connection)[0], "head")


def _checked(connection: Connection) -> tuple[Config, bool]:
    """Alembic's settings, and whether the schema is already the newest."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    present = set(MigrationContext.configure(connection).get_current_heads())
    if unknown := present - {script.revision for script in scripts.walk_revisions()}:
        raise CannotOpen(
            f"This database was written by a newer release of Quintain (schema {unknown.pop()}). "
            "Upgrade Quintain, or restore a backup from before that release. Nothing was changed."
        )
    return config, present == set(scripts.get_heads())
