"""The quint game's printed rules, by their numbers in the manual, and every row of its table."""

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.casting import Cast
from rules.actions.deeds import Act, Attack, Pass, Wield
from rules.actions.gm import Damage
from rules.actions.lifecycle import Begin
from rules.games.quint.injuries import InjuryThreatened
from rules.games.quint.stances import TakeStance
from rules.games.quint.stock import FOES
from rules.model.events import Attacked
from tests.support.game import ANN, Game, armed, duel, quint, statblock
from tests.support.readings import chances

ORC = statblock("Orc")


def test_1_one_action_a_quint_and_drawing_is_part_of_striking():
    game = duel(armed(quint("Ada", weapon="Club"), "Sabre", rank=2), ORC)
    game.do(Wield(weapon="unarmed"), ANN)
    game.do(Attack(target="Orc", weapon="Sabre"), ANN, dice=[99])
    assert (chances(game), game["Ada"].weapon_name, game.up) == ([57], "Sabre", ["Orc"])
    game.refuses(Act(what="shouts"), ANN, "not Ada's turn")


def test_2_a_surprise_attack_allows_no_defense_roll():
    game = Game("quint").add(quint("Ada"), ANN).add(ORC).begin(surprise="foes")
    game.do(Attack(target="Ada"), dice=[50, 4])
    assert game["Ada"].life == 26


def test_2_initiative_is_a_roll_plus_reaction_which_is_4_unless_given():
    game = Game("quint").add(ORC, initiative=None).add(quint("Ada", reaction=7), ANN, initiative=None)
    game.do(Begin(), dice=[10, 8])
    assert [(f.name, f.initiative) for f in game.fight.fighters] == [("Ada", 15), ("Orc", 14)]


@pytest.mark.parametrize(("unfamiliar", "chance"), [(False, 63), (True, 55)])
def test_3_to_hit_is_dx_times_3_plus_6_a_rank_less_ha_if_unfamiliar(unfamiliar, chance):
    game = duel(quint("Ada", dx=15, weapon="Sabre", rank=3, ha=8, unfamiliar=unfamiliar), ORC)
    game.do(Attack(target="Orc"), ANN, dice=[99])
    assert chances(game) == [chance]


@pytest.mark.parametrize(("dice", "outcome"), [([1, 20], "defended"), ([1, 21, 5], "hit")])
def test_4_a_successful_defense_ends_the_attack(dice, outcome):
    game = duel(quint("Ada", weapon="Sabre"), ORC)
    game.do(Attack(target="Orc"), ANN, dice)
    assert (game.event(Attacked).outcome, game["Orc"].life) == (outcome, 30 if outcome == "defended" else 25)


def test_5_damage_is_d10_plus_db_less_armour():
    game = duel(quint("Ada", weapon="Sabre", db=3), statblock("Orc", armour="4"))
    game.do(Attack(target="Orc"), ANN, dice=[34, 71, 7])
    assert game["Orc"].life == 30 - (7 + 3 - 4)


@pytest.mark.parametrize(("damage", "flags"), [(6, 0), (7, 1)])
def test_6_damage_of_7_brings_a_chance_of_a_grievous_injury(damage, flags):
    game = duel(quint("Ada", weapon="Sabre"), ORC)
    game.do(Attack(target="Orc"), ANN, dice=[1, 99, damage])
    assert len(game.events(InjuryThreatened)) == flags


@pytest.mark.parametrize(("life", "status"), [(1, "up"), (0, "down"), (-9, "down"), (-10, "dead")])
def test_7_unconscious_at_0_and_dead_at_minus_10(life, status):
    game = duel(quint("Ada"), ORC)
    game.do(Damage(target="Orc", amount=str(30 - life)))
    assert (game["Orc"].life, game["Orc"].status) == (life, status)


@pytest.mark.parametrize(("roll", "boon"), [(99, None), (100, "party")])
def test_8_a_100_benefits_the_player_even_when_the_opponent_rolls_it(roll, boon):
    game = duel(quint("Ada"), ORC)
    game.do(Pass(), ANN)
    game.do(Attack(target="Ada"), dice=[roll])
    assert game.event(Attacked).working[0].boon == boon


def test_9_unarmed_is_ag_plus_dx_plus_6_a_rank_and_crushes():
    game = duel(quint("Ada", dx=15, ag=17, st=25, unarmed_rank=2), statblock("Orc", armour="9/9/1"))
    game.do(Attack(target="Orc"), ANN, dice=[44, 99, 6])
    assert (chances(game)[0], game["Orc"].life) == (44, 30 - (6 + 0 - 1))


def test_10_defend_only_doubles_defense_for_one_quint_and_allows_no_action():
    game = duel(quint("Ada", ag=17), ORC)
    game.do(TakeStance(stance="defend"), ANN)
    game.refuses(Attack(target="Orc"), ANN)
    game.do(Attack(target="Ada"), dice=[1, 40])
    assert chances(game) == [50, 40]
    game.do(Pass(), ANN)
    game.do(Attack(target="Ada"), dice=[1, 20])
    assert chances(game) == [50, 20]


def test_11_attack_only_adds_20_and_db_twice_with_no_defense_or_other_action():
    game = duel(quint("Ada", weapon="Sabre", db=3), ORC)
    game.do(TakeStance(stance="attack"), ANN)
    game.refuses(Cast(spell="Light"), ANN, "Attack Only")
    game.refuses(Act(what="shouts"), ANN, "Attack Only")
    game.do(Attack(target="Orc"), ANN, dice=[65, 99, 4])
    assert (chances(game)[0], game["Orc"].life) == (65, 20)
    game.do(Attack(target="Ada"), dice=[50, 5])
    assert game["Ada"].life == 25
    game.do(Attack(target="Orc"), ANN, dice=[46])
    assert chances(game) == [45]


def test_12_casting_is_an_action():
    game = duel(statblock("Ada", attacks=2), ORC)
    game.do(Cast(spell="Light"), ANN)
    assert game.up == ["Orc"]


STOCK = [
    ("Common Fighter", "Knife", 40, 1, "S", 15, 8, 3, (0, 0, 0), 1),
    ("Town Guard", "Broadsword", 60, 4, "S", 25, 12, 4, (2, 4, 3), 1),
    ("Adventurer", "Hand & Half", 75, 5, "S", 30, 20, 6, (2, 4, 3), 1),
    ("Elite Guard", "Rapier", 85, 5, "P", 40, 36, 8, (3, 6, 3), 2),
    ("Knight", "Longsword", 95, 6, "S", 55, 40, 9, (8, 9, 8), 2),
    ("Sereg Warrior", "Sword", 85, 7, "S", 60, 30, 6, (0, 0, 0), 2),
    ("Troll", "Battle Axe", 80, 8, "S", 70, 35, 8, (0, 0, 0), 2),
]


def as_row(sheet):
    [arm] = sheet.weapons
    own = (sheet.life, sheet.defense, sheet.reaction, sheet.armour, sheet.attacks)
    return (sheet.name, arm.name, arm.hit, arm.dm, arm.damage_type, *own)


def test_the_table_of_stock_foes():
    game = Game("quint")
    for foe in FOES:
        game.do(AddFoes(foe=foe.name))
    assert [as_row(fighter.sheet) for fighter in game.fight.fighters] == STOCK
