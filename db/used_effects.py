"""The effects that each GM has lately used, to be offered again."""

from sqlalchemy import delete, select

from db.database import Database
from db.records import readable
from db.tables import USED_EFFECTS
from rules.files.codec import Codec
from rules.model.fight import Effect
from rules.parsing.names import key

KEPT = 50
_EFFECT: Codec[Effect] = Codec(Effect)


class UsedEffects:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, owner: int) -> list[Effect]:
        """The latest first."""
        query = select(USED_EFFECTS.c.effect).where(USED_EFFECTS.c.owner_id == owner)
        rows = await self._database.rows(query.order_by(USED_EFFECTS.c.noted_at.desc()))
        return readable(_EFFECT.load, (row.effect for row in rows))

    async def note(self, owner: int, effect: Effect, now: float) -> None:
        row = {"owner_id": owner, "name_key": key(effect.name), "effect": _EFFECT.dump(effect), "noted_at": now}
        theirs = USED_EFFECTS.c.owner_id == owner
        latest = select(USED_EFFECTS.c.name_key).where(theirs).order_by(USED_EFFECTS.c.noted_at.desc()).limit(KEPT)
        async with self._database.writing() as connection:
            await connection.execute(self._database.upsert(USED_EFFECTS), row)
            await connection.execute(delete(USED_EFFECTS).where(theirs, USED_EFFECTS.c.name_key.not_in(latest)))
