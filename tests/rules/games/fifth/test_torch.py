"""A fallen troll is finished with a torch, by a tap and by the autopilot."""

import pytest

from rules.choices.turn import Choices
from rules.games.fifth.actions import Burn
from rules.insight.forecast import forecast
from rules.refusal import Refusal
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero, monster
from tests.support.game import seeded


def lead(game, name="Kit"):
    return Choices(game.encounter, game[name]).ranked()[0].label


def felled(squares=None, **options):
    game = Bout(pc("Fighter 5", **options), monster("Troll").but(life=5), squares=squares)
    game.attack("Troll", 15, 8)
    assert game["Troll"].status == "down"
    return game


def test_burn_leads_the_card_and_takes_the_place_of_an_attack():
    game = felled()
    assert lead(game) == "Burn Troll"
    game.do(Burn())
    assert game["Troll"].status == "dead"
    assert game.fight.decided


def test_with_no_attack_left_it_is_refused():
    game = Bout(pc("Fighter 2"), monster("Troll").but(life=5))
    game.attack("Troll", 15, 8)
    with pytest.raises(Refusal, match="no attack left"):
        game.do(Burn())


def test_on_a_map_they_walk_to_it():
    game = felled("B2 G2", weapon="Longbow")
    game.do(Burn())
    assert (game["Kit"].square, game["Troll"].status) == ("F2", "dead")


@pytest.mark.parametrize("squares", [None, "B2 B4 H3"])
def test_a_party_with_no_fire_wins_a_forecast(squares):
    strong = {"hp": 200, "attack": "+12", "damage": "4d10", "attacks": 2}
    game = Fight(hero("Ada", **strong), hero("Bo", **strong), "Troll", squares=squares)
    found = forecast(game.encounter, seeded(1), lambda: False, most=5)
    assert (found.wins, found.stalemates) == (5, 0)
