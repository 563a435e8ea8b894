"""After a fault, nothing is saved, memory agrees with the database, and the next action works."""

import sqlite3
from contextlib import closing

import asyncpg
import pytest
from sqlalchemy import insert

from db import database as connections
from db import notes
from db.errors import Conflict, Unavailable
from db.tables import NOTES
from rules.actions.gm import Afflict
from tests.support.store import SCRATCH, fight_on


async def assert_recovers(store, scratches=0):
    assert await store.scratches() == await store.stored_scratches() == scratches
    await store.act(SCRATCH)
    assert await store.scratches() == await store.stored_scratches() == scratches + 1


async def test_sqlite_waits_for_the_disk(sqlite_address):
    async with fight_on(sqlite_address) as store, store.database.writing() as connection:
        pragmas = [
            (await connection.exec_driver_sql(f"PRAGMA {name}")).scalar() for name in ("synchronous", "journal_mode")
        ]
    assert pragmas == [2, "wal"]


async def test_a_locked_database(sqlite_address, monkeypatch):
    monkeypatch.setattr(connections, "LOCK_WAIT_SECONDS", 0.05)
    async with fight_on(sqlite_address) as store:
        with closing(sqlite3.connect(store.database.url.database)) as intruder:
            intruder.execute("BEGIN EXCLUSIVE")
            with pytest.raises(Unavailable, match="locked"):
                await store.act(SCRATCH)
        await assert_recovers(store)


async def test_a_full_disk(sqlite_address):
    async def allow_pages(count):
        async with store.database.writing() as connection:
            await connection.exec_driver_sql(f"PRAGMA max_page_count={count}")

    async with fight_on(sqlite_address) as store:
        await allow_pages(1)
        saved = 0
        with pytest.raises(Unavailable, match="full"):
            for saved in range(20):
                await store.act(Afflict(target="Orc", name=f"Hex {saved}"))
        await allow_pages(100_000)
        await assert_recovers(store)
        await store.restart()
        assert len((await store.act(SCRATCH)).fight.fighters[1].effects) == saved


async def test_a_lost_postgres_connection(postgres_address):
    server, _, name = postgres_address.rpartition("/")
    admin = await asyncpg.connect(f"{server}/postgres")
    async with fight_on(postgres_address) as store:
        await store.scratches()
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        await admin.execute("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1", name)
        for _ in range(2):
            with pytest.raises(Unavailable):
                await store.act(SCRATCH)
        await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        await assert_recovers(store)
    await admin.close()


async def test_a_commit_that_lands_although_its_answer_is_lost(address, monkeypatch):
    async with fight_on(address) as store:
        write, doubted = store.database.write_many, []

        async def write_and_vanish(*arguments):
            await write(*arguments)
            raise Unavailable("connection lost")

        store.encounters.on_doubt = doubted.append
        with monkeypatch.context() as patch, pytest.raises(Unavailable):
            patch.setattr(store.database, "write_many", write_and_vanish)
            await store.act(SCRATCH)
        assert doubted, "the clock must be told to announce it"
        await assert_recovers(store, scratches=1)


async def test_a_fault_with_no_words_of_its_own_is_named_by_its_kind(database):
    with pytest.raises(Unavailable, match="TimeoutError"):
        async with database.writing():
            raise TimeoutError


@pytest.mark.parametrize(
    ("statement", "fault", "replaced"),
    [("SELECT * FROM nowhere", Unavailable, True), ("INSERT INTO note VALUES ('half', 'again')", Conflict, False)],
)
async def test_a_failed_transaction_leaves_nothing_for_the_next_to_commit(database, statement, fault, replaced):
    with pytest.raises(fault):
        async with database.writing() as connection:
            failed = (await connection.get_raw_connection()).driver_connection
            await connection.execute(insert(NOTES), {"name": "half", "value": "done"})
            await connection.exec_driver_sql(statement)
    async with database.writing() as connection:
        assert ((await connection.get_raw_connection()).driver_connection is not failed) == replaced
    await notes.write(database, "whole", "done")
    assert [await notes.read(database, name) for name in ("half", "whole")] == ["", "done"]
