"""One bot to a SQLite file. Two would each post every deadline and every late card."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from db.database import sqlite_file
from db.errors import CannotOpen

WAIT_SECONDS = 1


class InUse(CannotOpen):
    """Another bot has the file."""


@contextmanager
def claimed(address: str) -> Iterator[None]:
    """SQLite's own lock, on a file beside the database: it works on every system, and dies with its process."""
    with ExitStack() as held:
        if database := sqlite_file(address):
            path = f"{database.resolve()}.lock"
            try:
                database.parent.mkdir(parents=True, exist_ok=True)
                lock = held.enter_context(closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)))
                lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
            except (sqlite3.Error, OSError) as error:
                if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                    raise InUse(
                        f"Another Quintain is already running on {database}. Stop it first. "
                        "Several processes need PostgreSQL, and shards of their own."
                    ) from None
                raise CannotOpen(f"The folder of {database} cannot be written to: {error}.") from None
        yield
