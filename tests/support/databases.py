"""A new database for each test, without migrating each one."""

import asyncio
import tempfile
from pathlib import Path

from db.migrations import open_database

_migrated = []


async def empty_database():
    """The bytes of a SQLite file that has the newest schema, and no rows."""
    if not _migrated:
        with tempfile.TemporaryDirectory() as folder:
            await (await open_database(f"sqlite:///{folder}/empty.db")).close()
            _migrated.append(await asyncio.to_thread(Path(folder, "empty.db").read_bytes))
    return _migrated[0]
