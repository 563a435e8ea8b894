import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import func, select, update

from db import pruning, saves
from db.errors import Unavailable
from db.migrations import open_database
from db.pruning import DAY
from db.tables import ENCOUNTERS, LOG
from rules import limits
from rules.actions.arrivals import AddFoes, Join
from rules.actions.casting import Cast
from rules.actions.deeds import Leave
from rules.actions.gm import Afflict, Damage, Heal, Remove, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.party import Bring, Refresh, RemoveMember, Rest, TakeOver
from rules.actions.table import AppointGm, Configure
from rules.actions.timers import CutOff
from rules.core.play import Actor
from rules.files.fights import read_fight, write_fight
from rules.model.spell import Spell
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, BEA, CY, GM, STRANGER, Game, quad, statblock
from tests.support.store import GUILD, Store

FORMAT_1 = Path(__file__).parents[1] / "samples/format-1"
ARIA = statblock("Aria", dp=40)
MEND = Spell(name="Mend", heal="5", uses=1)


@pytest.fixture
async def room(store):
    return await Room(store).first_fight()


async def test_a_fight_records_players_on_any_side_and_allies_and_leaves_the_rest_as_they_were(room):
    await room.open()
    await room.do(Join(sheet=statblock("Cy"), side="heroes"), CY)
    await room.do(AddFoes(foe="Town Guard", side="party"))
    await room.do(AddFoes(foe="Troll"))
    await room.do(Begin())
    await room.do(Damage(target="Cy, Town Guard, Troll", amount="4"))
    await room.do(Afflict(target="Cy", name="Lost ear"))
    await room.do(Afflict(target="Cy", name="Blessed", rounds=9))
    await room.do(Leave(surrender=True), CY)
    await room.do(End())
    await room.store.restart()
    assert await room.kept() == {"Aria": 18, "Borin": 30, "Cy": 26, "Town Guard": 21}
    await room.open(carry=True)
    cy = (await room.fighters())["Cy"]
    assert (cy.side, cy.status, [effect.name for effect in cy.effects]) == ("heroes", "up", ["Lost ear"])


async def test_each_game_has_a_party_of_its_own(room):
    assert "nobody to bring" in await room.open(system="quad", carry=True)
    await room.do(Join(sheet=quad("Ada")), ANN)
    await room.do(End())
    await room.do(Damage(target="party", amount="3"))
    assert (await room.kept("quad"), await room.kept()) == ({"Ada": 17}, {"Aria": 18, "Borin": 30})


async def test_a_fresh_copy_is_warned_of_and_bringing_the_party_gives_it_the_old_wounds_too(room):
    assert "Waiting: **Aria** (18/40 DP) and **Borin**" in await room.open()
    assert "fresh copy" not in await room.do(Join(sheet=statblock("Borin")), BEA)
    assert "Aria is a fresh copy" in await room.do(Join(sheet=ARIA), ANN)
    await room.do(Damage(target="Aria", amount="3"))
    assert "replaces the party's record (18/40 DP)" in await room.do(End())
    assert (await room.kept())["Aria"] == 37
    await room.do(Rewind())
    await room.do(Bring(), ANN)
    await room.refuses(Bring(), "No character of yours", ANN)
    await room.do(End())
    assert await room.kept() == {"Aria": 15, "Borin": 30}


async def test_a_prepared_fight_takes_the_party_and_its_settings_and_keeps_its_own_changes(room):
    await room.do(Rewind())
    await room.do(Configure(changes={"trust": "full", "order": "blocks"}))
    await room.do(AppointGm(member=CY))
    await room.do(End())
    prepared = Game("quint").add(ARIA, ANN).add(statblock("Orc")).set(trust="strict").begin()
    prepared.do(Damage(target="Aria", amount="5"))
    await room.open(opening=read_fight(write_fight(prepared.encounter)).but(carry=True))
    table = (await room.fight()).table
    assert await room.lives() == {"Aria": 18, "Orc": 30, "Borin": 30}
    assert (table.gms, table.settings.trust, table.settings.order) == ((GM, CY), "strict", "blocks")


