"""Our rulings for Quad, by their numbers in the manual."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass, Wield
from rules.actions.gm import Afflict, Damage, Set
from rules.actions.lifecycle import Begin
from rules.games.quad import gear
from rules.games.quad.movement import Move, Retrieve, Ride
from rules.games.quad.stock import FOES
from rules.insight.lookup import search
from rules.model.events import Attacked
from tests.support.game import ANN, BEA, Game, armed, duel, quad
from tests.support.readings import crm, labels, values


def test_q1_a_weapons_own_value_replaces_the_tables():
    assert [crm(weapon="Halberd", weapon_value=value) for value in (None, 2, 0)] == [3, 2, 0]


def test_q2_a_tie_hurts_nobody():
    game = duel(quad("Ada", strength="good"), quad("Orc"))
    game.do(Attack(target="Orc"), ANN, dice=[3, 4])
    assert (game.event(Attacked).outcome, game["Ada"].life, game["Orc"].life) == ("tie", 20, 20)


@pytest.mark.parametrize("role", ["melee", "shooting", "shot at"])
def test_q2_strength_and_agility_always_count(role):
    assert crm(role, strength="good", agility="very good") == 3


def test_q3_order_is_d6_plus_agility_then_agility_then_who_joined_first():
    game = Game("quad")
    for name, agility in (("Slow", "poor"), ("First", "average"), ("Second", "average"), ("Quick", "good")):
        game.add(quad(name, agility=agility), initiative=None)
    game.do(Begin(), dice=[6, 4, 4, 3])
    assert [(f.name, f.initiative) for f in game.fight.fighters] == [
        ("Slow", 5),
        ("Quick", 4),
        ("First", 4),
        ("Second", 4),
    ]


def test_q3_being_attacked_does_not_use_up_a_turn():
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Attack(target="Orc"), ANN, dice=[1, 3])
    assert (game.up, game.fight.round) == (["Orc"], 1)
    game.do(Attack(target="Ada"), dice=[3, 1])
    assert (game["Ada"].life, game.up, game.fight.round) == (16, ["Ada"], 2)


@pytest.mark.parametrize(("feet", "outcome", "life"), [(5, "countered", 16), (6, "miss", 20)])
def test_q4_losing_at_a_distance_is_only_a_miss(feet, outcome, life):
    game = duel(quad("Ada", weapon="Dagger"), quad("Orc"), distance=feet)
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    assert (game.event(Attacked).outcome, game["Ada"].life) == (outcome, life)


def test_q5_a_shield_is_armour_and_two_weapons_count_only_in_melee():
    roles = ("melee", "shooting", "shot at")
    assert [crm(role, shield=True) for role in roles] == [1, 0, 1]
    assert [crm(role, weapon="Dagger", two_weapons=True) for role in roles] == [3, 1, 0]


def test_q6_a_sling_reaches_50_ft_and_an_attack_out_of_reach_costs_nothing():
    game = duel(quad("Ada", weapon="Sling"), quad("Orc"))
    game.refuses(Attack(target="Orc", distance=51), ANN, "51 ft away")
    assert game.up == ["Ada"]
    game.do(Attack(target="Orc", distance=50), ANN, dice=[6, 1])
    assert game["Orc"].life == 14


def test_q7_the_party_starts_at_0_and_every_other_side_at_the_distance():
    game = Game("quad", distance=45).add(quad("Ada"), ANN).add(quad("Orc")).add(quad("Bear"), side="beasts")
    assert [fighter.position for fighter in game.fight.fighters] == [0, 45, 45]


@pytest.mark.parametrize(("mounted", "setting", "feet"), [(False, 30, 30), (True, 30, 60), (False, 10, 10)])
def test_q7_a_move_is_an_action_of_30_ft_or_double_on_horseback(mounted, setting, feet):
    game = duel(quad("Ada", mounted=mounted), quad("Orc"), distance=100).set(move=setting)
    game.refuses(Move(toward="Orc", feet=feet + 1), ANN, f"at most {feet} ft")
    game.do(Move(toward="Orc"), ANN)
    assert (game["Ada"].position, game.up) == (feet, ["Orc"])


@pytest.mark.parametrize(("distance", "position", "up"), [(12, 12, "Ada"), (35, 30, "Ada"), (36, 30, "Orc")])
def test_q7_a_move_stops_at_its_goal_and_leaves_an_attack_if_it_ends_in_melee(distance, position, up):
    game = duel(quad("Ada"), quad("Orc"), distance=distance)
    game.do(Move(toward="Orc"), ANN)
    assert (game["Ada"].position, game.up) == (position, [up])


def test_q7_what_a_move_leaves_is_only_an_attack():
    game = duel(quad("Ada"), quad("Orc"), distance=10)
    game.do(Move(toward="Orc"), ANN)
    game.refuses(Move(away_from="Orc"), ANN, "to attack")
    game.refuses(Cast(spell="Light"), ANN, "to attack")
    game.do(Attack(target="Orc"), ANN, dice=[2, 1])
    assert game.up == ["Orc"]


def test_q7_from_a_shared_spot_away_is_toward_your_own_end():
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Move(away_from="Orc", feet=10), ANN)
    assert game["Ada"].position == -10
    game.do(Set(target="Ada", position=0))
    game.do(Move(away_from="Ada"))
    assert game["Orc"].position == 30


def test_q8_a_thrown_weapon_serves_in_melee_and_stays_in_hand():
    game = duel(quad("Ada", weapon="Spear"), quad("Orc"), distance=5)
    game.do(Attack(target="Orc"), ANN, dice=[3, 3])
    assert (values(game), game["Ada"].weapon_name) == ([5, 3], "Spear")


def test_q8_a_thrown_weapon_lies_at_the_target_until_it_is_retrieved_there():
    game = duel(armed(quad("Ada", weapon="Spear"), "Club"), quad("Orc"), distance=20)
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    assert game["Ada"].weapon_name == "Club"
    game.do(Move(away_from="Ada"))
    game.refuses(Wield(weapon="Spear"), ANN, "retrieve")
    game.do(Set(target="Ada", position=14))
    game.refuses(Retrieve(), ANN, "lies 6 ft away")
    game.do(Set(target="Ada", position=15))
    game.do(Retrieve(), ANN)
    assert (game["Ada"].weapon_name, game.up) == ("Spear", ["Orc"])


def test_q8_with_no_next_weapon_the_thrower_is_unarmed():
    game = duel(quad("Ada", weapon="Spear"), quad("Orc"), distance=10)
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    game.do(Attack(target="Ada", distance=0), dice=[3, 3])
    assert values(game) == [3, 3]


def test_q8_a_ranged_weapon_in_melee_is_improvised():
    assert (crm(weapon="Cross Bow"), crm(weapon="Cross Bow", weapon_value=5)) == (1, 1)


@pytest.mark.parametrize(
    ("options", "warned"),
    [
        ({"weapon": "Halberd"}, False),
        ({"weapon": "Halberd", "shield": True}, True),
        ({"weapon": "Mace", "shield": True}, False),
        ({"weapon": "Mace", "shield": True, "two_weapons": True}, True),
        ({"weapon": "Lance", "shield": True}, True),
        ({"weapon": "Lance", "shield": True, "mounted": True}, False),
    ],
)
def test_q9_too_much_for_two_hands_earns_a_warning(options, warned):
    assert bool(quad("Ada", **options).warnings()) == warned


def test_q9_only_a_sheet_with_a_horse_can_mount_and_it_takes_the_action():
    game = duel(quad("Ada", mounted=True), quad("Orc"))
    game.do(Ride(mount=False), ANN)
    game.refuses(Ride(mount=True), saying="no horse")
    game.do(Attack(target="Ada"), dice=[3, 3])
    assert values(game) == [3, 3]
    game.do(Ride(mount=True), ANN)
    game.do(Attack(target="Ada"), dice=[3, 3])
    assert values(game) == [3, 5]


@pytest.mark.parametrize(("die", "life"), [(1, 0), (4, 0), (5, -1)])
def test_q10_the_fallen_have_only_their_armour_and_hurt_nobody(die, life):
    game = duel(quad("Ada"), quad("Orc", armour="Plate", shield=True, weapon="Mace", strength="good"))
    game.do(Set(target="Orc", life=0))
    game.do(Attack(target="Orc"), ANN, dice=[die])
    assert (values(game), game["Ada"].life, game["Orc"].life) == ([die, 4], 20, life)


def test_q11_surprise_only_lets_a_side_act_first():
    game = Game("quad").add(quad("Ada"), ANN).add(quad("Orc")).begin(surprise="foes")
    assert (game.fight.round, game.up) == (0, ["Orc"])
    game.do(Attack(target="Ada"), dice=[1, 4])
    assert (game["Orc"].life, game.fight.round, game.up) == (17, 1, ["Ada"])


@pytest.mark.parametrize("foe", FOES, ids=lambda foe: foe.name)
def test_q12_our_foes_are_built_from_the_lists_and_labelled_as_ours(foe):
    """A beast's teeth and hide are a printed class, with no value of their own."""
    assert all(weapon.name in gear.ARMS and weapon.value is None for weapon in foe.weapons)
    assert foe.armour in gear.ARMOUR
    assert search(foe.name, "quad")[0].topic.source == "ours"


