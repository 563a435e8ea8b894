"""What a casting takes."""

import pytest

from rules.actions.casting import Cast
from rules.games.fifth.combat import (
    economy,
)
from tests.rules.games.fifth.combat.builders import (
    flat,
    knowing,
    mage,
    power,
    remarks,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, pc
from tests.support.fifth import taught
from tests.support.game import ANN


def test_a_cantrip_may_be_cast_at_level_0():
    game = Bout(mage("Fire Bolt"))
    game.cast("Fire Bolt", "Foe", 10, 4, level=0)
    assert (game.lost(), game["Kit"].kit.slots) == (4, ())


def test_a_typed_spell_takes_no_higher_slot_unasked_from_one_who_has_the_lower_kind():
    game = staged(Bout(pc("Wizard 3", spells=["Magic Missile"])), "Kit", in_kit={"slots": (4,)})
    game.refuses(Cast(spell="Magic Missile", target="Foe"), saying="Cast it with level:2")


@pytest.mark.parametrize(
    ("first", "second", "remarked"),
    [
        ("Bless", "Shield of Faith", True),
        ("Shield of Faith", "Bless", True),
        ("Resistance", "Shield of Faith", False),
        ("Shield of Faith", "Resistance", False),
    ],
)
def test_a_levelled_spell_beside_a_bonus_action_one_is_remarked_on_in_either_order(first, second, remarked):
    game = Bout(mage(first, second))
    game.cast(first, "Kit")
    assert "second spell" not in remarks(game)
    game.cast(second, "Kit")
    assert ("second spell" in remarks(game)) == remarked


def test_using_a_spell_again_is_not_a_second_spell():
    game = Bout(mage("Spiritual Weapon", "Bless"))
    game.cast("Spiritual Weapon", "Foe", 2)
    game.round().cast("Bless", "Foe")
    game.cast("Spiritual Weapon", "Foe", 2)
    assert remarks(game) == []


def test_a_reaction_on_their_own_turn_is_no_bonus_action_spell():
    game = Bout(mage("Hellish Rebuke", "Bless"))
    game.cast("Hellish Rebuke", "Foe", 1, 1, 1)
    game.cast("Bless", "Kit")
    assert remarks(game) == []


@pytest.mark.parametrize("figures", [{"time": "free"}, {"again": "free", "rounds": 10}])
def test_what_is_free_comes_once_a_turn(figures):
    game = Bout(knowing(mage(), power(damage=flat(1), **figures)), squares="A1 B1")
    game.cast("Zap", "Foe")
    game.refuses(Cast(spell="Zap", target="Foe"), saying="no free use of it left")


def test_a_spell_takes_a_slot_of_its_own_level_and_no_other():
    game = Bout(mage("Aid", slots="2 2 2"))
    game.cast("Aid", "Kit")
    assert economy.slots_left(game["Kit"]) == [2, 1, 2]


def test_a_strict_table_lets_a_spell_with_uses_name_its_own_level():
    game = Bout(taught(mage(), "Aid", uses=1)).set(trust="strict")
    game.cast("Aid", "Kit", user=ANN, level=2)
    assert game["Kit"].max_life == 505


def test_spent_slots_add_up():
    game = Bout(mage("Aid", slots="2 2 2"))
    for level in (2, 3, 2):
        game.cast("Aid", "Kit", level=level, free=True)
    assert economy.slots_left(game["Kit"]) == [2, 0, 1]
