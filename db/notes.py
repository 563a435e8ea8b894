"""What the bot must remember of itself, from one start or one process to the next."""

from sqlalchemy import select

from db.database import Database
from db.tables import NOTES

LAST_ERASURE = "last erasure"
DEV_GUILD = "development server"


async def read(database: Database, name: str) -> str:
    rows = await database.rows(select(NOTES.c.value).where(NOTES.c.name == name))
    return str(rows[0].value) if rows else ""


async def write(database: Database, name: str, value: str) -> None:
    async with database.writing() as connection:
        await connection.execute(database.upsert(NOTES), {"name": name, "value": value})
