"""On both databases, and beside another process. tests/cogs/test_privacy.py looks for what is left."""

import io
import os
import zipfile
from pathlib import Path

import pytest
from sqlalchemy import insert, select, update

from db import erasure, handover, personal
from db.tables import ENCOUNTERS, LOG, SHEETS, tables_with
from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Pass
from rules.actions.gm import Set
from rules.actions.lifecycle import Begin, End
from rules.actions.table import AppointGm
from rules.files.traces import Traces
from rules.model.fight import Origin
from rules.model.plan import Plan
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import BEA, STRANGER, skirmish, statblock
from tests.support.store import CHANNEL, LIFE, SCRATCH, Store

WREN, ROOK = 10**18 + 7, 10**18 + 8


async def mentions(store):
    rows = [row for table in tables_with() for row in await store.database.rows(select(table))]
    return [row for row in rows if str(WREN) in str(tuple(row)) or "Aria" in str(tuple(row))]


async def test_past_fights_are_searched_too_and_a_running_bot_notices(store):
    await store.fight(player=WREN)
    await store.act(Pass(), user=WREN)
    await store.act(End())
    await store.fight(player=WREN)
    await store.restart()
    assert len((await store.encounters.get(CHANNEL)).fight.fighters) == 2 and await mentions(store)

    other = Store(store.database)
    await erasure.erase(store.database, other.encounters, WREN)
    await other.close()
    assert not await mentions(store)
    store.now += 2
    assert [fighter.name for fighter in (await store.encounters.get(CHANNEL)).fight.up] == ["Orc"]
    if store.database.is_sqlite:
        files = Path(store.database.url.database).parent.iterdir()
        assert not [file for file in files if str(WREN).encode() in file.read_bytes()]


@pytest.mark.parametrize("column", [LOG.c.entry, ENCOUNTERS.c.fight])
async def test_a_damaged_row_that_names_them_goes_whole(store, column):
    await store.fight(player=WREN)
    await store.restart()
    async with store.database.writing() as connection:
        await connection.execute(
            update(column.table).values({column.name: column + "}"}).where(column.contains("Aria"))
        )
    await erasure.erase(store.database, store.encounters, WREN)
    assert not [row for row in await mentions(store) if str(WREN) in str(tuple(row))]


async def test_a_copy_too_large_for_one_upload_comes_in_parts(store, monkeypatch):
    monkeypatch.setattr(handover, "PART_BYTES", 1_000)
    pictures = {b"\x89PNG" + os.urandom(2_000) for _ in range(3)}
    for picture in pictures:
        await store.pictures.put(WREN, picture, 0)
    parts = [zipfile.ZipFile(io.BytesIO(part)) async for part in handover.archives(store.database, WREN)]
    assert len(parts) == 3
    assert {part.read(name) for part in parts for name in part.namelist() if name.endswith(".png")} == pictures


def test_anything_else_stored_loses_the_nearest_item_that_holds_them():
    stored = {"gms": [1, WREN], "seats": {str(WREN): {}}, "cast": [{"who": {"player": WREN}}, f"hail <@{WREN}>!"]}
    assert Traces(WREN).without(stored) == {"gms": [1], "seats": {}, "cast": ["hail someone!"]}
    assert Traces(WREN).without({"owner": WREN}) is None


def test_a_number_that_a_fight_could_hold_is_not_taken_for_an_id():
    with pytest.raises(Refusal, match="not a Discord user id"):
        Traces(20)


async def stored_anywhere(store, text):
    return [row for table in tables_with() for row in await store.database.rows(select(table)) if text in str(row[:])]


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("taken", [Set(target="Aria", npc=True), Set(target="Aria", player=STRANGER)])
async def test_their_character_goes_from_a_strangers_copy_whoever_runs_it_now(store, taken, older):
    room = Room(store)
    await room.open()
    await room.do(Join(sheet=statblock("Aria"), initiative=20), WREN)
    await room.do(End())
    await room.open(STRANGER, carry=True)
    for action in (taken, AddFoes(foe="Troll", initiative=-50), Begin()):
        await room.do(action, STRANGER)
    if older:
        await store.forget_origins()
    await erasure.erase(store.database, store.encounters, WREN)
    assert not await mentions(store)
    assert [fighter.name for fighter in (await room.fight()).fight.up] == ["Troll"]


