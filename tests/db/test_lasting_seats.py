"""Absence, standing orders and settings last from one fight to the next."""

import pytest

from rules.actions.arrivals import AddFoes, Join
from rules.actions.lifecycle import End
from rules.actions.orders import GiveOrder
from rules.actions.party import Bring
from rules.actions.table import Configure, SetAway
from rules.model.spell import Spell
from rules.model.table import Order
from tests.support.campaign import Room
from tests.support.game import ANN, BEA, DAY, STRANGER, statblock


@pytest.fixture
async def room(store):
    """Ann is away for good and attacks the troll. Bea is away for a day and mends Aria."""
    room = Room(store)
    await room.open(pace="post")
    await room.do(Configure(changes={"weekends": "Europe/London"}))
    await room.do(AddFoes(foe="Troll"))
    await room.do(Join(sheet=statblock("Aria")), ANN)
    await room.do(Join(sheet=statblock("Borin").putting_spell(Spell(name="Mend", heal="5"))), BEA)
    await room.do(GiveOrder(order=Order(action="attack", defend_below=9), standing=True, target="Troll"), ANN)
    await room.do(GiveOrder(order=Order(action="cast"), standing=True, target="Aria"), BEA)
    await room.do(SetAway(away=True), ANN)
    await room.do(SetAway(away=True, seconds=DAY), BEA)
    await room.do(End())
    return room


async def away(room):
    return {user for user, seat in (await room.fight()).table.seats.items() if seat.away}


@pytest.mark.parametrize("carry", [True, False])
async def test_they_come_with_the_party(room, carry):
    before = await room.fight()
    await room.open(carry=carry)
    if not carry:
        assert "Deadline is now" in await room.do(Bring())
    table, fighters = (await room.fight()).table, await room.fighters()
    assert (table.settings, table.seats) == (before.table.settings, before.table.seats)
    assert table.standing == {
        fighters["Aria"].id: Order(action="attack", defend_below=9),
        fighters["Borin"].id: Order(action="cast", spell="Mend", target=fighters["Aria"].id),
    }


async def test_an_absence_ends_between_fights_by_its_time_or_by_coming_back(room):
    assert (await room.party()).next_alarm is None
    await room.do(SetAway(away=False), ANN)
    room.store.now += DAY
    await room.open(carry=True)
    assert not await away(room)


async def test_whoever_brings_their_own_is_not_away_and_one_who_sits_a_fight_out_still_is(room):
    await room.open()
    await room.do(Bring(), BEA)
    await room.do(End())
    await room.open(carry=True)
    assert await away(room) == {ANN} and len((await room.fight()).table.standing) == 2


async def test_a_setting_given_for_this_fight_stands_even_if_it_is_the_usual_one(room):
    await room.open(pace="live")
    await room.do(Configure(changes={"weekends": "off"}))
    await room.do(Bring())
    settings = (await room.fight()).table.settings
    assert (settings.order, settings.deadline, settings.weekends) == ("strict", 0, "off")


async def test_a_stranger_gets_nobodys_orders(room):
    await room.open(STRANGER, carry=True)
    assert not (await room.fight()).table.standing
