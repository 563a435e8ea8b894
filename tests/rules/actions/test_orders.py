"""Giving an order: whose it is, and whom it may name."""

from rules.actions.gm import Set
from rules.actions.orders import ClearOrders, GiveOrder
from rules.model.table import Order
from tests.support.fifth import taught
from tests.support.game import ANN, BEA, GM, STRANGER, Game, skirmish, statblock


def test_replacing_ones_own_order_is_nobodys_news():
    game = skirmish().begin()
    game.do(GiveOrder(order=Order(action="pass")), BEA)
    assert game.do(GiveOrder(order=Order(action="defend")), BEA).events == ()


def test_help_can_be_ordered_for_oneself_but_not_for_the_dead():
    game = Game("quint").add(taught(statblock("Aria"), "Mend", heal="4"), ANN).add(statblock("Borin"), BEA)
    game.do(Set(target="Borin", status="dead"))
    game.do(GiveOrder(order=Order(action="cast"), target="Aria"), ANN)
    game.refuses(GiveOrder(order=Order(action="cast"), target="Borin"), ANN, "Borin is dead")


def test_a_gm_must_say_whose_it_is_and_a_stranger_has_none_to_give_or_clear():
    game, order = skirmish().begin(), GiveOrder(order=Order(action="pass"))
    game.refuses(order, GM, "Say whom the order is for, with by: Orc or Wolf")
    for action in (order, ClearOrders()):
        game.refuses(action, STRANGER, "You have no fighter")
