"""Connections to SQLite or PostgreSQL, and their faults put in the store's own terms."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Delete, Executable, Insert, Row, Table, Update, event, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from db.errors import CannotOpen, Conflict, Unavailable
from db.postgres import connect, connection_for, read_url

Write = Insert | Update | Delete
Batches = Mapping[Write, list[dict[str, Any]]]

LOCK_WAIT_SECONDS = 2
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
_FORMS = "Use sqlite:///data/quintain.db or postgresql://user:password@host/database."


def parse_url(text: str) -> URL:
    try:
        url = read_url(text)
    except (ArgumentError, ValueError):
        raise CannotOpen(f"That database address cannot be read. {_FORMS}") from None
    backend = url.get_backend_name()
    if backend not in _DRIVERS or (backend == "sqlite" and url.database in (None, "", ":memory:")):
        raise CannotOpen(f"Quintain keeps its data in a SQLite file or in PostgreSQL. {_FORMS}")
    # Hosting services hand out libpq's name for this option, and asyncpg has its own.
    query = {"ssl" if option == "sslmode" else option: value for option, value in url.query.items()}
    return url.set(drivername=_DRIVERS[backend], query=query)


def sqlite_file(address: str) -> Path | None:
    url = parse_url(address)
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        source = type(error).__module__.partition(".")[0]
        if not (isinstance(error, OSError) or source in ("sqlalchemy", "sqlite3", "asyncpg")):
            raise
        cause = error.orig if isinstance(error, DBAPIError) else error
        kind = Conflict if isinstance(error, IntegrityError | sqlite3.IntegrityError) else Unavailable
        raise kind(str(cause).partition("\n")[0] or type(cause).__name__) from error


@cache
def _for_sqlite(statement: Write, columns: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(columns))
    return str(compiled), dict(compiled.params)


def _transact(connection: sqlite3.Connection, batches: Batches) -> None:
    with connection:
        for statement, rows in batches.items():
            sql, constants = _for_sqlite(statement, tuple(rows[0]))
            connection.executemany(sql, [constants | row for row in rows])


class Database:
    def __init__(self, address: str) -> None:
        self.url = parse_url(address)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            # One writing connection queues writers fairly, where several would fight over the file's lock.
            self._writer, self._reader = self._sqlite(connections=1), self._sqlite(connections=2)
        else:
            connection = connection_for(self.url)
            self._writer, self._reader = self._postgres(*connection), self._postgres(*connection)
        self._turn_to_write = asyncio.Lock() if self.is_sqlite else nullcontext()
        self._driver: Any = None  # aiosqlite's side of the one writing connection

    def _sqlite(self, connections: int) -> AsyncEngine:
        path = Path(self.url.database or "")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CannotOpen(f"The folder for {path} cannot be made: {error.strerror}.") from None
        engine = create_async_engine(
            self.url,
            pool_size=connections,
            max_overflow=0,
            pool_reset_on_return=None,
            hide_parameters=True,
            connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": "IMMEDIATE"},
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _: object) -> None:
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                connection.execute(f"PRAGMA {pragma}")

        return engine

    def _postgres(self, url: URL, arguments: dict[str, Any]) -> AsyncEngine:
        try:
            engine = create_async_engine(
                url, pool_size=3, max_overflow=0, pool_pre_ping=True, hide_parameters=True, connect_args=arguments
            )
        except ImportError:
            raise CannotOpen('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
        event.listen(engine.sync_engine, "do_connect", connect)
        return engine

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """One transaction, durable by the time that it ends."""
        with _translated():
            async with self._turn_to_write, self._writer.connect() as connection:
                self._driver = None  # the pool may replace the connection after this
                try:
                    if not self.is_sqlite:  # not for the session, which a pooler shares out
                        await connection.exec_driver_sql("SET LOCAL lock_timeout = '5s'")
                    yield connection
                    await connection.commit()
                except DBAPIError as error:
                    # After a failed commit the driver may still hold the transaction, which the next one would commit.
                    if not isinstance(error, IntegrityError):
                        await connection.invalidate()
                    raise

    @asynccontextmanager
    async def editing(self, owner: int) -> AsyncIterator[AsyncConnection]:
        """A transaction that reads and then rewrites what one user keeps. Their edits take turns."""
        async with self.writing() as connection:
            if not self.is_sqlite:  # where the one writing connection already sees to that
                await connection.execute(select(func.pg_advisory_xact_lock(owner)))
            yield connection

    async def write_many(self, batches: Batches, meanwhile: Callable[[], None] | None = None) -> None:
        """One transaction of each statement, in order, for each of its rows. `meanwhile` is called after it."""
        if self.is_sqlite:
            await self._write_in_one_trip(batches)
        else:
            async with self.writing() as connection:
                for statement, rows in batches.items():
                    await connection.execute(statement, rows)
        if meanwhile:
            meanwhile()

    async def _write_in_one_trip(self, batches: Batches) -> None:
        """SQLAlchemy's pool, and its ten trips to aiosqlite's thread, would take longer than the writing.

        aiosqlite has no public way to make it one trip, so its minor version is pinned.
        """
        with _translated():
            async with self._turn_to_write:
                if self._driver is None:
                    async with self._writer.connect() as connection:
                        self._driver = (await connection.get_raw_connection()).driver_connection
                await self._driver._execute(_transact, self._driver._conn, batches)

    async def rows(self, query: Executable) -> list[Row[Any]]:
        with _translated():
            async with self._reader.connect() as connection:
                return list(await connection.execute(query))

    async def scour(self) -> None:
        """SQLite overwrites what is deleted, but its write-ahead log keeps the old pages until it is emptied."""
        if self.is_sqlite:
            async with self.writing() as connection:
                await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def upsert(self, table: Table) -> Insert:
        """An insert that replaces the row with the same primary key."""
        insert = sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)
        others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)

    async def close(self) -> None:
        """An aiosqlite connection left open would keep the process from exiting."""
        self._driver = None
        await self._reader.dispose()
        await self._writer.dispose()
