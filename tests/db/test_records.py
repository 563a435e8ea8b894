"""Reading logs, snapshots and alarms."""

from sqlalchemy import update

from db import records
from db.tables import LOG
from rules.actions.gm import Set
from tests.support.game import ANN, BEA
from tests.support.store import CHANNEL, GUILD


async def numbers(store, since=0):
    encounter = await store.encounters.get(CHANNEL)
    return [entry.number async for entry in store.encounters.records.newest_first(encounter, since)]


async def test_an_emptied_entry_hides_no_other(store):
    await store.fight()
    newest, *older = await numbers(store)
    async with store.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.number == newest).values(entry=""))
    assert await numbers(store) == older


async def test_a_log_is_read_whole_whatever_its_batches_from_the_entry_that_is_asked_for(store, monkeypatch):
    await store.fight()
    whole = await numbers(store)
    monkeypatch.setattr(records, "_CHUNK", 3)
    monkeypatch.setattr(records, "_CHUNK_CHARACTERS", 1)
    assert (len(whole), await numbers(store), await numbers(store, since=whole[1])) == (4, whole, whole[:2])


async def test_an_entry_is_rewritten_only_if_it_is_still_as_it_was_read(store):
    fight, kept = await store.fight(), store.encounters.records
    read = await kept.entry(fight.id, fight.version)
    assert [await kept.rewrite(fight.id, read, read.but(messages=(n,))) for n in (1, 2)] == [True, False]
    assert (await kept.entry(fight.id, fight.version)).messages == (1,)


async def test_a_users_fights_are_those_that_they_chose_and_the_rest_only_name_them(store):
    async def channels(fights):
        return [fight.channel async for fight in fights]

    for channel, player in ((1, ANN), (2, ANN), (3, BEA), (4, BEA)):
        await store.fight(channel, player=player)
    await store.act(Set(target="Orc", player=ANN), 3)
    kept = store.encounters.records
    assert (await channels(kept.each_involving(ANN, 9)), await channels(kept.each_involving(ANN, 1))) == ([2, 1], [2])
    assert [await channels(kept.each_only_naming(ANN, guild, 9)) for guild in (GUILD, 7)] == [[3], []]
