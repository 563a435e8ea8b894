"""Features that answer an attack roll."""

import pytest

from rules.model.events import Attacked
from tests.rules.games.fifth.combat.builders import (
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import caused, staged
from tests.support.classes import Bout, dummy, pc


@pytest.mark.parametrize(
    ("classes", "face", "label"),
    [("Paladin 2", 15, "Divine Smite (1st-level slot)"), ("Rogue 20", 1, "Stroke of Luck (1 left)")],
)
def test_the_attacker_is_asked_about_a_hit_or_a_miss(classes, face, label):
    game = Bout(pc(classes))
    game.attack("Foe", face)
    assert label in game.answers


def test_the_target_is_asked_about_a_hit():
    game = Bout(pc("Rogue 5"))
    game.strike("Foe", "Kit", 15)
    assert "Uncanny Dodge" in game.answers


def test_so_is_a_friend_of_theirs():
    game = Bout(pc("Fighter 1", picks={"Fighting Style": "Protection"}), ally=dummy("Pal"))
    game.strike("Foe", "Pal", 15)
    assert "Protection" in game.answers


@pytest.mark.parametrize(
    ("by", "dice", "asked"), [("Foe", [19], True), ("Foe", [20, 1, 1], False), ("Pal", [19, 1], False)]
)
def test_cutting_words_answer_neither_a_critical_hit_nor_a_friend(by, dice, asked):
    game = Bout(pc("Bard 3", ac=24), ally=dummy("Pal"))
    game.strike(by, "Kit", *dice)
    assert bool(game.answers) == asked


def retaliating(**changes):
    sheet = wielding(pc("Barbarian 14"), sting("Bow", reach=None, near=80, far=320), sting("Club"), sting("Axe"))
    return staged(Bout(sheet), "Kit", **changes)


@pytest.mark.parametrize(("held", "used"), [(0, "Club"), (2, "Axe")])
def test_striking_back_is_with_the_weapon_in_hand_if_it_is_for_melee(held, used):
    game = retaliating(weapon=held)
    game.strike("Foe", "Kit", 15, 1)
    game.answer("Retaliation", 10)
    assert (game.events(Attacked)[-1].weapon, game["Kit"].weapon) == (used, held)


def test_a_miss_draws_no_retaliation():
    game = retaliating(weapon=1)
    game.strike("Foe", "Kit", 2)
    assert not game.answers


def test_the_charmed_do_not_strike_back_at_their_charmer():
    game = caused(retaliating(weapon=1), "Kit", "Charmed", by="Foe")
    game.strike("Foe", "Kit", 15, 1)
    assert not game.answers


def test_cutting_words_do_not_undo_a_stroke_of_luck():
    game = Bout(pc("Rogue 20"), pc("Bard 3", name="Foe"))
    game.attack("Foe", 2)
    assert game.answer("Stroke of Luck", 1).lost() == 4
