import asyncio

import pytest
from sqlalchemy import func, select, update

from db import encounters, notes
from db.encounters import NoFight
from db.errors import AlreadyDone, Conflict, Unavailable, UnreadableFight
from db.tables import ENCOUNTERS, SNAPSHOTS
from rules.actions.arrivals import AddFoes
from rules.actions.deeds import Pass
from rules.actions.gm import Afflict, Damage
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.speaking import Speak
from rules.actions.table import Configure
from rules.core.play import Actor
from rules.model.spell import Spell
from rules.model.table import Unfinished
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, BEA, DAY, GM, skirmish, statblock
from tests.support.store import CHANNEL, GUILD, SCRATCH, Store


async def test_an_action_is_saved_before_it_returns_and_a_refusal_saves_nothing(store):
    await store.fight()
    await store.act(SCRATCH)
    assert await store.stored_scratches() == 1
    await store.restart()
    before = await store.encounters.get(CHANNEL)
    with pytest.raises(Refusal):
        await store.act(Damage(target="Orc, nobody", amount="5"))
    assert await store.encounters.get(CHANNEL) == await Store(store.database).encounters.get(CHANNEL) == before


async def test_each_channel_is_its_own_table_and_actions_at_once_each_count_once(store):
    channels = range(1, 6)
    await asyncio.gather(*map(store.fight, channels))
    await asyncio.gather(*(store.act(SCRATCH, channel) for channel in channels for _ in range(3 * channel)))
    assert [await store.stored_scratches(channel) for channel in channels] == [3, 6, 9, 12, 15]
    with pytest.raises(NoFight):
        await store.act(SCRATCH, 6)


async def test_an_interaction_counts_once_even_across_a_restart(store):
    await store.fight()
    await store.act(SCRATCH, interaction=7)
    await store.restart()
    with pytest.raises(AlreadyDone):
        await store.act(SCRATCH, interaction=7)
    assert await store.scratches() == 1


async def test_a_process_with_a_stale_copy_overwrites_nothing_and_fails_no_other_channel(store):
    other = Store(store.database)
    for channel in (1, 2, 3):
        await store.fight(channel)
    await store.restart()
    await other.scratches(2)
    await store.act(SCRATCH, 2)
    await store.close()
    await asyncio.gather(*(other.act(SCRATCH, channel) for channel in (1, 2, 3)))
    await other.close()
    assert [await store.stored_scratches(channel) for channel in (1, 2, 3)] == [1, 2, 1]


async def test_starts_at_once_in_two_processes_open_one_fight(store):
    other = Store(store.database)
    results = await asyncio.gather(*(one.open() for one in (store, other) * 3), return_exceptions=True)
    await other.close()
    assert sum(not isinstance(result, Refusal | Conflict) for result in results) == 1
    assert len(await store.database.rows(select(ENCOUNTERS))) == 1


async def test_undo_reaches_back_50_steps_across_restarts_and_its_snapshots_go_with_the_fight(store):
    await store.fight()
    for _ in range(55):
        await store.act(SCRATCH)
    await store.restart()
    for left in range(54, 4, -1):
        await store.act(Rewind())
        assert await store.scratches() == left  # a ring one short would give the newest step for the oldest
    with pytest.raises(Refusal, match="nothing more to undo"):
        await store.act(Rewind())
    await store.restart()
    await store.act(Rewind(redo=True))
    assert await store.scratches() == 6
    await store.act(End())
    await store.open()
    assert await store.database.rows(select(func.count()).select_from(SNAPSHOTS)) == [(2,)]  # its own, and the party's


async def test_an_entry_is_due_until_it_is_delivered_and_then_its_deadline_is(store):
    await store.fight(pace="post")
    encounter, entry, _ = await store.encounters.act(CHANNEL, Pass(), Actor(ANN))
    assert await store.encounters.records.due(store.now) == [(GUILD, CHANNEL, 0)]
    store.now = 5_000
    store.encounters.report(encounter, entry.number, delivered=True)
    await store.restart()
    assert await store.encounters.records.due(10 * DAY) == [(GUILD, CHANNEL, 5_000 + 0.75 * DAY)]


async def test_a_users_fights_are_found_in_every_server_until_they_end(store):
    for channel, player in ((1, ANN), (2, ANN), (3, BEA)):
        await store.fight(channel, guild=channel, player=player)
    await store.act(End(), 1)
    found = {user: await store.encounters.records.involving(user, 10) for user in (ANN, GM)}
    assert {user: {fight.channel for fight in fights} for user, fights in found.items()} == {ANN: {2}, GM: {2, 3}}


async def test_a_long_log_is_read_whole_newest_first(store):
    await store.fight()
    for _ in range(110):
        encounter = await store.act(SCRATCH)
    numbers = [entry.number async for entry in store.encounters.records.newest_first(encounter)]
    assert (len(numbers), numbers) == (114, sorted(set(numbers), reverse=True))


async def spoil(store, channel, text):
    await store.restart()
    async with store.database.writing() as connection:
        await connection.execute(update(ENCOUNTERS).where(ENCOUNTERS.c.channel_id == channel).values(fight=text))


@pytest.mark.parametrize("text", ["", "[]", '{"format":1,"data":{"system":7}}', '{"format":1,"data":{"system":"go"}}'])
async def test_one_unreadable_fight_affects_no_other_and_can_be_set_aside(store, text):
    await asyncio.gather(store.fight(1), store.fight(2))
    await spoil(store, 1, text)
    with pytest.raises(UnreadableFight, match="damaged"):
        await store.act(SCRATCH, 1)
    await store.act(SCRATCH, 2)
    assert [fight.channel for fight in await store.encounters.records.involving(ANN, 10)] == [2]
    await store.fight(1)
    assert len(await store.database.rows(select(ENCOUNTERS))) == 3


