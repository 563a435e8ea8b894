"""A d20, and its chances."""

import pytest

from rules.dice import total
from rules.games.fifth.combat import (
    d20,
)
from tests.support.classes import Bout, pc
from tests.support.game import ScriptedDice


def test_a_halfling_with_no_other_rule_for_the_roll_is_still_lucky():
    test = d20.test(Bout(pc("Wizard 1", "Lightfoot Halfling"))["Kit"], "attack", {})
    assert total(test.roll(ScriptedDice(1, 12))) == 12


@pytest.mark.parametrize(("edge", "fails"), [(0, 1 / 400), (1, 1 / 8000), (-1, 1 / 400 + 38 / 400 / 20)])
def test_the_chance_of_keeping_a_1_that_is_rolled_again(edge, fails):
    """Only one of two dice is rolled again."""
    test = d20.Test((), (("given", edge),) if edge else (), rerolled=("Lucky", 1))
    assert 1 - test.chances(2)[0] == pytest.approx(fails)