@pytest.mark.parametrize(("life", "now", "status"), [(50, 28, "up"), (20, -2, "down"), (5, -9, "down")])
async def test_a_new_sheet_leaves_them_as_far_short_and_never_kills(room, life, now, status):
    await room.save(ANN, statblock("Aria", dp=life, hit=99))
    await room.open(carry=True)
    aria = (await room.fighters())["Aria"]
    assert (aria.life, aria.max_life, aria.status, aria.sheet) == (
        now,
        life,
        status,
        statblock("Aria", dp=life, hit=99),
    )


async def test_a_mistyped_sheet_costs_no_wound_between_fights(room):
    await room.save(ANN, statblock("Aria", dp=4))
    await room.do(Damage(target="Borin", amount="1"))
    await room.save(ANN, ARIA)
    await room.open(carry=True)
    assert (await room.lives())["Aria"] == 18


async def test_refresh_brings_a_level_into_the_middle_of_a_fight(room):
    await room.open(carry=True)
    await room.do(Begin())
    await room.refuses(Refresh(target="Aria"), "no newer sheet")
    await room.save(ANN, statblock("Aria", dp=60))
    assert "38/60 DP" in await room.do(Refresh(target="party"))
    await room.do(Rewind())
    assert (await room.lives())["Aria"] == 18


@pytest.mark.parametrize(("leaving", "user"), [(Leave(), ANN), (Remove(target="Aria"), GM)])
async def test_leaving_and_joining_again_never_heals_and_nor_does_staying_out(room, leaving, user):
    await room.open(carry=True)
    for life in (17, 16):
        await room.do(Damage(target="Aria", amount="1"))
        await room.do(leaving, user)
        await room.do(Join(sheet=ARIA), ANN)
        assert (await room.lives())["Aria"] == life
    await room.do(leaving, user)
    await room.do(End())
    assert (await room.kept())["Aria"] == 16


async def test_a_character_is_in_one_open_fight_at_a_time(room):
    thread = room.thread()
    await thread.open()
    await thread.do(Bring(), ANN)
    await room.refuses(Heal(target="Aria", amount="1"), "in an open fight")
    await room.refuses(RemoveMember(target="Aria"), "in an open fight")
    await room.refuses(Rewind(), "another open fight")
    await room.do(Damage(target="party", amount="2"))
    assert "In another open fight, and not brought: Aria" in await room.open(carry=True)
    await room.refuses(Join(sheet=ARIA), "another open fight", ANN)
    await thread.do(Leave(), ANN)
    await room.do(Join(sheet=ARIA), ANN)
    assert await room.lives() == {"Borin": 28, "Aria": 18}
    await thread.refuses(Rewind(), "another open fight")


async def test_of_two_threads_that_race_for_a_character_one_gets_them(room):
    threads = [room.thread() for _ in range(3)]
    await asyncio.gather(*(thread.open(carry=True) for thread in threads))
    assert sorted([len(await thread.fighters()) for thread in threads]) == [0, 0, 2]


async def test_undo_takes_the_partys_steps_and_then_reopens_the_fight_and_redo_retraces_them(room):
    await room.do(Heal(target="Aria", amount="2"))
    await room.do(RemoveMember(target="Borin"))
    await room.do(Rewind())
    assert await room.kept() == {"Aria": 20, "Borin": 30}
    await room.do(Rewind())
    await room.do(Rewind(redo=True))
    await room.do(Rewind())
    assert (await room.kept())["Aria"] == 18 and (await room.fight()).closed
    await room.do(Rewind())
    assert await room.kept() == {} and not (await room.fight()).closed
    await room.do(Rewind(redo=True))
    assert await room.kept() == {"Aria": 18, "Borin": 30}


async def test_undo_in_an_open_fight_takes_back_a_removal_made_there_and_nothing_from_another_thread(room):
    await room.open()
    await room.do(AddFoes(foe="Troll"))
    await room.do(RemoveMember(target="Borin"))
    await room.do(Rewind())
    assert list(await room.kept()) == ["Aria", "Borin"] and list(await room.lives()) == ["Troll"]
    await room.thread().do(Rest())
    await room.do(Rewind())
    assert (await room.kept())["Aria"] == 40 and not await room.lives()


async def test_a_fight_cannot_be_reopened_over_a_later_one(room):
    thread = room.thread()
    await thread.open(carry=True)
    await thread.do(Damage(target="Aria", amount="1"))
    await thread.do(End())
    await room.refuses(Rewind(), "Aria has changed since")


