"""Who has asked for a DM when their turn comes. It is read afresh each time, so that every shard agrees."""

from collections.abc import Iterable

from sqlalchemy import delete, select, update

from db.database import Database
from db.tables import NOTICES


class Notices:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def wanted(self, users: Iterable[int]) -> dict[int, int | None]:
        """Those of them who have asked, each with their DM channel once that is known."""
        rows = await self._database.rows(select(NOTICES).where(NOTICES.c.user_id.in_(set(users))))
        return {row.user_id: row.channel_id for row in rows}

    async def start(self, user: int) -> None:
        async with self._database.writing() as connection:
            await connection.execute(self._database.upsert(NOTICES), {"user_id": user, "channel_id": None})

    async def stop(self, user: int) -> bool:
        """Whether they had been asking."""
        async with self._database.writing() as connection:
            return bool((await connection.execute(delete(NOTICES).where(NOTICES.c.user_id == user))).rowcount)

    async def note_channel(self, user: int, channel: int | None) -> None:
        """Keeping it makes each DM one request instead of two."""
        async with self._database.writing() as connection:
            await connection.execute(update(NOTICES).where(NOTICES.c.user_id == user).values(channel_id=channel))
