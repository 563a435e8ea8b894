"""Orders on a map, where the target may be out of reach."""

import pytest

from rules.actions.orders import GiveOrder
from rules.model.events import OrderDropped, SpellCast
from rules.model.table import Order
from tests.support.fifth import Fight, hero
from tests.support.game import ANN


@pytest.mark.parametrize("target", ["Orc", None])
def test_an_order_dashes_toward_a_far_foe_and_goes_on_next_turn(target):
    archer = hero().with_weapon({"weapon": "Longbow"})
    game = Fight("Orc", archer, squares="R1 A1")
    game.do(GiveOrder(order=Order(action="attack", turns=2), target=target), ANN)
    game.passes()
    assert (game["Brenna"].square, game.up, game.events(OrderDropped)) == ("M1", ["Orc"], [])
    game.passes()
    assert game["Brenna"].square == "Q1" and "Longsword" in [
        e.weapon for e in game.log[-1].events if e.kind == "attacked"
    ]


@pytest.mark.parametrize(
    ("spell", "target", "square"),
    [("Cure Wounds", "Odo", "D1"), ("Burning Hands", "Orc", "F1"), ("Burning Hands", None, "F1")],
)
def test_an_order_to_cast_first_moves_within_range(spell, target, square):
    game = Fight("Orc", hero(spells=[spell]), hero("Odo"), squares="I1 A1 E2")
    game.strike("Orc", "Odo", 20, 1, 1, distance=5)
    game.do(GiveOrder(order=Order(action="cast", spell=spell), target=target), ANN)
    game.passes()
    assert (game["Brenna"].square, game.event(SpellCast).spell, game.up) == (square, spell, ["Odo"])