@pytest.mark.parametrize(("damage_type", "life"), [(None, 14), ("C", 18)])
def test_q13_a_damage_type_takes_off_the_armour_value(damage_type, life):
    game = duel(quad("Ada"), quad("Orc", armour="Plate", shield=True))
    game.do(Damage(target="Orc", amount="6", damage_type=damage_type))
    assert game["Orc"].life == life


def test_an_effects_modifier_adds_to_crm_in_attack_and_defense():
    game = duel(quad("Ada"), quad("Orc"))
    game.do(Afflict(target="Ada", name="Blessed", modifier=2))
    game.do(Afflict(target="Orc", name="Dazed", modifier=-1))
    game.do(Attack(target="Orc", modifier=3), ANN, dice=[1, 4])
    assert values(game) == [6, 3]


@pytest.mark.parametrize(
    ("weapon", "distance", "offered"),
    [
        ("Mace", 5, ["Attack Orc", "Pass"]),
        ("Mace", 6, ["Move toward Orc", "Pass"]),
        ("Spear", 20, ["Throw Spear at Orc", "Move toward Orc", "Pass"]),
        ("Spear", 21, ["Move toward Orc", "Pass"]),
        ("Bow", 50, ["Shoot Orc", "Move toward Orc", "Pass"]),
        ("Bow", 51, ["Move toward Orc", "Pass"]),
    ],
)
def test_the_buttons_offer_only_what_is_possible_from_here(weapon, distance, offered):
    assert labels(duel(quad("Ada", weapon=weapon), quad("Orc"), distance=distance)) == [*offered, "Narrate", "More"]


def test_the_buttons_offer_a_better_weapon_and_one_that_lies_near():
    game = Game("quad", distance=10).add(armed(quad("Ada", weapon="Club"), "Spear"), ANN).add(quad("Orc"), BEA, "foes")
    assert "Wield Spear" in labels(game.begin())
    game.do(Attack(target="Orc", weapon="Spear"), ANN, dice=[1, 6])
    game.do(Set(target="Ada", position=10))
    game.do(Pass(), BEA)
    assert labels(game) == ["Attack Orc", "Retrieve Spear", "Pass", "Narrate", "More"]


def test_q7_a_move_may_name_its_whole_length_and_no_more():
    game = Game("quad", distance=90).add(quad("Ada"), ANN).add(quad("Orc")).begin()
    game.refuses(Move(toward="Orc", feet=31), ANN, "at most 30 ft")
    game.do(Move(toward="Orc", feet=30), ANN)
    assert game["Ada"].position == 30
