"""Wherever dice are typed, a number that the notation would take for a comment is refused, and never lost."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Afflict
from rules.refusal import Refusal
from tests.support.fifth import Fight, hero
from tests.support.game import Game, any_game

STRANDED = "2d6! fire +3"


@pytest.mark.parametrize("option", ["attack", "damage", "defense"])
def test_on_a_sheet_for_any_game(option):
    any_game("Kit", **{option: "2d6!+3 fire"})
    with pytest.raises(Refusal, match=r"\+3"):
        any_game("Kit", **{option: STRANDED})


@pytest.mark.parametrize(
    "action",
    [
        Attack(target="Orc", options={"damage": STRANDED}),
        Afflict(target="Orc", name="Burning", damage=STRANDED),
        Afflict(target="Orc", name="Mending", heal=STRANDED),
    ],
)
def test_for_one_attack_or_an_effect(action):
    Game("any").add(any_game("Kit")).add(any_game("Orc")).begin().refuses(action, saying=r"\+3")


def test_for_extra_damage_in_fifth_edition():
    Fight(hero(), "Ogre").refuses(Attack(target="Ogre", options={"extra": "2d6 sneak +3"}), saying=r"\+3")
