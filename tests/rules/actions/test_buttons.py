"""Whom a tap or a command acts for, and when a button has gone stale."""

import pytest

from rules.actions.base import STALE
from rules.actions.deeds import Attack, Engage, Pass, Wield
from rules.actions.gm import Damage, Set
from rules.actions.lifecycle import End
from rules.actions.orders import GiveOrder
from rules.actions.table import Pause, Resume, SetAway
from rules.model.events import Attacked, Passed, SeatChanged
from rules.model.table import Order
from tests.rules.actions.test_slips import card, slip
from tests.support.classes import dummy
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, STRANGER, Game, skirmish, statblock


def test_a_foe_who_has_changed_sides_since_the_card_is_asked_about():
    game = skirmish().begin()
    tap = Engage(button=card(game), target=game["Orc"].id)
    game.do(Set(target="Orc", side="party"))
    game.refuses(tap, ANN, "Orc is on your side now")
    assert list(slip(game, tap)) == ["Wolf instead", "Orc anyway"]
    game.do(Set(target="Wolf, Orc", status="fled"))
    game.refuses(tap, ANN, "Orc has fled now")
    assert not slip(game, tap)


def test_a_typed_attack_on_the_fallen_is_meant():
    game = skirmish().begin()
    game.do(Set(target="Orc", status="down"))
    game.do(Attack(target="Orc"), ANN)
    assert game.event(Attacked).target.name == "Orc"


def test_a_button_of_the_latest_step_is_good_only_until_the_next():
    game = skirmish().begin()
    game.do(Pause())
    button = card(game)
    game.do(Damage(target="Orc", amount="1"))
    assert game.refuses(Resume(button=button)) == STALE
    game.do(Resume(button=card(game)))
    game.refuses(Resume(), saying="not paused")


def test_the_end_button_is_good_only_while_the_fight_is_decided():
    game = skirmish().begin()
    assert game.refuses(End(button=card(game))) == STALE
    game.do(Set(target="foes", status="fled"))
    game.do(End(button=card(game)))
    assert game.fight.phase == "ended"


def test_a_block_mates_own_button_says_whose_it_is():
    game = skirmish().set(order="blocks").begin()
    game.refuses(Pass(button=card(game)._replace(fighter=game["Aria"].id)), BEA, "That button is for Aria")


def test_a_double_tap_does_not_spend_a_players_second_fighter():
    game = skirmish().add(statblock("Hound"), ANN, initiative=99).set(order="blocks").begin()
    tap = Pass(button=card(game))
    game.do(tap, ANN)
    assert game.refuses(tap, ANN) == STALE
    assert game.up == ["Aria", "Borin"]


def test_a_shared_attack_button_goes_to_whoever_still_has_an_attack():
    game = Fight(hero("Aria"), "Ogre", begin=False).add(hero("Hound"), ANN, initiative=97).set(order="blocks").begin()
    for name in ("Aria", "Hound"):
        game.do(Engage(button=card(game)), ANN, [2])
        assert game.event(Attacked).who.name == name


def test_with_two_fighters_and_neither_up_a_player_must_say_which():
    game = skirmish().add(statblock("Hound"), BEA).begin()
    game.refuses(Wield(weapon="unarmed"), BEA, "say which with by: Borin or Hound")
    game.do(Set(target="Hound", status="dead"))
    game.refuses(Pass(), BEA, "not Borin's turn: Aria is up")


def test_in_a_declared_round_a_fighters_own_button_is_for_them_while_they_have_a_turn_to_come():
    game = skirmish(pace="declared").begin()
    tap = Pass(button=card(game)._replace(fighter=game["Borin"].id))
    game.refuses(tap, ANN, "not yours")
    game.do(tap)
    assert list(game.table.declared) == [game["Borin"].id]
    game.do(Set(target="Borin", status="fled"))
    assert game.refuses(tap, BEA) == STALE
    game.refuses(Pass(button=card(game)), BEA, "no fighter with a turn to come in this round. Post the next")


@pytest.mark.parametrize("pace", ["live", "declared"])
def test_playing_ends_an_absence_and_giving_an_order_does_not(pace):
    game = skirmish(pace=pace).begin()
    game.do(Pause())
    game.do(SetAway(away=True), ANN)
    game.do(GiveOrder(order=Order(action="pass"), standing=True), ANN)
    assert game.table.seat(ANN).away
    game.do(Pass(), ANN)
    assert not game.table.seat(ANN).away and game.event(SeatChanged).change == "back"
    assert bool(game.events(Passed)) == (pace == "live")


def test_even_an_order_forgives_a_missed_deadline():
    game = skirmish().set(deadline=60).begin()
    game.expire()
    assert game.table.seat(ANN).missed == 1
    game.do(GiveOrder(order=Order(action="pass")), ANN)
    assert game.table.seat(ANN).missed == 0


def test_a_gms_bare_command_is_for_an_npc_who_can_be_seen_then_a_hidden_one_then_a_players():
    game = Game("quint").set(order="blocks").add(statblock("Aria"), ANN)
    game.add(statblock("Spy"), side="party", hidden=True).add(statblock("Mule"), side="party")
    game.add(statblock("Orc")).begin()
    assert [game.do(Pass()).events[0].who.name for _ in range(3)] == ["Mule", "Spy", "Aria"]


@pytest.mark.parametrize(
    ("user", "typed", "tapped"), [(BEA, "Leave out by", "Wait for your turn"), (STRANGER, "/join", "/join")]
)
def test_the_advice_on_anothers_turn_depends_on_having_joined(user, typed, tapped):
    game = skirmish().begin()
    game.refuses(Pass(by="Aria"), user, typed)
    game.refuses(Pass(button=card(game)), user, f"not yours just now.*{tapped}")


def test_a_shared_attack_button_passes_over_one_whose_action_is_spent():
    game = Fight(hero("Aria", spells=["Healing Word"]), begin=False).set(order="blocks")
    game.add(hero("Borin", spells=["Healing Word"]), ANN).add(dummy()).begin()
    game.do(Damage(target="party", amount="1"))
    for name in ("Aria", "Borin"):
        game.do(Engage(button=card(game)), ANN, [2])
        assert (game.event(Attacked).who.name, game.up) == (name, ["Aria", "Borin"])
    assert "sees no enemy" not in game.refuses(Engage(button=card(game)), ANN)
