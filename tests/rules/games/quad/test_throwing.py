"""Throwing a weapon and getting it back, and what the cards say of distance."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, PlayNpcs
from rules.core.view import view
from rules.embeds.turn_controls import controls
from rules.games.quad.movement import Move
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Button
from tests.support.game import ANN, Game, armed, duel, quad
from tests.support.maps import on_map
from tests.support.readings import card_text, labels, values


def tap(game, label, dice=None):
    [control] = [c for row in controls(game.encounter, view(game.encounter)) for c in row if c.label == label]
    game.do(SYSTEMS["quad"].answer(control.verb, control.argument, Button(1, game.encounter.version)), ANN, dice)


def test_a_thrown_spear_can_be_fetched_after_the_foe_has_closed_in():
    game = duel(quad("Wren", weapon="Spear"), quad("Orc"), distance=20)
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    assert "Wren is now empty-handed" in card_text(game)
    game.do(Move(toward="Wren"))
    game.do(Pass())
    assert "Nothing in hand · Spear lies 20 ft off" in card_text(game)
    tap(game, "Fetch Spear")
    game.do(Pass())
    tap(game, "Retrieve Spear")
    assert (game["Wren"].position, game["Wren"].weapon_name) == (20, "Spear")


def test_the_card_says_why_a_weapon_cannot_reach_and_offers_one_that_can():
    game = duel(armed(quad("Wren", weapon="Mace"), "Knife"), quad("Orc"), distance=15)
    assert "Orc is 15 ft away, and the Mace reaches 5 ft" in card_text(game)
    tap(game, "Throw Knife at Orc", dice=[1, 6])
    assert "Wren now holds the Mace" in card_text(game)


def test_an_archer_in_melee_is_offered_a_better_weapon_even_against_the_odds():
    game = duel(armed(quad("Wren", weapon="Bow"), "Mace"), quad("Orc", weapon="Mace", weapon_value=20))
    assert "Wield Mace" in labels(game)


def test_a_digest_says_that_a_weapon_was_thrown():
    game = Game("quad", distance=15).add(armed(quad("Orc", weapon="Mace"), "Knife")).add(quad("Wren"), ANN).begin()
    game.do(PlayNpcs(), dice=[1, 6])
    assert "Orc throws the Knife at Wren and misses" in card_text(game)


def test_something_picked_up_is_worth_one_and_leaves_the_weapon_in_hand():
    game = duel(quad("Wren", weapon="Halberd"), quad("Orc"), distance=20)
    game.do(Attack(target="Orc", improvised="stone"), ANN, dice=[3, 1])
    assert (values(game), game.event(ev.Attacked).manner, game["Wren"].weapon_name) == ([4, 1], "thrown", "Halberd")


@pytest.mark.parametrize(
    ("feet", "way", "hit"), [(60, "Bow at 50 ft, after closing in", 26), (0, "Bow in melee, as an improvised club", 21)]
)
def test_a_bows_odds_say_how_it_would_be_used(feet, way, hit):
    game = duel(quad("Wren", weapon="Bow"), quad("Orc"), distance=feet)
    [odds] = SYSTEMS["quad"].odds(game.fight, game["Wren"], game["Orc"], True)
    assert (odds.way, odds.hit) == (way, pytest.approx(hit / 36))


@pytest.mark.parametrize(("feet", "manner", "told"), [(5, "melee", None), (6, "thrown", 6)])
def test_something_picked_up_is_thrown_only_beyond_melee(feet, manner, told):
    game = duel(quad("Wren"), quad("Orc"), distance=feet)
    game.do(Attack(target="Orc", improvised="stone"), ANN, dice=[3, 1])
    assert (game.event(ev.Attacked).manner, game.event(ev.Attacked).feet) == (manner, told)


def test_something_picked_up_goes_no_further_than_any_throw():
    duel(quad("Wren"), quad("Orc"), distance=21).refuses(Attack(target="Orc", improvised="stone"), ANN, "reaches 20 ft")


def test_after_a_throw_the_next_weapon_on_the_sheet_is_drawn():
    game = duel(armed(armed(quad("Wren", weapon="Club"), "Knife"), "Mace"), quad("Orc"), distance=10)
    game.do(Attack(target="Orc", weapon="Knife"), ANN, dice=[1, 6])
    assert game["Wren"].weapon_name == "Mace"


def test_a_shot_at_the_very_limit_of_its_range_assumes_nothing():
    game = duel(quad("Wren", weapon="Bow"), quad("Orc", life=7), distance=50)
    [odds] = SYSTEMS["quad"].odds(game.fight, game["Wren"], game["Orc"], True)
    assert (odds.way, odds.assumes, odds.drop) == ("Bow at 50 ft", "", pytest.approx(1 / 36))


def test_the_odds_of_a_shot_through_a_wall_say_so():
    game = on_map(".#.").add(quad("Wren", weapon="Bow"), ANN, square="A1").add(quad("Orc"), square="C1").begin()
    [odds] = SYSTEMS["quad"].odds(game.fight, game["Wren"], game["Orc"], True)
    assert (odds.way, odds.assumes) == ("Bow at 10 ft, given a clear line", "Out of reach now: a wall is in the way")


@pytest.mark.parametrize(("feet", "points"), [(0, 56 + 21), (20, 56)])
def test_the_odds_count_a_melee_bonus_only_in_melee(feet, points):
    game = duel(quad("Wren", weapon="Knife"), quad("Orc"), distance=feet)
    game.do(Afflict(target="Wren", name="Rage", does="+1 melee damage"))
    [odds] = SYSTEMS["quad"].odds(game.fight, game["Wren"], game["Orc"], True)
    assert odds.damage == pytest.approx(points / 36)
