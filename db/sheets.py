"""Users' sheets, which are theirs in every server."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from sqlalchemy import delete, select

from db.database import Database
from db.records import aside, read_all, readable
from db.tables import ENCOUNTERS, SHEETS
from rules import limits
from rules.files import codec
from rules.model.fight import Fighter
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.refusal import Refusal

_FIGHTS_A_QUERY = 200


class Saved(NamedTuple):
    old: Sheet | None
    new: Sheet


class Sheets:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, owner: int) -> tuple[Sheet, ...]:
        rows = await self._database.rows(select(SHEETS.c.sheet).where(SHEETS.c.owner_id == owner))
        return tuple(sorted(await read_all(codec.SHEET, [row.sheet for row in rows]), key=lambda s: key(s.name)))

    async def by_name(self, owner: int) -> dict[str, Sheet]:
        return {sheet.name: sheet for sheet in await self.of(owner)}

    async def named(self, wanted: Collection[tuple[int, str]]) -> dict[tuple[int, str], Sheet]:
        """Those that exist of these, each given by its owner and its name's key."""
        owners, names = {owner for owner, _ in wanted}, {name for _, name in wanted}
        query = select(SHEETS).where(SHEETS.c.owner_id.in_(owners), SHEETS.c.name_key.in_(names))
        stored = {(row.owner_id, row.name_key): row.sheet for row in await self._database.rows(query)}

        def read() -> dict[tuple[int, str], Sheet]:
            return {at: sheet for at in stored.keys() & wanted for sheet in readable(codec.SHEET.load, [stored[at]])}

        return await aside(sum(map(len, stored.values())), read)

    async def fighters_from(self, player: int, name: str) -> list[Fighter]:
        """This player's with a sheet of this name, from the newest fight or party that has any, in whatever server.

        No index can find them, so the search goes a few fights at a time.
        """
        columns = ENCOUNTERS.c
        newest_first = select(columns.id).where(columns.channel_id.is_not(None)).order_by(columns.used_at.desc())
        mentions = columns.fight.contains(str(player)), columns.fight.icontains(name, autoescape=True)
        all_ids = [row.id for row in await self._database.rows(newest_first)]
        for start in range(0, len(all_ids), _FIGHTS_A_QUERY):
            ids = all_ids[start : start + _FIGHTS_A_QUERY]
            for found in await self._database.rows(newest_first.where(columns.id.in_(ids), *mentions)):
                rows = await self._database.rows(select(columns.fight).where(columns.id == found.id))
                fighters = [
                    f for fight in await read_all(codec.FIGHT, [row.fight for row in rows]) for f in fight.fighters
                ]
                if theirs := [f for f in fighters if f.player == player and key(f.sheet.name) == key(name)]:
                    return theirs
        return []

    async def save(self, owner: int, revise: Callable[[dict[str, Sheet]], Iterable[Sheet]]) -> list[Saved]:
        """`revise` is given the owner's sheets by name, and returns those to save. All are saved, or none."""
        async with self._database.editing(owner) as connection:
            rows = (await connection.execute(select(SHEETS).where(SHEETS.c.owner_id == owner))).all()
            kept = {key(sheet.name): sheet for sheet in await read_all(codec.SHEET, [row.sheet for row in rows])}
            revised = {key(sheet.name): sheet for sheet in revise({sheet.name: sheet for sheet in kept.values()})}
            if unreadable := ({row.name_key for row in rows} - kept.keys()) & revised.keys():
                raise Refusal(f"You have a sheet called {unreadable.pop()} that I can't read. Choose another name.")
            if len(kept | revised) > limits.SHEETS:
                raise Refusal(f"You can keep at most {limits.SHEETS} sheets. Make room with /character delete.")
            await connection.execute(
                self._database.upsert(SHEETS),
                [{"owner_id": owner, "name_key": k, "sheet": codec.SHEET.dump(sheet)} for k, sheet in revised.items()],
            )
        return [Saved(kept.get(name_key), sheet) for name_key, sheet in revised.items()]

    async def delete(self, owner: int, name: str | None) -> None:
        """One sheet, or with no name all of them."""
        statement = delete(SHEETS).where(SHEETS.c.owner_id == owner)
        async with self._database.writing() as connection:
            await connection.execute(statement if name is None else statement.where(SHEETS.c.name_key == key(name)))