async def test_spells_are_cast_between_fights_from_the_present_sheet_and_a_rest_restores_them(room):
    await room.save(ANN, ARIA.putting_spell(MEND))
    await room.do(Afflict(target="Aria", name="Limp"))
    await room.do(Afflict(target="Aria", name="Blessed", rounds=2))
    await room.do(Cast(spell="Mend"), ANN)
    await room.open(carry=True)
    await room.do(End())
    await room.refuses(Cast(spell="Mend"), "no uses", ANN)
    await room.do(Damage(target="Borin", amount="40"))
    await room.refuses(Cast(spell="Zap"), "dead", BEA)
    await room.do(Rest(amount="3"))
    assert await room.kept() == {"Aria": 26, "Borin": -10}
    await room.do(Cast(spell="Mend"), ANN)
    await room.do(Rest(target="Aria"))
    aria = (await room.members())["Aria"]
    assert (aria.life, [effect.name for effect in aria.effects]) == (40, ["Limp"])
    assert "Dead, and not brought: Borin" in await room.open(carry=True)


async def test_a_spell_sustained_between_fights_follows_its_caster_into_the_next(room):
    await room.do(Cast(spell="Ward", target="Aria", options={"sustained": True, "defense": 10}), BEA)
    await room.open(carry=True)
    await room.do(Begin())
    assert [effect.name for effect in (await room.fighters())["Aria"].effects] == ["Ward"]
    assert "Ward ends on Aria" in await room.do(Damage(target="Borin", amount="30"))


async def test_a_strangers_fight_has_copies_without_secrets_and_leaves_the_party_alone(room):
    await room.do(Afflict(target="Aria", name="Doomed", hidden=True))
    await room.do(Set(target="Borin", hidden=True))
    before = await room.members()
    opened = await room.open(STRANGER, carry=True)
    assert "plays with copies" in opened and "Borin" not in opened.told(STRANGER)
    assert [(f.name, f.life, f.effects) for f in (await room.fighters()).values()] == [("Aria", 18, ())]
    await room.thread().open(carry=True)
    await room.do(Damage(target="Aria", amount="9"), STRANGER)
    assert "not recorded" in await room.do(End(), STRANGER)
    await room.refuses(Rest(), "the party's GM", STRANGER)
    assert await room.members() == before


async def test_a_hidden_effect_lasts_and_no_card_lets_on(room):
    await room.do(Afflict(target="Borin", name="Doomed", hidden=True))
    steps = [await room.open(), await room.do(Bring(), BEA), await room.do(End()), await room.open()]
    assert [effect.name for effect in (await room.members())["Borin"].effects] == ["Doomed"]
    steps.append(await room.do(Join(sheet=statblock("Borin")), BEA))
    assert not any("Doomed" in step or "Borin is a fresh" in step or "🩹 Borin" in step for step in steps)
    assert "Borin is a fresh copy" in steps[-1].told(GM)


@pytest.mark.parametrize("action", [TakeOver(), AppointGm(member=STRANGER)])
async def test_manage_server_takes_a_party_over(room, action):
    await room.refuses(action, "GM", STRANGER)
    await room.do(action, STRANGER, manages_server=True)
    await room.do(Rest(), STRANGER)
    await room.open(STRANGER)
    await room.do(End(), STRANGER)
    await room.refuses(Rest(), "the party's GM")


async def test_taking_over_in_a_guests_fight_makes_it_count(room):
    await room.open(STRANGER, carry=True)
    await room.do(TakeOver(), STRANGER, manages_server=True)
    await room.do(Damage(target="Aria", amount="8"), STRANGER)
    await room.do(End(), STRANGER)
    assert (await room.kept())["Aria"] == 10


async def test_of_two_first_fights_the_one_that_ends_first_makes_the_party(store):
    room = Room(store)
    thread = room.thread()
    await thread.open(STRANGER)
    await thread.do(Join(sheet=ARIA), ANN)
    await room.first_fight()
    assert "not recorded" in await thread.do(End(), STRANGER)
    assert (await room.kept())["Aria"] == 18 and (await room.party()).table.gms == (GM,)


