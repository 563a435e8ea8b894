"""Quad's printed rules, by their numbers in the manual, and every row of its tables."""

import pytest

from rules.actions.deeds import Act, Attack
from rules.actions.gm import Damage
from rules.campaign import collection
from rules.games.quad import gear
from tests.support.game import ANN, ScriptedDice, duel, quad
from tests.support.readings import crm, values


def test_fred_and_sid():
    fred = quad("Feisty Fred", strength="good", armour="heavy", shield=True, weapon="heavy", weapon_value=2)
    sid = quad("Sneaky Sid", agility="very good", armour="average", weapon="light", weapon_value=2)
    game = duel(fred, sid)
    game.do(Attack(target="Sneaky Sid"), ANN, dice=[3, 4])
    assert values(game) == [11, 10]
    assert (game["Feisty Fred"].life, game["Sneaky Sid"].life) == (20, 19)


def test_1_crv_is_every_modifier_plus_a_d6():
    options = {"strength": "very good", "agility": "poor", "armour": "Plate", "weapon": "Mace"}
    game = duel(quad("Ada", shield=True, two_weapons=True, mounted=True, **options), quad("Orc"))
    game.do(Attack(target="Orc"), ANN, dice=[5, 2])
    assert values(game) == [5 + 2 - 1 + 4 + 1 + 2 + 2 + 2, 2]


@pytest.mark.parametrize(("dice", "lives"), [([6, 2], (20, 16)), ([2, 5], (17, 20))])
def test_2_the_loser_of_a_melee_loses_the_difference_even_if_they_attacked(dice, lives):
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Attack(target="Orc"), ANN, dice)
    assert (game["Ada"].life, game["Orc"].life) == lives


@pytest.mark.parametrize(("weapon", "reach"), [("Mace", 5), ("Spear", 20), ("Bow", 50), ("Cross Bow", 50)])
def test_3_an_attack_reaches_as_far_as_its_weapon_and_no_further(weapon, reach):
    game = duel(quad("Ada", weapon=weapon), quad("Orc"), distance=reach + 1)
    game.refuses(Attack(target="Orc"), ANN, f"{reach + 1} ft away.*reaches {reach} ft")
    game = duel(quad("Ada", weapon=weapon), quad("Orc"), distance=reach)
    game.do(Attack(target="Orc"), ANN, dice=[6, 1])
    assert game["Orc"].life < 20


def test_4_at_a_distance_the_attacker_leaves_out_armour_and_the_defender_the_weapon():
    game = duel(quad("Ada", weapon="Bow", armour="Plate"), quad("Orc", weapon="Halberd", armour="Leather"), distance=6)
    game.do(Attack(target="Orc"), ANN, dice=[4, 2])
    assert values(game) == [4 + 2, 2 + 1]


def test_5_both_may_shoot_when_both_are_in_range():
    game = duel(quad("Ada", weapon="Bow"), quad("Orc", weapon="Sling"), distance=40)
    game.do(Attack(target="Orc"), ANN, dice=[3, 1])
    game.do(Attack(target="Ada"), dice=[3, 1])
    assert (game["Ada"].life, game["Orc"].life) == (17, 16)


def test_5_one_who_cannot_shoot_back_is_free_to_do_something_else():
    game = duel(quad("Ada", weapon="Bow"), quad("Orc", weapon="Spear"), distance=40)
    game.do(Attack(target="Orc"), ANN, dice=[3, 1])
    game.refuses(Attack(target="Ada"), saying="40 ft away")
    game.do(Act(what="ducks"))
    assert game.up == ["Ada"]


@pytest.mark.parametrize(
    ("body", "dice", "life"),
    [("average", [3, 4], 7), ("very good", [6, 6], 14), ("poor", [1, 2], 2), ("very poor", [1, 1], 1)],
)
def test_6_life_is_2d6_plus_body_and_at_least_1(body, dice, life):
    assert collection.write({}, "quad", "Ada", {"body": body}, ScriptedDice(*dice)).life == life


@pytest.mark.parametrize(("life", "status"), [(1, "up"), (0, "down"), (-5, "down"), (-6, "dead")])
def test_6_down_at_0_and_dead_below_minus_5(life, status):
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Damage(target="Orc", amount=str(20 - life)))
    assert (game["Orc"].life, game["Orc"].status) == (life, status)


@pytest.mark.parametrize(
    ("grade", "value"), [("very poor", -2), ("poor", -1), ("average", 0), ("good", 1), ("very good", 2)]
)
def test_the_table_of_attributes(grade, value):
    assert (crm(strength=grade), crm(agility=grade), crm(body=grade)) == (value, value, 0)


@pytest.mark.parametrize(
    ("option", "given", "value"),
    [
        *[("armour", grade, value) for grade, value in (("light", 1), ("average", 2), ("heavy", 4))],
        *[("weapon", grade, value) for grade, value in (("improvised", 1), ("light", 1), ("average", 2), ("heavy", 3))],
        ("shield", True, 1),
        ("mounted", True, 2),
    ],
)
def test_the_table_of_modifiers(option, given, value):
    assert crm(**{option: given}) == value


def test_two_weapon_style_adds_2():
    assert crm(weapon="Club", two_weapons=True) - crm(weapon="Club") == 2


ARMOUR = {
    ("Leather", "Studded Leather", "Back and Breast"): (1, 2),
    ("Ring Mail Coat", "Brigantine Coat", "Chain Mail Coat"): (2, 4),
    ("Full Chain Mail", "Plate"): (4, 6),
}
WEAPONS = {
    ("Dagger", "Knife", "Hatchet"): (1, "thrown", 1, "1+1"),
    ("Club", "Short Sword"): (1, "melee", 1, "1"),
    ("Staff",): (1, "melee", 2, "1"),
    ("Sling",): (1, "ranged", 2, "3"),
    ("Long Sword", "Broad Sword", "Mace", "Flail", "Battle Axe"): (2, "melee", 1, "2"),
    ("Spear",): (2, "thrown", 1, "2+1"),
    ("Bow",): (2, "ranged", 2, "4"),
    ("2 Handed Sword", "Halberd", "Lance"): (3, "melee", 2, "3"),
    ("Cross Bow",): (3, "ranged", 2, "5"),
}


def test_the_list_of_armour():
    listed = {worn.name: (crm(armour=worn.name), worn.cost) for worn in gear.LISTED_ARMOUR}
    assert listed == {name: row for names, row in ARMOUR.items() for name in names}
    assert gear.SHIELD_COST == 2


def test_the_list_of_weapons():
    listed = {arm.name: (crm("shooting", weapon=arm.name), arm.use, arm.hands, arm.cost) for arm in gear.LISTED_ARMS}
    assert listed == {name: row for names, row in WEAPONS.items() for name in names}
