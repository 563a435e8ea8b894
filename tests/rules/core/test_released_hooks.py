"""A game written for 1.1 overrides, and calls, the hooks by the names that they had then."""

import pickle

from rules.games.base import Game
from rules.games.quad.system import Quad
from rules.model.table import Settings
from tests.support.game import duel, quad


class Older(Quad):
    def effort(self, play, fighter, target, choose_weapon):
        return 7

    def unbound(self, fighter):
        return super().unbound(fighter).but(life=1)

    def odds(self, fight, attacker, target, weapon_chosen):
        return [way._replace(way="Older") for way in super().odds(fight, attacker, target, weapon_chosen)]


def test_the_core_reaches_an_older_override_and_it_reaches_ours():
    game = duel(quad("Ada"), quad("Orc"))
    assert Older().feet_to_close(None, game["Ada"], game["Orc"], False) == 7
    assert Older().free_to_fight(game["Ada"]).life == 1
    asked = game.fight, game["Ada"], game["Orc"], True
    in_a_worker = pickle.loads(pickle.dumps(Older().attack_odds))
    assert in_a_worker(Settings(), *asked) == [Quad().odds(*asked)[0]._replace(way="Older")]


def test_an_older_game_says_how_it_uses_distance_in_the_older_way():
    class OnALine(Game):
        has_positions = True

    class OnMapsOnly(OnALine):
        has_line = False

    fight = duel(quad("Ada"), quad("Orc")).fight
    assert [game().measures(fight) for game in (Game, OnALine, OnMapsOnly)] == [False, True, False]


def test_a_game_that_gives_its_odds_under_both_names_keeps_each():
    class Both(Quad):
        def odds(self, fight, attacker, target, weapon_chosen):
            return "old"

        def attack_odds(self, settings, fight, attacker, target, weapon_chosen):
            return "new"

    assert (Both().odds(*[None] * 4), Both().attack_odds(*[None] * 5)) == ("old", "new")
