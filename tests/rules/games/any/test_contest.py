"""What is known of an attack before its dice, and what the autopilot makes of that."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Afflict, Damage
from rules.actions.reacting import Ready
from rules.actions.table import Configure
from rules.core.system import Blow
from rules.games.any.contest import edges_of, weapon_of
from rules.games.any.system import promise
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, Waived
from tests.support.game import ANN, GM, any_game, duel

ANY = SYSTEMS["any"]


def fight(defense=None, armour=0, **weapon):
    return duel(any_game("Zed", **weapon), any_game("Ogre", defense=defense, armour=armour))


def configured(game, **options):
    game.do(Configure(changes={}, options=options))
    return game


@pytest.mark.parametrize(
    ("blow", "weapon"),
    [
        (Blow(), ("Axe", "d20", "d8")),
        (Blow(given={"damage": "d4"}), ("Axe", "d20", "d4")),
        (Blow(given={"attack": "d6", "damage": "d4"}), ("one-off attack", "d6", "d4")),
        (Blow(given={"damage": "d4"}, improvised="stool"), ("stool", None, "d4")),
    ],
)
def test_typed_dice_stand_in_for_the_weapons_own(blow, weapon):
    used = weapon_of(fight(weapon="Axe", attack="d20", damage="d8")["Zed"], blow)
    assert (used.name, used.attack, used.damage) == weapon


@pytest.mark.parametrize(("bearer", "edges"), [("Zed", [("Luck", 1)]), ("Ogre", [("Luck", -1)])])
def test_an_edge_counts_only_on_its_own_side_of_the_attack(bearer, edges):
    game = fight(attack="d20")
    game.do(Afflict(target=bearer, name="Luck", does="advantage on attacks, attackers have disadvantage"))
    assert edges_of(game["Zed"], game["Ogre"], Blow()) == edges


def test_a_targets_resistance_goes_by_the_word_on_the_damage_dice():
    game = fight(damage="8 fire")
    game.do(Afflict(target="Ogre", name="Ward", does="resists fire"))
    game.do(Attack(target="Ogre"), ANN)
    assert game["Ogre"].life == 26


@pytest.mark.parametrize(
    ("attack", "dice", "outcome", "notes"),
    [("d20", [20, 1, 1], "hit", ("critical hit",)), ("d20", [19], "miss", ()), ("d20<=10", [20], "miss", ())],
)
def test_a_critical_is_a_20_that_is_not_rolled_under_a_mark(attack, dice, outcome, notes):
    game = configured(fight("30", attack=attack, damage="d6"), critical="on")
    game.do(Attack(target="Ogre"), ANN, dice)
    assert (game.event(Attacked).outcome, game.event(Attacked).notes) == (outcome, notes)


def test_a_critical_says_why_it_is_not_dodged():
    game = configured(fight("d6>=1", attack="d20", damage="1"), critical="on")
    game.do(Attack(target="Ogre"), ANN, [20])
    assert game.event(Attacked).working[1] == Waived(label="Defense", cause="a critical hit")


def test_a_hit_with_no_damage_dice_shows_no_damage():
    game = fight("10", attack="d20")
    game.do(Attack(target="Ogre"), ANN, [10])
    assert [work.label for work in game.event(Attacked).working] == ["Attack"]


def test_a_bonus_to_a_roll_that_must_be_high_is_added_to_the_roll():
    game = fight(attack="d20>=15", damage="1")
    game.do(Attack(target="Ogre", modifier=3), ANN, [12])
    assert game.event(Attacked).outcome == "hit"


@pytest.mark.parametrize(("user", "pinged"), [(ANN, True), (GM, False)])
def test_a_players_open_blow_calls_the_gm(user, pinged):
    game = fight(attack="d20", damage="1", attacks=2)
    assert (GM in game.do(Attack(by="Zed", target="Ogre"), user).pings) == pinged


@pytest.mark.parametrize(("dead_at", "status"), [("0", "dead"), ("-1", "down"), ("none", "down")])
def test_a_fighter_dies_at_exactly_the_tables_figure(dead_at, status):
    game = configured(fight(), dead_at=dead_at)
    game.do(Damage(target="Ogre", amount="30"))
    assert game["Ogre"].status == status


def test_the_dead_stay_dead_when_the_figure_is_lowered():
    ogre = fight()["Ogre"].but(status="dead")
    assert ANY.settle_life(ogre, -1, configured(fight(), dead_at="-10").table.settings) == (-1, "dead")


def test_initiative_dice_leave_room_for_the_largest_bonus():
    configured(fight(), initiative_dice="d900").refuses(
        Configure(changes={}, options={"initiative_dice": "d901"}), saying="more than 900"
    )


@pytest.mark.parametrize(
    ("weapon", "defense", "notes"),
    [
        ({}, "10", ["no dice in hand: /attack takes attack and damage"]),
        ({"attack": "d20"}, None, ["Ogre has no defense, so the GM rules on that attack"]),
        ({"attack": "d20"}, "10", []),
        ({"damage": "1"}, None, []),
    ],
)
def test_the_card_warns_of_an_attack_that_cannot_be_settled_by_dice(weapon, defense, notes):
    game = fight(defense, **weapon)
    assert ANY.situation(game.fight, game["Zed"], game["Ogre"]) == notes


def test_an_attack_can_be_readied_only_with_dice_in_hand():
    fight().refuses(Ready(when="attacks"), ANN, "no dice in hand")
    fight(damage="1").do(Ready(when="attacks"), ANN)


@pytest.mark.parametrize(
    ("attack", "defense", "expected"), [(None, None, 5), ("d6", "7", 0), (None, "d6>=1", 0), (None, "d6>=7", 5)]
)
def test_the_promise_is_the_damage_past_armour_of_the_attacks_that_land(attack, defense, expected):
    game = fight(defense, armour=2, attack=attack, damage="2d6")
    assert promise(game["Zed"], game["Ogre"]) == pytest.approx(expected, abs=0.5)


@pytest.mark.parametrize(("life", "drop", "hurt_back"), [(1, 1, 1), (0, 0, 0)])
def test_one_who_is_down_is_neither_dropped_nor_hits_back(life, drop, hurt_back):
    game = duel(any_game("Zed", damage="1"), any_game("Ogre", damage="1"))
    game.do(Damage(target="Ogre", amount=str(30 - life)))
    [way] = ANY.odds_under(game.table.settings, game.fight, game["Zed"], game["Ogre"], False)
    assert (way.drop, way.hurt_back) == (drop, hurt_back)


def test_the_odds_of_one_with_no_dice_are_only_of_being_hurt():
    game = duel(any_game("Zed", defense="3"), any_game("Ogre", attack="d4", damage="1"))
    [way] = ANY.odds_under(game.table.settings, game.fight, game["Zed"], game["Ogre"], False)
    assert (way.hit, way.hurt_back) == (None, 0.5)
