"""However an order is lost, its player is pinged, and they alone get its words back."""

import pytest

from rules import limits
from rules.actions.deeds import Pass
from rules.actions.gm import Damage, Remove, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from rules.actions.orders import ClearOrders, GiveOrder
from rules.actions.table import SetAway
from rules.actions.timers import CarryOn
from rules.core.view import view
from rules.embeds.by_post import order_receipt
from rules.model.order_events import WordsReturned
from rules.model.table import Order
from tests.support.game import ANN, BEA, CY, GM, Game, skirmish, statblock
from tests.support.readings import card_text

ORDER = GiveOrder(order=Order(action="attack", say="For the Halls"), target="Orc")


def words_for(game, viewer):
    seen = view(game.encounter, viewer).events(game.log[-1].events)
    return [event.words for event in seen if isinstance(event, WordsReturned)]


def carry_on(game):
    while game.table.unfinished:
        game.do(CarryOn(), None)
    return game


@pytest.mark.parametrize(
    ("steps", "saying"),
    [
        ([Damage(target="Orc", amount="99"), Pass()], "its target is gone"),
        ([ClearOrders(by="Borin")], "cleared by the GM"),
        ([GiveOrder(order=Order(action="defend"), by="Borin")], "replaced by the GM"),
        ([Set(target="Borin", player=CY)], "changed hands"),
        ([Set(target="Borin", status="dead")], "out of the fight"),
        ([Remove(target="Borin")], "out of the fight"),
        ([End()], "the fight is over"),
    ],
)
def test_a_lost_order(steps, saying):
    game = skirmish().begin()
    game.do(ORDER, BEA)
    for step in steps:
        entry = game.do(step)
    assert BEA in entry.pings and saying in card_text(game) and "Halls" not in card_text(game)
    assert [words_for(game, user) for user in (BEA, ANN, CY)] == [["For the Halls"], [], []]


def test_one_that_is_undone_with_the_step_that_gave_it():
    game = skirmish().begin()
    game.do(ORDER, ANN)
    game.do(Rewind())
    assert "as it was undone" in card_text(game) and words_for(game, ANN) == ["For the Halls"]


def test_undoing_a_death_gives_the_order_back():
    game = skirmish().begin()
    game.do(ORDER, BEA)
    game.do(Set(target="Borin", status="dead"))
    assert not game.table.queued
    game.do(Rewind())
    assert game.table.queued[game["Borin"].id].say == "For the Halls"


def test_a_hidden_fighters_loss_is_not_announced():
    game = skirmish().begin()
    game.do(ORDER, BEA)
    game.do(Set(target="Borin", hidden=True))
    assert not game.do(ClearOrders(by="Borin"), GM).public
    assert words_for(game, BEA) == ["For the Halls"]


def test_the_receipt_does_not_say_that_a_fighter_was_up_if_play_had_to_reach_them():
    game = Game("quint").add(statblock("Orc")).add(statblock("Aria", dp=999), ANN).set(autopilot=True).begin()
    game.do(SetAway(away=True), ANN)
    before = game.encounter
    assert game.up == ["Orc"]
    entry = game.do(ORDER, ANN)
    receipt = order_receipt(before, game.encounter, entry, view(game.encounter, ANN), game["Aria"], standing=False)
    assert receipt.content == "Play went on to Aria's turn, so that order has been played."


def test_one_that_long_play_reaches_later_is_still_undone_with_the_step_that_gave_it(monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 2)
    game = Game("quint").add(statblock("Orc", hit=1), count=4).add(statblock("Aria", dp=999), ANN)
    game.set(autopilot=True).begin()
    carry_on(game).do(SetAway(away=True), ANN)
    carry_on(game).do(GiveOrder(order=Order(action="pass")), ANN)
    assert game.table.unfinished and game.table.queued
    assert not carry_on(game).table.queued
    game.do(Rewind())
    assert not game.table.queued
