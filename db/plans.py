"""Users' plans, which are theirs in every server."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import delete, func, select

from db.database import Database
from db.tables import PLANS
from rules import limits
from rules.files import codec
from rules.model.plan import Plan
from rules.parsing.names import key, pick
from rules.refusal import Refusal


class Listed(NamedTuple):
    """All that a list or a suggestion needs, so that neither reads the plans themselves."""

    name: str
    system: str
    fighters: int


def _read(stored: str) -> Plan:
    try:
        return codec.PLAN.load(stored)
    except codec.Unreadable:
        raise Refusal("I can't read that plan. Use another name, or clear it away with /plan delete.") from None


class Plans:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, owner: int) -> list[Listed]:
        query = select(PLANS.c.name, PLANS.c.system, PLANS.c.fighters).where(PLANS.c.owner_id == owner)
        return sorted((Listed._make(row) for row in await self._database.rows(query)), key=lambda plan: key(plan.name))

    async def named(self, owner: int, typed: str) -> Listed:
        kept = {plan.name: plan for plan in await self.of(owner)}
        return pick(typed, kept, "plan of yours", "" if kept else "Make one with /plan add or /plan save.")

    async def get(self, owner: int, typed: str) -> Plan:
        name = (await self.named(owner, typed)).name
        query = select(PLANS.c.plan).where(PLANS.c.owner_id == owner, PLANS.c.name_key == key(name))
        if not (rows := await self._database.rows(query)):
            raise Refusal("That plan has just been deleted. /plan show lists the rest.")
        return await asyncio.to_thread(_read, rows[0].plan)

    async def save(self, owner: int, name: str, revise: Callable[[Plan | None], Plan]) -> Plan:
        """`revise` is given the plan of exactly that name, if there is one."""
        theirs = PLANS.c.owner_id == owner
        async with self._database.editing(owner) as connection:
            stored = await connection.scalar(select(PLANS.c.plan).where(theirs, PLANS.c.name_key == key(name)))
            if not stored and (await connection.scalar(select(func.count()).where(theirs)) or 0) >= limits.PLANS:
                raise Refusal(f"You can keep at most {limits.PLANS} plans. Make room with /plan delete.")
            plan = await asyncio.to_thread(lambda: revise(_read(stored) if stored else None))
            text = codec.PLAN.dump(plan)
            if len(text.encode()) > limits.UPLOAD_BYTES:
                raise Refusal("A plan can be at most 1 MB, so that its file can be read back. Split it into waves.")
            listed = Listed(plan.name, plan.fight.system, len(plan.fight.fighters))
            row = {"owner_id": owner, "name_key": key(name), "plan": text, **listed._asdict()}
            await connection.execute(self._database.upsert(PLANS), row)
        return plan

    async def delete(self, owner: int, name: str) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(PLANS).where(PLANS.c.owner_id == owner, PLANS.c.name_key == key(name)))
