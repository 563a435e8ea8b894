"""One attack: what its event says, and what follows a hit."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.moving import Walk
from rules.games.fifth.model.powers import Power
from rules.model.events import Attacked
from tests.rules.games.fifth.combat.builders import (
    attacked,
    flat,
    mage,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import caused, staged
from tests.support.classes import Bout, dummy, pc


@pytest.mark.parametrize(
    ("dice", "notes"), [([1], ("natural 1",)), ([2], ()), ([10, 1], ()), ([20, 1, 1], ("critical hit: natural 20",))]
)
def test_only_a_natural_1_or_20_is_noted(dice, notes):
    game = Bout(mage())
    game.attack("Foe", *dice)
    assert game.event(Attacked).notes == notes


@pytest.mark.parametrize(("options", "feet"), [({}, None), ({"distance": 5}, 5)])
def test_a_melee_attack_has_a_distance_only_if_one_was_given(options, feet):
    game = Bout(mage(), squares="A1 B1")
    game.attack("Foe", 2, **options)
    assert game.event(Attacked).feet == feet


def test_an_attack_is_called_free_only_if_nothing_else_allowed_it():
    game = Bout(mage(), squares="B1 C1")
    game.strike("Foe", "Kit", 2)
    assert game.event(Attacked).free
    game.do(Walk(to="A1"), dice=[2])
    assert (game.event(Attacked).free, game.event(Attacked).notes) == (False, ("opportunity attack",))


def test_a_hit_with_no_damage_shows_only_its_roll():
    game = Bout(wielding(mage(), sting(damage=())))
    game.attack("Foe", 10)
    assert [working.label for working in game.event(Attacked).working] == ["To hit"]


@pytest.mark.parametrize(("save", "effects"), [(10, ["Prone"]), (11, [])])
def test_what_follows_a_hit_needs_a_failed_save(save, effects):
    game = Bout(mage(), "Wolf")
    game.strike("Wolf", "Kit", 15, 1, 1, save)
    assert game.effects("Kit") == effects


def test_both_parts_of_a_hit_are_absorbed():
    arm = sting(damage=flat(4, "lightning"), follows=Power(save="con", dc=30, damage=flat(3, "lightning")))
    game = staged(Bout(wielding(mage(), arm), "Shambling Mound"), "Shambling Mound", life=100)
    game.attack("Shambling Mound", 15, 1)
    assert game["Shambling Mound"].life == 107


def test_a_bonus_weapon_attacks_once_a_turn():
    game = Bout(wielding(mage(), sting(bonus=True), sting("Club")))
    game.attack("Foe", 2)
    game.refuses(Attack(target="Foe", weapon="Sting"), saying="is with Club")


def horde_breaker():
    sheet = pc("Ranger 3", picks={"Hunter's Prey": "Horde Breaker"})
    return Bout(sheet, dummy(), dummy("Bog"), dummy("Cur"))


def test_a_horde_breaker_follows_their_own_attack_and_no_free_one():
    game = horde_breaker()
    game.strike("Kit", "Foe", 2)
    assert attacked(game) == ["Foe"]
    game.attack("Foe", 2, 2)
    assert attacked(game) == ["Foe", "Bog"]


def test_a_charmed_horde_breaker_passes_over_their_charmer():
    game = caused(horde_breaker(), "Kit", "Charmed", by="Bog")
    game.attack("Foe", 2, 2)
    assert attacked(game) == ["Foe", "Cur"]


def test_a_gm_may_grant_an_attack_on_a_charmer():
    game = caused(Bout(mage()), "Kit", "Charmed", by="Foe")
    game.strike("Kit", "Foe", 10, 1)
    assert game.lost() == 4