async def test_a_deleted_threads_fight_gives_its_characters_back_with_their_wounds(room):
    thread = room.thread()
    await thread.open(carry=True)
    await thread.do(Damage(target="Aria", amount="1"))
    await room.store.encounters.act(thread.place.channel, CutOff(why="gone"), Actor())
    await room.open(carry=True)
    assert (await room.lives())["Aria"] == 17


async def test_a_full_party_says_who_was_not_kept(room):
    await room.open()
    await room.do(AddFoes(foe="Town Guard", side="party", count=limits.FIGHTERS - 1))
    assert "Town Guard 99 is not kept" in await room.do(End())
    assert len(await room.kept()) == limits.FIGHTERS


async def test_the_party_and_the_fight_are_saved_together_or_not_at_all(room):
    await room.open(carry=True)
    await room.do(Damage(target="Aria", amount="1"))
    await room.store.restart()
    party = await room.party()
    async with room.store.database.writing() as connection:  # so that the party's next log entry cannot be written
        await connection.execute(LOG.insert(), {"encounter_id": party.id, "number": party.version + 1, "entry": ""})
    with pytest.raises(Unavailable):
        await room.do(End())
    await room.store.restart()
    assert not (await room.fight()).closed and (await room.kept())["Aria"] == 18


async def test_a_damaged_party_stops_no_fight(room):
    await room.store.restart()
    async with room.store.database.writing() as connection:
        await connection.execute(update(ENCOUNTERS).where(ENCOUNTERS.c.channel_id < 0).values(fight="{"))
    await room.first_fight()
    assert await room.kept() == {"Aria": 18, "Borin": 30}


async def test_a_party_outlives_its_fights_until_a_year_unused_and_its_log_is_bounded(room, monkeypatch):
    async def prune(days):
        await room.store.restart()
        await pruning.prune(room.store.database, room.store.now + days * DAY, {GUILD}, lambda guild: True)

    monkeypatch.setattr(saves, "PARTY_LOG", 4)
    for _ in range(9):
        await room.do(Damage(target="Borin", amount="1"))
    entries = select(func.count()).where(LOG.c.encounter_id == (await room.party()).id)
    assert (await room.store.database.rows(entries))[0][0] <= 5
    await prune(200)
    assert await room.fight() is None and await room.kept() == {"Aria": 18, "Borin": 21}
    room.store.now += 300 * DAY
    await room.open()
    await prune(300)
    assert await room.kept()
    for days in (366, 367):  # its idle fight goes first
        await prune(days)
    assert await room.party() is None


QUAD_CHANNEL, QUINT_CHANNEL = 1456074443980800029, 1456074443980800087


@pytest.fixture
async def released(tmp_path):
    """Gives a store on the format-1 database, after any statements."""
    path, opened = shutil.copy(FORMAT_1 / "quintain.db", tmp_path), []

    async def upgrade(*statements):
        with closing(sqlite3.connect(path)) as connection, connection:
            for statement in statements:
                connection.execute(statement)
        opened.append(Store(await open_database(f"sqlite:///{path}")))
        opened[0].now = 2e9
        return opened[0]

    yield upgrade
    await opened[0].close()
    await opened[0].database.close()


def characters_in(encounter):
    return {f.name: (f.life, f.player) for f in encounter.fight.fighters if f.player or f.side == "party"}


async def test_a_format_1_database_upgrades_with_its_last_parties_intact(released):
    store = await released()
    ford, bridge = Room(store, channel=QUAD_CHANNEL), Room(store, channel=QUINT_CHANNEL)
    ended, unfinished = await ford.fight(), await bridge.fight()
    assert any(f.life < f.max_life for f in ended.fight.fighters if f.player)
    await ford.open(ended.table.gms[0], system="quint")
    await bridge.do(End(), unfinished.table.gms[0])
    await store.restart()
    for room, fight in ((ford, ended), (bridge, unfinished)):
        party = await room.party(fight.fight.system)
        assert characters_in(party) == characters_in(fight) != {} and party.table.gms == fight.table.gms
    assert [past.encounter.fight.name for past in await store.history.page(QUAD_CHANNEL, 0, 9)] == [
        None,
        "The Ford",
    ]


async def test_a_fight_that_ended_before_the_upgrade_still_reopens(released):
    ford = Room(await released(), channel=QUAD_CHANNEL)
    ended = await ford.fight()
    await ford.do(Rewind(), ended.table.gms[0])
    assert "fresh copy" not in await ford.do(End(), ended.table.gms[0])
    assert characters_in(await ford.party("quad")) == characters_in(ended)


