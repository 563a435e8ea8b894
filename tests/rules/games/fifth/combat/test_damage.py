"""Damage of several types, and its working."""

import pytest

from rules.dice import Part
from rules.games.fifth.combat import (
    damage,
)
from tests.rules.games.fifth.combat.builders import (
    mage,
)
from tests.support.classes import Bout, dummy
from tests.support.game import ScriptedDice


def test_added_dice_with_no_type_meet_the_resistance_to_the_weapons():
    game = Bout(mage(), dummy(resistances="slashing")).give("Kit", "Enlarge/Reduce")
    game.attack("Foe", 10, 1, 4)
    assert game.lost() == (1 + 3 + 4) // 2


def test_a_type_is_named_once():
    rolled = damage.DamageRoll(damage.packs((("1d6", "fire"), ("1d4", "fire")))).roll(ScriptedDice(1, 1))
    assert ["fire" in part.label for part in rolled["fire"]] == [True, False]


def test_a_wound_has_only_the_types_that_got_through():
    roll = damage.DamageRoll(damage.packs((("3", "fire"), ("2", "cold"))))
    wound, _ = roll.dealt(Bout(mage(immunities="fire"))["Kit"], roll.roll(ScriptedDice()))
    assert (wound.amount, wound.types) == (2, ("cold",))


def test_armour_comes_off_the_average_once():
    roll = damage.DamageRoll(damage.packs((("5", "fire"), ("4", "cold"))), armour=(Part("armour", -2),))
    assert roll.average(Bout(mage())["Kit"]) == 7


@pytest.mark.parametrize(
    ("effect", "label"), [("Deafened", "resistance to spells"), ("Petrified", "resistance to all damage")]
)
def test_a_resistance_to_damage_of_no_type_says_what_it_is_to(effect, label):
    victim = Bout(mage(resistances="spells")).give("Kit", effect)["Kit"]
    assert damage.adjustments(victim, None, 8, damage.Nature(spell=True)) == (Part(label, -4),)
