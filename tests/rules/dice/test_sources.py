from random import Random

import pytest

from rules.dice import EnteredDice, QuickDice, RandomDice
from rules.dice.recorded import RecordedDice
from rules.refusal import Refusal
from tests.support.game import ScriptedDice


@pytest.mark.parametrize("dice", [RandomDice(), QuickDice(Random(0))])
def test_every_face_comes_up_and_no_other(dice):
    assert {dice.roll(3) for _ in range(200)} == {1, 2, 3}


def test_entered_dice_may_show_any_face_and_the_rest_are_rolled():
    dice = EnteredDice("1, 6 00", ScriptedDice(4))
    assert [dice.roll(sides) for sides in (6, 6, 100, 6)] == [1, 6, 100, 4]
    assert EnteredDice("1 " * 201, ScriptedDice()).roll(2) == 1


@pytest.mark.parametrize(
    ("typed", "saying"), [("1 " * 202, "can't read"), ("1 x", "can't read"), ("7", "Number 1 ")], ids=range(3)
)
def test_entered_dice_that_cannot_be_are_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        EnteredDice(typed, ScriptedDice()).roll(6)


def test_each_kind_of_die_repeats_its_own_faces():
    dice = RecordedDice(ScriptedDice(3), [(20, 17, ""), (6, 5, ""), (8, 2, "")])
    assert [dice.roll(sides) for sides in (6, 4, 20)] == [5, 3, 17]
    assert dice.recorded == ((6, 5, ""), (4, 3, ""), (20, 17, ""), (8, 2, ""))
