import asyncio

import pytest
from sqlalchemy import update

from db.sheets import Sheets
from db.tables import SHEETS
from rules.actions.arrivals import Join
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, quad, statblock


async def test_sheets_belong_to_their_author_and_can_be_erased(database):
    sheets = Sheets(database)
    await sheets.save(ANN, lambda _: [quad("Zed"), quad("Ada"), quad("Bo")])
    await sheets.save(BEA, lambda _: [quad("Ada", life=3)])
    await sheets.delete(ANN, "BO")
    assert await sheets.of(ANN) == (quad("Ada"), quad("Zed"))
    await sheets.delete(ANN, None)
    assert (await sheets.of(ANN), await sheets.of(BEA)) == ((), (quad("Ada", life=3),))


async def test_edits_at_once_all_count(database):
    sheets = Sheets(database)
    await sheets.save(ANN, lambda _: [quad("Ada", life=1)])
    await asyncio.gather(
        *(sheets.save(ANN, lambda kept: [kept["Ada"].but(life=kept["Ada"].life + 1)]) for _ in range(9))
    )
    assert await sheets.of(ANN) == (quad("Ada", life=10),)


async def test_past_200_sheets_none_of_a_batch_is_saved(database):
    sheets = Sheets(database)
    await sheets.save(ANN, lambda _: [quad(f"Twin {n}") for n in range(199)])
    with pytest.raises(Refusal, match="at most 200"):
        await sheets.save(ANN, lambda _: [quad("Ada"), quad("Bo")])
    await sheets.save(ANN, lambda _: [quad("Cy"), quad("Twin 1", life=2)])
    assert len(await sheets.of(ANN)) == 200


async def test_a_sheet_that_cannot_be_read_is_never_overwritten(database):
    sheets = Sheets(database)
    await sheets.save(ANN, lambda _: [quad("Ada")])
    async with database.writing() as connection:
        await connection.execute(update(SHEETS).values(sheet="{"))
    await sheets.save(ANN, lambda _: [quad("Bo")])
    with pytest.raises(Refusal, match="can't read"):
        await sheets.save(ANN, lambda _: [quad("Ada")])


async def test_a_players_fighters_are_found_by_their_sheets_whole_name(store):
    await store.fight()
    await store.act(Join(sheet=statblock("Borin")), user=ANN)
    sheets = Sheets(store.database)
    assert [fighter.name for fighter in await sheets.fighters_from(ANN, "ARIA")] == ["Aria"]
    assert [await sheets.fighters_from(*asked) for asked in ((ANN, "Ari"), (ANN, "Orc"), (BEA, "Aria"))] == [[]] * 3
