"""Reading logs, snapshots and alarms."""

from sqlalchemy import update

from db.tables import LOG
from tests.support.store import CHANNEL


async def numbers(store, since=0):
    encounter = await store.encounters.get(CHANNEL)
    return [entry.number async for entry in store.encounters.records.newest_first(encounter, since)]


async def test_an_emptied_entry_hides_no_other(store):
    await store.fight()
    newest, *older = await numbers(store)
    async with store.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.number == newest).values(entry=""))
    assert await numbers(store) == older
