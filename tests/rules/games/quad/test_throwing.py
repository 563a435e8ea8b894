"""Throwing a weapon and getting it back, and what the cards say of distance."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import PlayNpcs
from rules.core.view import view
from rules.embeds.turn_controls import controls
from rules.games.quad.movement import Move
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Button
from tests.support.game import ANN, Game, armed, duel, quad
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
