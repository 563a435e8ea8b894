"""The edges of grappling and hiding."""

import pytest

from rules.games.fifth.actions import Wrestle
from rules.games.fifth.combat import (
    conditions,
    contests,
)
from tests.rules.games.fifth.combat.builders import (
    mage,
)
from tests.support.classes import Bout, dummy, pc


@pytest.mark.parametrize(("size", "allowed"), [("large", True), ("huge", False)])
def test_a_creature_one_size_larger_can_be_grappled(size, allowed):
    game = Bout(mage(), dummy().but(size=size))
    assert (contests.why_not(game.fight, game["Kit"], game["Foe"], "grapple") is None) == allowed


def test_a_grapples_escape_dc_is_ten_and_their_athletics():
    game = Bout(mage(skills="athletics +6"))
    game.do(Wrestle(hold="grapple", target="Foe"), dice=[10, 1])
    assert conditions.bond_of(game["Foe"])[1] == 16


@pytest.mark.parametrize(("size", "hidden"), [("medium", True), ("small", False)])
def test_a_lightfoot_hides_only_beside_a_larger_friend(size, hidden):
    sheet = pc("Rogue 1", "Lightfoot Halfling").but(size="small")
    game = Bout(sheet, ally=dummy("Pal").but(size=size), squares="A1 B1 H1")
    assert (contests.why_seen(game.fight, game["Kit"]) is None) == hidden
