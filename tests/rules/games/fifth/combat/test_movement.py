"""How far an attack reaches as they move, and whom a step provokes."""

import pytest

from rules.actions.moving import Walk
from rules.games.fifth.model.powers import Infliction
from tests.rules.games.fifth.combat.builders import (
    attacked,
    mage,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, dummy
from tests.support.fifth import FIFTH, hero


@pytest.mark.parametrize(("moved", "reach"), [(25, 150), (30, 600)])
def test_long_range_counts_only_with_no_square_of_movement_left(moved, reach):
    assert FIFTH.reach(staged(Bout(hero("Kit", weapon="Longbow")), "Kit", moved=moved)["Kit"]) == reach


def test_the_last_square_of_a_move_can_be_out_of_an_enemys_reach():
    game = staged(Bout(mage(), squares="B1 C1"), "Kit", moved=25)
    game.do(Walk(to="A1"), dice=[2])
    assert (attacked(game), game["Kit"].square) == (["Kit"], "A1")


def test_a_blow_that_takes_their_last_movement_stops_them():
    chill = sting(inflicts=(Infliction(name="Grappled", escape=10),))
    game = Bout(mage(), wielding(dummy(), chill), squares="C1 D1")
    game.do(Walk(to="A1"), dice=[15])
    assert game["Kit"].square == "C1"
