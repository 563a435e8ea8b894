import pytest

from rules import engine
from rules.actions.deeds import Attack
from rules.actions.table import Configure
from rules.core.play import Actor
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from rules.model.events import Attacked
from tests.support.dice import every_way
from tests.support.game import ANN, any_game, duel, seeded


def odds(game):
    [way] = SYSTEMS["any"].odds_under(game.table.settings, game.fight, game["Zed"], game["Ogre"], False)
    return way


@pytest.mark.parametrize(
    ("attack", "damage", "defense", "critical"),
    [
        ("d20+4", "d4+2", "15", "off"),
        ("d20+4", "d3+margin", "d2+22", "on"),
        ("d20>=15", "d3", "d3<=1", "on"),
        ("d20<=9", "margin/2", "d4>3", "on"),
        ("3d4>=3", "margin*2+d2", None, "off"),
        ("2d4t3 adv vs 2", "5+margin", "3", "off"),
        (None, "2d4", "d2=1", "off"),
    ],
)
def test_the_odds_are_those_of_every_way_that_the_real_attack_can_go(attack, damage, defense, critical):
    game = duel(any_game("Zed", attack=attack, damage=damage), any_game("Ogre", life=4, armour=1, defense=defense))
    game.do(Configure(changes={}, options={"critical": critical}))

    def attacked(dice):
        events = engine.apply(game.encounter, Attack(target="Ogre"), Actor(ANN), dice, 0).entry.events
        return next((event.outcome == "hit", event.damage) for event in events if isinstance(event, Attacked))

    ways, way = every_way(attacked).items(), odds(game)
    assert way.hit == pytest.approx(sum(chance for (hit, _), chance in ways if hit))
    assert way.damage == pytest.approx(sum(dealt * chance for (_, dealt), chance in ways))
    assert way.drop == pytest.approx(sum(chance for (_, dealt), chance in ways if dealt >= 4))


def test_a_whole_turn_and_the_answer_to_it():
    zed = any_game("Zed", attack="d4", damage="2", attacks=3, defense="4")
    way = odds(duel(zed, any_game("Ogre", life=4, defense="3", attack="d4", damage="1")))
    assert (way.drop, way.drop_in_turn, way.hurt_back) == pytest.approx((0, 0.5, 0.25))


def test_the_forecast_agrees_with_a_duel_that_can_be_worked_out():
    """Each drops the other half the time, so whoever goes first wins two times in three."""
    zed, ogre = (any_game(name, life=1, attack="d2", damage="1", defense="2") for name in ("Zed", "Ogre"))
    result = forecast(duel(zed, ogre).encounter, seeded(), lambda: False, most=600)
    assert result.chance == pytest.approx(2 / 3, abs=0.06)


def test_a_turns_odds_count_the_attacks_that_are_left():
    """Each lands half the time, and it takes two that land."""
    game = duel(any_game("Zed", attack="d4", damage="2", attacks=3), any_game("Ogre", life=4, defense="3"))
    for attacks, drop in ((2, 1 / 4), (1, 0)):
        game.do(Attack(target="Ogre"), ANN, dice=[1])
        assert (odds(game).attacks, odds(game).drop_in_turn) == (attacks, pytest.approx(drop))