async def test_a_fight_in_a_newer_format_is_refused_and_never_replaced(store):
    await store.fight()
    await spoil(store, CHANNEL, '{"format":99,"data":{}}')
    with pytest.raises(UnreadableFight, match="newer Quintain"):
        await store.open()


async def test_the_cache_is_bounded_and_what_falls_out_is_read_again(database, monkeypatch):
    monkeypatch.setattr(encounters, "CACHED_FIGHTERS", 9)
    store = Store(database)
    for channel in range(1, 6):
        await store.fight(channel)
        await store.act(SCRATCH, channel)
    assert [await store.scratches(channel) for channel in range(1, 6)] == [1] * 5
    assert len(store.encounters._cache) == 2
    await store.close()


async def test_a_large_sheet_takes_more_of_the_cache_and_the_largest_fight_still_fits(database, monkeypatch):
    monkeypatch.setattr(encounters, "CACHED_FIGHTERS", 18)
    store = Store(database)
    for channel in range(1, 4):
        await store.fight(channel)
    assert set(store.encounters._cache) >= {1, 2, 3}
    sage = statblock("Sage").but(spells=tuple(Spell(name=f"Spell {n}") for n in range(50)))
    await store.act(AddFoes(foe="Sage", own_sheets=(sage,)), 3)
    assert set(store.encounters._cache) & {1, 2, 3} == {3}
    await store.close()


async def test_a_users_fights_are_read_a_few_at_a_time_and_newest_first(database, monkeypatch):
    monkeypatch.setattr("db.records._CHUNK_CHARACTERS", 4_000)
    store = Store(database)
    ids = [(await store.fight(channel)).id for channel in range(1, 7)]
    assert [fight.id for fight in await store.encounters.records.involving(GM, 5)] == sorted(ids, reverse=True)[:5]
    await store.close()


async def test_a_change_to_the_table_alone_reaches_the_cache_and_the_fight_weighs_the_same(store):
    await store.fight()
    weight = store.encounters._cache.currsize
    changed = await store.act(Configure(changes={"autopilot": False, "trust": "full"}))
    assert (await store.encounters.get(CHANNEL)).table.settings == changed.table.settings
    assert store.encounters._cache.currsize == weight


def test_a_step_could_be_slow_in_a_crowd_in_clutter_or_while_play_has_broken_off(monkeypatch):
    monkeypatch.setattr(encounters, "CROWD", 5)
    monkeypatch.setattr(encounters, "CLUTTER", 2)
    game = skirmish().add(statblock("Sage").but(spells=(Spell(name="Zap"),)))
    game.do(Afflict(target="Orc", name="Daze"))
    at_the_limits = game.encounter
    crowd = at_the_limits.but(fight=game.fight.but(fighters=(*game.fight.fighters, game["Wolf"])))
    broken_off = at_the_limits.but(table=game.table.but(unfinished=Unfinished()))
    game.do(Afflict(target="Wolf", name="Daze"))
    fights = at_the_limits, crowd, broken_off, game.encounter
    assert list(map(encounters._is_heavy, fights)) == [False, True, True, True]


async def test_an_undo_says_that_words_stay_only_if_they_were_said_in_its_channel_since_its_step(store):
    room = (await Room(store).first_fight()).thread()
    hurt, speak = Damage(target="Aria", amount="1"), Speak(words="Ow.")
    for steps, stays in [
        ([(room, speak), (room, hurt)], False),
        ([(room, hurt), (room.thread(), speak)], False),
        ([(room, hurt), (room, speak)], True),
    ]:
        for place, action in steps:
            await place.do(action)
        assert ("said since then stays" in await room.do(Rewind())) == stays
    assert "stays" not in await room.do(Rewind(redo=True))


async def test_work_that_can_wait_does_so_only_while_many_channels_are_being_answered(store, monkeypatch):
    monkeypatch.setattr(encounters, "RUSH", 2)
    fight, waited = skirmish().encounter, []
    for channel in (1, 2):
        store.encounters.outbox.claim(fight.but(channel=channel), 1)
        lull = asyncio.create_task(store.encounters.await_a_lull(60))
        await asyncio.sleep(0)
        waited.append(lull.cancel())
    assert waited == [False, True]


async def test_another_processs_erasure_is_heeded_once_and_within_a_second(store):
    heeded = []
    store.encounters.on_stale = lambda: heeded.append(store.now)
    await store.encounters.find(CHANNEL)
    await notes.write(store.database, notes.LAST_ERASURE, "new")
    for store.now in (1_000.5, 1_001, 1_002):
        await store.encounters.find(CHANNEL)
    assert heeded == [1_001]


async def test_a_delivery_is_saved_by_itself_and_tried_again_if_the_database_was_away(store, monkeypatch):
    monkeypatch.setattr(encounters, "RETRY_SECONDS", 0)
    opened = await store.open()
    await store.restart()
    encounter, entry, _ = await store.encounters.act(CHANNEL, AddFoes(foe="Troll"), Actor(GM))
    write, faults = store.database.write_many, [Unavailable("away")]

    async def fail_once(batches):
        if faults:
            raise faults.pop()
        await write(batches)

    monkeypatch.setattr(store.database, "write_many", fail_once)
    store.encounters.report(encounter, entry.number, delivered=True)
    await store.encounters._noting
    assert not faults and await store.encounters.records.due(store.now) == []

    noted = await store.encounters.get(CHANNEL)
    store.encounters.report(opened.but(id=7), entry.number, delivered=True)  # of a fight that has been replaced
    await store.restart()
    assert await store.encounters.get(CHANNEL) == noted
