from collections import Counter

import pytest
from sqlalchemy import select

from db import pruning
from db.tables import ENCOUNTERS, GUESTS, LOG, SNAPSHOTS
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import DAY
from tests.support.store import GUILD, SCRATCH


async def prune(store, days, present, watches=lambda guild: True):
    await store.restart()
    await pruning.prune(store.database, store.now + days * DAY, present, watches)
    fights = await store.database.rows(select(ENCOUNTERS.c.id, ENCOUNTERS.c.channel_id))
    assert {row.encounter_id for row in await store.database.rows(select(LOG))} == {row.id for row in fights}
    return {row.channel_id for row in fights if row.channel_id > 0}


async def test_a_fight_is_kept_for_180_days_after_it_ends_and_an_open_one_for_a_year_unused(store):
    for channel in (1, 2, 3):
        await store.fight(channel, guild=9)
    for channel, action in ((1, End()), (2, End()), (2, Rewind())):
        await store.act(action, channel)
    assert await prune(store, 179, present={9}) == {1, 2, 3}
    assert await prune(store, 181, present={9}) == {2, 3}
    store.now += 100 * DAY
    await store.act(SCRATCH, 3)
    assert await prune(store, 264, present={9}) == {2, 3}
    assert await prune(store, 266, present={9}) == {3}


async def test_a_server_that_uses_only_the_commands_has_not_left(store):
    for guild in (1, 2):
        await store.fight(guild, guild=guild)
    assert await prune(store, 0, present=set()) == {1, 2}
    for guild in (1, 2):
        await pruning.note_guest(store.database, guild, store.now)
    await pruning.note_departure(store.database, 2, store.now)  # it had the bot for a while, and removed it
    assert await prune(store, 99, present=set()) == {1}


async def test_a_server_is_forgotten_30_days_after_it_left_unless_it_came_back(store):
    for guild in (1, 2, 3):
        await store.fight(guild, guild=guild)
    assert await prune(store, 0, present={3}) == {1, 2, 3}
    assert await prune(store, 29, present={2, 3}) == {1, 2, 3}
    assert await prune(store, 31, present={3}) == {2, 3}


async def test_another_processs_servers_are_not_taken_to_have_left(store):
    await store.fight(1, guild=1)
    for days in (0, 99):
        assert await prune(store, days, present=set(), watches=lambda guild: guild != 1) == {1}


async def test_a_week_after_it_ends_a_fight_keeps_only_what_reopening_it_needs(store):
    async def snapshots_after(days):
        await pruning.prune(store.database, store.now + days * DAY, {9}, lambda guild: True)
        rows = await store.database.rows(
            select(ENCOUNTERS.c.channel_id).join(SNAPSHOTS).where(ENCOUNTERS.c.channel_id > 0)
        )
        return Counter(row.channel_id for row in rows)

    for channel in (1, 2):
        await store.fight(channel, guild=9)
        await store.act(SCRATCH, channel)
    await store.act(End(), 1)
    await store.restart()
    assert await store.scratches(1) == 1  # so that the store holds it from before the pruning
    assert await snapshots_after(6) == {1: 6, 2: 5}
    assert await snapshots_after(8) == {1: 2, 2: 5}
    assert (await store.act(Rewind(), 1)).fight.phase == "fighting"
    with pytest.raises(Refusal, match="nothing more to undo"):
        await store.act(Rewind(), 1)
    for action in (Rewind(redo=True), Rewind(), SCRATCH, Rewind()):
        await store.act(action, 1)
    assert await store.scratches(1) == 1


async def test_a_server_is_no_longer_a_guest_once_it_has_the_bot_and_other_guests_stay(store):
    for guild in (1, 2):
        await pruning.note_guest(store.database, guild, store.now)
    await prune(store, pruning.IDLE_DAYS, present={1})
    assert await store.database.rows(select(GUESTS.c.guild_id)) == [(2,)]
    await prune(store, pruning.IDLE_DAYS + 1, present={1})
    assert await store.database.rows(select(GUESTS.c.guild_id)) == []


async def test_a_server_that_left_is_kept_for_30_whole_days_from_then_and_from_its_last_play(store):
    await store.open(1, guild=1)
    for guild in (1, 2):
        await pruning.note_departure(store.database, guild, store.now + DAY)
    store.now += 10 * DAY
    await store.open(2, guild=2)
    assert [await prune(store, days, present=set()) for days in (21, 22, 30, 31)] == [{1, 2}, {2}, {2}, set()]


async def test_a_party_is_kept_past_its_year_only_by_an_open_fight_of_its_own(store):
    playing, idle = [await Room(store).first_fight() for _ in range(2)]
    await store.restart()
    store.now += 300 * DAY
    await playing.open()
    await prune(store, 100, present={GUILD})
    assert (bool(await playing.party()), bool(await idle.party())) == (True, False)


async def test_undo_is_shortened_once_after_a_whole_week_as_a_newer_version_of_the_fight(store):
    await store.fight(1, guild=9)
    await store.act(End(), 1)
    versions = []
    for days in (0, 7, 8, 9):
        await prune(store, days, present={9})
        versions.append((await store.encounters.get(1)).version)
    assert [version - versions[0] for version in versions] == [0, 0, 1, 1]
