"""A saved sheet is read only for a fighter that its owner brought in, or at its owner's own request."""

from contextlib import suppress

import pytest

from db import routing
from rules.actions.arrivals import AddFoes, Join
from rules.actions.gm import Damage, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.party import Bring, Refresh, Rest
from rules.actions.speaking import SetPortrait
from rules.actions.spellbook import ReviseSpells
from rules.actions.table import AppointGm, SetAway
from rules.files.fights import read_fight, write_fight
from rules.model.spell import Spell
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, BEA, GM, STRANGER, statblock

SECRET = statblock("Aria", dp=77)


async def with_a_namesake(room, naming):
    await room.open(STRANGER)
    await room.do(AddFoes(foe="Aria", own_sheets=(statblock("Aria"),), side="party"), STRANGER)
    await room.do(naming, STRANGER)
    return room


@pytest.mark.parametrize("older", [False, True])
@pytest.mark.parametrize("naming", [Set(target="Aria", player=ANN), AppointGm(member=ANN)])
async def test_naming_someone_reads_no_sheet_of_theirs(store, naming, older):
    await (await Room(store).first_fight()).save(ANN, SECRET)
    room = await with_a_namesake(Room(store), naming)
    if older:
        await store.forget_origins()
    await room.refuses(Refresh(target="Aria"), "no newer sheet", STRANGER)
    await room.do(SetPortrait(sheet="Aria", portrait="face"), ANN)
    assert not (await room.fight()).table.portraits
    if not older:  # where nothing says that it is not hers, her own command in its channel counts
        await room.refuses(ReviseSpells(sheet="Aria", kind=SECRET.kind, saved=(Spell(name="Zap"),)), "No fighter", ANN)
    await room.do(End(), STRANGER)
    await room.do(Rest(), STRANGER)
    await room.open(STRANGER, carry=True)
    assert await room.lives() == {"Aria": 30}


@pytest.mark.parametrize(("importer", "life"), [(STRANGER, 18), (BEA, 18), (GM, 55)])
async def test_an_imported_fighter_follows_their_sheet_only_for_a_gm_that_they_joined(store, importer, life):
    played, room = await Room(store).first_fight(), Room(store)
    for action, user in ((Rewind(), GM), (SetAway(away=True), BEA)):  # so that its table names her
        await played.do(action, user)
    await room.save(ANN, SECRET)
    await room.open(importer, opening=read_fight(write_fight(await played.fight())))
    with suppress(Refusal):
        await room.do(Refresh(target="Aria"), importer)
    assert (await room.lives())["Aria"] == life


async def test_a_player_takes_up_a_fighter_that_was_handed_to_them_by_joining(store):
    room = await with_a_namesake(Room(store), Set(target="Aria", player=ANN))
    await room.save(ANN, SECRET)
    await room.do(Join(sheet=SECRET), ANN)
    await room.refuses(Join(sheet=SECRET), "already in this fight", ANN)
    await room.do(Refresh(target="Aria"), STRANGER)
    assert await room.lives() == {"Aria": 77}


@pytest.mark.parametrize("older", [False, True])
async def test_a_strangers_copy_has_the_sheet_that_was_last_played(store, older):
    room = await Room(store).first_fight()
    if older:
        await store.forget_origins()
    await room.save(ANN, SECRET)
    for user, life in ((STRANGER, 40), (BEA, 40 if older else 77), (GM, 77)):
        party = await routing.as_it_stands(store.encounters, await room.party(), room.place, user)
        assert party.fight.fighters[0].max_life == life
    for _ in range(2):
        await room.do(Damage(target="Aria", amount="1"))
    await room.open(STRANGER, carry=True)
    await room.refuses(Refresh(target="Aria"), "no newer sheet", STRANGER)
    aria = (await room.fighters())["Aria"]
    assert (aria.life, aria.sheet, aria.origin.last_played) == (16, statblock("Aria", dp=40), None)
    await room.do(End(), STRANGER)
    await room.open(carry=True)
    assert (await room.fighters())["Aria"].sheet == SECRET


async def test_an_older_releases_fighters_follow_a_player_who_joined_and_a_gm_who_asks(store):
    room = await Room(store).first_fight()
    await room.open(carry=True)
    await room.do(AddFoes(foe="Squire", own_sheets=(statblock("Squire"),), side="party"))
    await store.forget_origins()
    await room.save(ANN, SECRET)
    await room.save(GM, statblock("Squire", dp=99))
    await room.do(Refresh(target="party"))
    assert await room.lives() == {"Aria": 55, "Borin": 30, "Squire": 99}


async def test_naming_a_partys_gm_does_not_make_a_fight_the_partys(store):
    room = Room(store)
    thread = await with_a_namesake(room.thread(), AppointGm(member=GM))
    await thread.do(Set(target="Aria", player=ANN), STRANGER)
    await room.first_fight()
    await thread.do(Bring(target="Borin"), STRANGER)
    await room.save(BEA, statblock("Borin", dp=77))
    await thread.refuses(Refresh(target="Borin"), "no newer sheet", STRANGER)
    assert "not recorded" in await thread.do(End(), STRANGER)
    assert (await room.party()).table.gms == (GM,)
