"""What an order leaves behind it."""

import pytest

from rules.actions.orders import GiveOrder
from rules.games.quint.stances import StanceTaken
from rules.model.events import Passed
from rules.model.table import Order
from tests.support.game import BEA, skirmish


@pytest.mark.parametrize(
    ("action", "played", "not_played"), [("defend", StanceTaken, Passed), ("pass", Passed, StanceTaken)]
)
def test_a_standing_order_to_stand_by_does_as_it_says(action, played, not_played):
    game = skirmish().set(deadline=60).begin()
    game.do(GiveOrder(order=Order(action=action), standing=True), BEA)
    game.passes()
    game.expire()
    assert [event.who.name for event in game.events(played)] == ["Borin"] and not game.events(not_played)
