"""A new database for each test, without migrating each one."""

import asyncio
import tempfile
import uuid
from contextlib import asynccontextmanager
from pathlib import Path

import asyncpg
from sqlalchemy import make_url

from db.migrations import open_database

_migrated = []


async def migrate(address):
    await (await open_database(address)).close()


async def empty_database():
    """The bytes of a SQLite file that has the newest schema, and no rows."""
    if not _migrated:
        with tempfile.TemporaryDirectory() as folder:
            await migrate(f"sqlite:///{folder}/empty.db")
            _migrated.append(await asyncio.to_thread(Path(folder, "empty.db").read_bytes))
    return _migrated[0]


@asynccontextmanager
async def postgres_database(server, template="template1"):
    name, admin = f"quintain_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()
