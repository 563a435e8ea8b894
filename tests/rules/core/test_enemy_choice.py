"""Whom automatic play attacks."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import PlayNpcs
from rules.actions.orders import GiveOrder
from rules.model.events import Attacked
from rules.model.table import Order
from tests.support.classes import Bout, dummy, pc
from tests.support.game import ANN, skirmish


def struck(game):
    return [event.target.name for event in game.events(Attacked)]


def test_one_of_two_who_beset_the_same_enemy_turns_to_another():
    game = skirmish().begin()
    game.passes(2)
    for _ in range(2):
        game.do(Attack(target="Aria"), dice=[90])
    game.passes(2)
    game.do(PlayNpcs(), dice=[90, 90])
    assert struck(game) == ["Borin", "Aria"]


@pytest.mark.parametrize(
    ("classes", "squares", "targets"),
    [
        ("Fighter 5", "A1 G1 H1", ["Near", "Far"]),
        ("Fighter 5", "A1 H1 K1", ["Near"]),
        ("Fighter 5 / Rogue 2", "A1 G1 K1", ["Near", "Far"]),
        ("Fighter 5 / Rogue 2", "A1 H1 K1", ["Near", "Far"]),
    ],
)
def test_a_second_attack_goes_to_whoever_the_last_of_the_move_or_a_bonus_dash_can_reach(classes, squares, targets):
    game = Bout(pc(classes), dummy("Near", hp=1, ac=1), dummy("Far"), squares=squares)
    game.do(GiveOrder(order=Order(action="attack")), ANN)
    assert struck(game) == targets
