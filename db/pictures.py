"""Portraits and maps' backgrounds, each stored once under its key."""

from collections.abc import Iterable

from sqlalchemy import Column, delete, func, select, tuple_, update

from db.database import Database
from db.tables import LOG, PICTURES, SNAPSHOTS, text_columns
from rules import limits
from rules.model.picture import KEY, KEY_PREFIX, key_for
from rules.refusal import Refusal

UNUSED_DAYS = 30  # long enough for an undo, or for a deleted sheet's file to be imported again
_CHUNK = 200


class Pictures:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, owner: int, picture: bytes, now: float) -> str:
        key = key_for(owner, picture)
        others = select(func.sum(func.length(PICTURES.c.data))).where(
            PICTURES.c.owner_id == owner, PICTURES.c.key != key
        )
        async with self._database.writing() as connection:
            if (await connection.scalar(others) or 0) + len(picture) > limits.KEPT_PICTURE_BYTES:
                raise Refusal(
                    f"I keep at most {limits.KEPT_PICTURE_BYTES // 10**6} MB of your pictures. Delete a sheet or a "
                    f"plan that has one: a picture goes {UNUSED_DAYS} days after its last use."
                )
            row = {"key": key, "owner_id": owner, "used_at": now, "data": picture}
            await connection.execute(self._database.upsert(PICTURES), row)
        return key

    async def get(self, keys: Iterable[str | None]) -> dict[str, bytes]:
        """Any that has been erased or pruned, or that another bot keeps, is left out."""
        if not (wanted := set(filter(None, keys))):
            return {}
        rows = await self._database.rows(select(PICTURES.c.key, PICTURES.c.data).where(PICTURES.c.key.in_(wanted)))
        return {row.key: row.data for row in rows}


async def prune_pictures(database: Database, now: float) -> None:
    """Deletes those that no sheet, fight or anything else stored has named for `UNUSED_DAYS`."""
    used: set[str] = set()
    for column in text_columns(PICTURES, LOG, SNAPSHOTS):  # the last two are large, and repeat what a fight names
        used |= await _keys_in(database, column)
    keys = sorted(used)
    for start in range(0, len(keys), _CHUNK):
        async with database.writing() as connection:
            chunk = PICTURES.c.key.in_(keys[start : start + _CHUNK])
            await connection.execute(update(PICTURES).where(chunk).values(used_at=now))
    unused = select(PICTURES.c.key).where(PICTURES.c.used_at < now - UNUSED_DAYS * 86_400).limit(_CHUNK)
    while await database.rows(unused):
        async with database.writing() as connection:
            await connection.execute(delete(PICTURES).where(PICTURES.c.key.in_(unused)))


async def _keys_in(database: Database, column: Column[str]) -> set[str]:
    place = tuple_(*column.table.primary_key)
    first = (
        select(column, *column.table.primary_key)
        .where(column.contains(KEY_PREFIX))
        .order_by(*place.clauses)
        .limit(_CHUNK)
    )
    found, query = set(), first
    while rows := await database.rows(query):
        found |= {key for row in rows for key in KEY.findall(row[0])}
        query = first.where(place > tuple(rows[-1][1:]))
    return found