@pytest.mark.parametrize("seconds_later", [-60, 60])
async def test_an_old_threads_party_merges_into_its_parents_and_the_later_record_wins(released, seconds_later):
    probe = sqlite3.connect(f"file:{FORMAT_1 / 'quintain.db'}?immutable=1", uri=True)
    with closing(probe):
        [(stored,)] = probe.execute("SELECT fight FROM encounter WHERE channel_id = ?", [QUAD_CHANNEL])
    fighters = json.loads(stored)["data"]["fighters"]
    hero, foe = (next(n for n, f in enumerate(fighters) if bool(f["player"]) == wanted) for wanted in (True, False))
    store = await released(
        f"""INSERT INTO encounter SELECT 7, guild_id, 8, version, due_at, closed_at + {seconds_later},
        json_set(fight, '$.data.fighters[{hero}].life', 1, '$.data.fighters[{hero}].status', 'up',
        '$.data.fighters[{foe}].side', 'party'), table_state FROM encounter WHERE channel_id = {QUAD_CHANNEL}"""
    )
    ford = Room(store, channel=QUAD_CHANNEL)
    thread, gm, (name, ally) = (
        ford.thread(channel=8),
        (await ford.fight()).table.gms[0],
        (fighters[n]["name"] for n in (hero, foe)),
    )
    assert ally not in await ford.kept("quad") and fighters[hero]["life"] != 1
    merged = await thread.kept("quad")
    assert merged[name] == (1 if seconds_later > 0 else fighters[hero]["life"]) and ally in merged
    await ford.do(RemoveMember(target=ally), gm)
    await store.restart()
    assert ally not in await thread.kept("quad")


@pytest.mark.parametrize("steps", [[Bring(), Remove(target="Aria")], [Bring(), Rewind()]])
@pytest.mark.parametrize(
    "change", [Damage(target="Aria", amount="1"), Set(target="Aria", player=CY), RemoveMember(target="Aria")]
)
async def test_no_undo_or_redo_brings_back_a_character_who_has_changed_meanwhile(room, steps, change):
    thread, again = room.thread(), Rewind(redo=steps[-1] == Rewind())
    await thread.open()
    for step in steps:
        await thread.do(step)
    await room.do(change)
    await thread.refuses(again, "Aria has changed since")
    await room.do(Rewind())
    await thread.do(again)
    assert (await thread.lives())["Aria"] == 18


async def test_a_guests_fight_cannot_be_made_to_count_once_the_party_has_moved_on(room):
    await room.open(STRANGER, carry=True)
    await room.thread().do(Damage(target="Aria", amount="1"))
    with pytest.raises(Refusal, match="Aria is a copy that differs"):
        await room.do(TakeOver(), STRANGER, manages_server=True)


async def test_a_gms_sheet_reaches_their_npcs_and_a_players_namesake_only_when_they_refresh_it(room):
    await room.open(carry=True)
    await room.do(AddFoes(foe="Squire", own_sheets=(statblock("Squire"),), side="party"))
    await room.do(End())
    for name in ("Squire", "Borin"):
        await room.save(GM, statblock(name, dp=99))
    await room.open(carry=True)
    assert await room.lives() == {"Aria": 18, "Borin": 30, "Squire": 99}
    await room.do(Refresh(target="Borin"))
    assert (await room.lives())["Borin"] == 99


@pytest.mark.parametrize("comes_back", [False, True])
async def test_reopening_a_fight_neither_brings_back_nor_doubles_one_who_was_removed(room, comes_back):
    await room.open(carry=True)
    await room.do(End())
    await room.do(RemoveMember(target="Aria"))
    thread = room.thread()
    await thread.open()
    await thread.do(Join(sheet=ARIA if comes_back else statblock("Cy")), ANN)
    await thread.do(End())
    await room.refuses(Rewind(), "Aria has left the party")


async def test_refresh_works_between_fights(room):
    await room.refuses(Refresh(target="Aria"), "no newer sheet")
    await room.save(ANN, statblock("Aria", dp=60))
    assert "38/60 DP" in await room.do(Refresh(target="Aria"))
