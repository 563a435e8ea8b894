"""Each test here runs on SQLite and, when TEST_POSTGRES_URL names a server, on a new PostgreSQL database too."""

import pytest

from db.database import sqlite_file
from db.migrations import open_database
from tests.support.databases import empty_database
from tests.support.store import Store


@pytest.fixture(params=["sqlite", "postgres"])
def address(request):
    return request.getfixturevalue(f"{request.param}_address")


@pytest.fixture
async def database(address):
    if path := sqlite_file(address):
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(await empty_database())
    database = await open_database(address)
    yield database
    await database.close()


@pytest.fixture
async def store(database):
    store = Store(database)
    yield store
    await store.close()
