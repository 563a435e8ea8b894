"""Alembic's migrations, applied at start by `open_database`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.database import Database
from db.errors import CannotOpen, Unavailable

_ADVISORY_LOCK = 0x51_7569_6E74


async def open_database(address: str) -> Database:
    """Connects, and brings the schema up to date in one transaction."""
    database = Database(address)
    try:
        async with database.writing() as connection:
            await connection.run_sync(_upgrade, database.is_sqlite)
    except BaseException as error:
        await database.close()
        if isinstance(error, Unavailable):
            raise CannotOpen(f"The database cannot be opened: {error}. Check DATABASE_URL.") from None
        raise
    return database


def _upgrade(connection: Connection, is_sqlite: bool) -> None:
    # Processes that start together take turns. SQLite also needs this for its DDL to be atomic.
    if is_sqlite:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if unknown := set(MigrationContext.configure(connection).get_current_heads()) - known:
        raise CannotOpen(
            f"This database was written by a newer release of Quintain (schema {unknown.pop()}). "
            "Upgrade Quintain, or restore a backup from before that release. Nothing was changed."
        )
    command.upgrade(config, "head")
