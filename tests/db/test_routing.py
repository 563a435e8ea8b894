"""Which of a channel's parties is meant."""

import pytest

from db.routing import addressee, at_hand, likeliest
from rules.actions.gm import Damage
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.table import AppointGm
from rules.model.table import Button
from rules.refusal import Refusal
from tests.support.campaign import Room
from tests.support.game import ANN, CY, GM, STRANGER, Game, any_game, quad

QUAD, ANY = (Game(sheet.system).add(sheet, ANN).encounter for sheet in (quad("Ada"), any_game("Zed")))
EMPTY = Game("quint").encounter


def ended(fight):
    return fight.but(fight=fight.fight.but(phase="ended"))


@pytest.mark.parametrize(
    ("fight", "system", "meant"),
    [
        (None, None, QUAD),
        (None, "any", ANY),
        (ANY, "quad", QUAD),
        (EMPTY, None, EMPTY),
        (ended(EMPTY), None, QUAD),
        (ended(ANY), None, ANY),
        (None, "5e", None),
    ],
)
def test_the_game_named_then_the_open_fights_then_one_that_has_members(fight, system, meant):
    assert likeliest([EMPTY, QUAD, ANY], fight, system) is meant


HURT = Damage(target="Aria", amount="1")


async def goes_to(room, action, user=GM):
    return "party" if (await addressee(room.store.encounters, room.place, action, user)).table.camp else "fight"


async def test_a_button_means_what_it_came_from_and_a_look_means_the_party_once_the_fight_has_ended(store):
    room = await Room(store).first_fight()
    fight, party = (await room.fight()).id, (await room.party()).id
    for button, meant in ((None, party), (Button(fight, 0), fight), (Button(party, 0), party), (Button(7, 0), fight)):
        assert (await at_hand(store.encounters, room.place, button)).id == meant


async def test_an_ended_fight_takes_only_what_can_still_be_done_in_it(store):
    room = await Room(store).first_fight()
    assert [await goes_to(room, action) for action in (AppointGm(member=CY), HURT)] == ["fight", "party"]


async def test_an_empty_party_takes_nothing(store):
    room = Room(store)
    await room.open()
    await room.do(End())
    with pytest.raises(Refusal, match="Nobody is in this channel's party"):
        await goes_to(room, HURT)


async def test_an_undo_reaches_the_party_for_its_gm_and_its_players_but_not_for_the_gm_of_a_fight_of_copies(store):
    room = await Room(store).first_fight()
    await room.do(HURT)
    assert [await goes_to(room, Rewind(), user) for user in (GM, ANN, STRANGER)] == ["party", "party", "fight"]
    thread = room.thread()
    await thread.open(ANN)
    await thread.do(End(), ANN)
    await room.do(HURT)
    assert [await goes_to(thread, Rewind(), user) for user in (GM, ANN)] == ["party", "fight"]


async def test_a_redo_goes_to_whichever_has_a_step_to_redo_and_a_new_fight_hides_the_partys_earlier_steps(store):
    room = await Room(store).first_fight()
    await room.do(HURT)
    await room.do(HURT)
    assert await goes_to(room, Rewind(redo=True)) == "fight"
    await room.do(Rewind())
    assert await goes_to(room, Rewind(redo=True)) == "party"
    await room.open()
    assert await goes_to(room, Rewind()) == "fight"
