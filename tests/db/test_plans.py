import asyncio

import pytest
from sqlalchemy import update

from db import transfer
from db.migrations import open_database
from db.plans import Plans
from db.tables import PLANS
from rules import limits
from rules.actions.arrivals import AddFoes
from rules.actions.party import Rest
from rules.campaign import plans
from rules.files import codec
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, GM, seeded
from tests.support.store import Store


def with_a_troll(old):
    return plans.edited(old or plans.begun("Lair", "quint"), AddFoes(foe="Troll"), GM, seeded())


async def test_edits_that_arrive_together_all_count(database):
    kept = Plans(database)
    await asyncio.gather(*(kept.save(GM, "Lair", with_a_troll) for _ in range(3)))
    assert await kept.of(GM) == [("Lair", "quint", 3)] and await kept.of(ANN) == []


async def test_a_plan_that_cannot_be_read_is_never_overwritten_and_can_be_deleted(database):
    kept = Plans(database)
    await kept.save(GM, "Lair", with_a_troll)
    async with database.writing() as connection:
        await connection.execute(update(PLANS).values(plan="{"))
    with pytest.raises(Refusal, match="can't read"):
        await kept.save(GM, "Lair", with_a_troll)
    await kept.delete(GM, "lair")
    assert await kept.of(GM) == []


async def test_parties_plans_and_history_move_to_postgresql(sqlite_address, postgres_address):
    async def close(store):
        await store.close()
        await store.database.close()

    room = await Room(Store(await open_database(sqlite_address))).first_fight()
    plan = await room.store.plans.save(GM, "Lair", with_a_troll)
    await close(room.store)
    await transfer.move(sqlite_address, postgres_address)
    room.store = Store(await open_database(postgres_address))
    try:
        await room.do(Rest(amount="2"))
        assert await room.kept() == {"Aria": 20, "Borin": 30}
        assert await room.store.plans.get(GM, "Lair") == plan
        assert await room.store.history.count(room.place.channel) == 1
    finally:
        await close(room.store)


async def test_a_plan_grows_only_as_large_as_a_file_that_can_be_read_back(database, monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(codec.PLAN.dump(with_a_troll(None)).encode()))
    kept = Plans(database)
    await kept.save(GM, "Lair", with_a_troll)
    with pytest.raises(Refusal, match="Split it into waves"):
        await kept.save(GM, "Lair", with_a_troll)
    assert await kept.of(GM) == [("Lair", "quint", 1)]
