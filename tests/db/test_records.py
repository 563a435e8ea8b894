"""Reading logs, snapshots and alarms."""

from sqlalchemy import update

from db import records
from db.keys import number_of
from db.tables import ENCOUNTERS, LOG
from rules.actions.gm import Set
from rules.actions.lifecycle import End
from rules.actions.speaking import Speak
from tests.support.campaign import Room
from tests.support.game import ANN, BEA
from tests.support.store import CHANNEL, GUILD, SCRATCH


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


async def test_a_fight_that_has_been_replaced_still_knows_its_channel(store):
    old = await store.open()
    await store.act(End())
    await store.open()
    [read] = await records.read_encounters(store.database, ENCOUNTERS.c.id == old.id)
    assert read.channel == CHANNEL


async def test_a_channels_number_is_its_key_and_a_partys_is_looked_up(store):
    room = await Room(store).first_fight()
    channel, party = room.place.channel, (await room.party()).key
    found = await records.keys_of(store.database, [channel, None, number_of(party), -7])
    assert found == {channel: channel, number_of(party): party}


async def test_only_the_step_that_an_entry_began_is_rewritten_and_only_in_its_own_fight(store):
    await store.fight(1)
    fight, kept = await store.fight(2), store.encounters.records
    steps = range(1, fight.table.history.current + 1)
    assert (await kept.entry_of_step(fight.id, steps[-1])).number == fight.version
    await kept.rewrite_step(fight.id, fight.version, lambda step: step.but(verb="mended"))
    mended = [step.verb == "mended" for _, (step, _) in sorted((await kept.snapshots(fight.id, steps)).items())]
    assert mended[-1] and not any(mended[:-1])


async def test_an_entry_remembers_its_messages_only_if_it_has_prose_to_edit(store):
    await store.fight()
    kept, remembered = store.encounters.records, []
    for action in (SCRATCH, Speak(words="Ow.")):
        fight = await store.act(action)
        await kept.note_messages(fight.id, await kept.entry(fight.id, fight.version), [7])
        remembered.append((await kept.entry(fight.id, fight.version)).messages)
    assert remembered == [(), (7,)]
