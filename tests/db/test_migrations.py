import asyncio
import shutil
import sys
import time
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select
from sqlmodel import SQLModel

from db.database import parse_url
from db.errors import CannotOpen
from db.migrations import open_database
from db.tables import ENCOUNTERS


async def test_the_migrations_make_exactly_the_tables_that_the_code_declares(database):
    async with database.writing() as connection:
        found = await connection.run_sync(lambda c: compare_metadata(MigrationContext.configure(c), SQLModel.metadata))
    assert found == []


async def test_a_database_from_a_newer_release_is_refused_and_left_alone(address, database):
    async with database.writing() as connection:
        await connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    for _ in range(2):
        with pytest.raises(CannotOpen, match=r"newer release.*9999"):
            await open_database(address)


async def test_two_starts_at_once_take_turns_to_migrate(postgres_address):
    for database in await asyncio.gather(open_database(postgres_address), open_database(postgres_address)):
        async with database.writing() as connection:
            assert (await connection.exec_driver_sql("SELECT count(*) FROM alembic_version")).scalar() == 1
        await database.close()


async def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    with pytest.raises(CannotOpen, match="not a database"):
        await open_database(f"sqlite:///{tmp_path}/notes")
    assert (tmp_path / "notes").read_text() == "my notes " * 100


@pytest.mark.parametrize("address", ["", "nonsense", "mysql://host/db", "sqlite://", "sqlite:///:memory:"])
def test_an_address_that_cannot_keep_data_is_refused(address):
    with pytest.raises(CannotOpen, match="sqlite:///data/quintain"):
        parse_url(address)


def test_a_hosting_services_address_is_understood():
    assert str(parse_url("postgres://me@host/db?sslmode=require")) == "postgresql+asyncpg://me@host/db?ssl=require"


async def test_a_released_fights_idle_time_counts_from_the_upgrade(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "samples/format-1/quintain.db", tmp_path)
    upgraded = int(time.time())
    database = await open_database(f"sqlite:///{tmp_path}/quintain.db")
    try:
        times = [row.used_at for row in await database.rows(select(ENCOUNTERS))]
    finally:
        await database.close()
    assert times and all(upgraded <= used_at <= time.time() for used_at in times)


async def test_alembic_is_not_loaded_for_a_schema_that_is_already_the_newest(sqlite_address):
    """It also fails if the newest migration's file is not named for its revision."""
    await (await open_database(sqlite_address)).close()
    program = (
        "import asyncio, sys, bot.serve\n"
        "async def start(): await (await bot.serve.open_database(sys.argv[1])).close()\n"
        "asyncio.run(start()); sys.exit('alembic' in sys.modules)"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", program, sqlite_address)
    assert await process.wait() == 0