@pytest.mark.parametrize(("erased", "title"), [(WREN, None), (ROOK, "Wren's title")])
async def test_a_title_goes_with_whoever_typed_it_and_a_gms_foes_stay(store, erased, title):
    room = Room(store)
    await room.open(WREN, name="Wren's title")
    await room.do(AppointGm(member=ROOK), WREN)
    await room.do(AddFoes(foe="Orc", own_sheets=(statblock("Orc"),)), erased)
    await erasure.erase(store.database, store.encounters, erased)
    assert ((await room.fight()).fight.name, await room.lives()) == (title, {"Orc": 30})
    assert not await stored_anywhere(store, str(erased))
    assert bool(await stored_anywhere(store, "s title")) == bool(title)


@pytest.mark.parametrize("lost", ["history", "queued"])
async def test_a_fight_whose_table_is_too_damaged_to_edit_goes_whole(store, lost):
    await store.fight(player=WREN)
    await store.restart()
    [row] = await store.database.rows(select(ENCOUNTERS))
    async with store.database.writing() as connection:
        await connection.execute(update(ENCOUNTERS).values(table_state=row.table_state.replace(f'"{lost}"', '"?"')))
    await erasure.erase(store.database, store.encounters, WREN)
    assert not await store.database.rows(select(ENCOUNTERS))


async def test_anothers_plan_loses_what_was_theirs_and_keeps_the_rest(store):
    game = skirmish()
    copy, named = game["Aria"].but(player=None, origin=Origin(joined_by=WREN)), game["Orc"].but(name=f"<@{WREN}>")
    plan = Plan(name="Lair", fight=game.fight.but(fighters=(copy, named)))
    await store.plans.save(ROOK, "Lair", lambda _: plan)
    [part] = [zipfile.ZipFile(io.BytesIO(part)) async for part in handover.archives(store.database, WREN)]
    assert b"Aria" in part.read("plan/your-plan.json") and b"Lair" not in part.read("plan/your-plan.json")
    await erasure.erase(store.database, store.encounters, WREN)
    assert [fighter.name for fighter in (await store.plans.get(ROOK, "Lair")).fight.fighters] == ["someone"]


async def test_what_is_done_during_an_erasure_is_kept_and_searched_too(store, monkeypatch):
    await store.fight(player=WREN)
    fight_row, reads = personal.fight_row, []

    async def read_and_be_overtaken(database, encounter):
        reads.append(await fight_row(database, encounter))
        if len(reads) == 2:
            await store.act(SCRATCH)
        return reads[-1]

    monkeypatch.setattr(personal, "fight_row", read_and_be_overtaken)
    await erasure.erase(store.database, store.encounters, WREN)
    [orc] = (await store.encounters.get(CHANNEL)).fight.fighters
    assert (len(reads), orc.life, await mentions(store)) == (3, LIFE - 1, [])


async def test_only_the_fights_that_name_them_are_searched(store):
    theirs = await store.fight(1, player=WREN)
    await store.fight(2, player=BEA)
    assert [fight async for fight in personal.fights_of(store.database, WREN)] == [theirs.id]


async def test_the_entries_of_others_are_left_as_they_were_even_one_that_is_damaged(store):
    await store.fight(player=WREN)
    await store.restart()
    opening, _, foes, _ = await store.database.rows(select(LOG).order_by(LOG.c.number))
    async with store.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.number == opening.number).values(entry="{"))
    await erasure.erase(store.database, store.encounters, WREN)
    left = {row.number: row.entry for row in await store.database.rows(select(LOG))}
    assert (left[opening.number], left[foes.number]) == ("{", foes.entry)


async def test_a_process_that_has_not_heard_of_the_erasure_cannot_write_them_back(store):
    await store.fight(player=WREN)
    await store.restart()
    await store.scratches()
    other = Store(store.database)
    await erasure.erase(store.database, other.encounters, WREN)
    await other.close()
    await store.act(SCRATCH)
    assert not await mentions(store)


async def test_a_row_that_still_names_them_after_its_edit_goes_whole(store):
    row = {"owner_id": ROOK, "name_key": "odd", "sheet": f'{{"format":1,"data":{{}},"from":{WREN}}}'}
    async with store.database.writing() as connection:
        await connection.execute(insert(SHEETS), row)
    await erasure.erase(store.database, store.encounters, WREN)
    assert not await store.database.rows(select(SHEETS))


async def test_a_fight_that_they_had_already_left_goes_on_with_no_word_of_their_going(store):
    await store.fight()
    for remove in (False, True):
        fight = await store.act(AppointGm(member=WREN, remove=remove))
    await store.restart()
    await erasure.erase(store.database, store.encounters, WREN)
    after = await store.encounters.get(CHANNEL)
    assert [entry.number async for entry in store.encounters.records.newest_first(after, fight.version + 1)] == []
    assert after.version > fight.version and not await stored_anywhere(store, str(WREN))
