"""The odds agree with every way that the real rules' dice can fall."""

import pytest

from rules import engine
from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.core.play import Actor
from rules.insight.forecast import forecast
from tests.support.dice import every_way
from tests.support.fifth import FIFTH, Fight, hero, taught
from tests.support.game import GM, seeded

HOME_MADE = {"Flame Lick": {"roll": "dex half", "damage": "1d4+6"}}
DAGGER = {"weapon": "Dagger"}


def agree(game, action, odds, name):
    def outcome(dice):
        after = engine.apply(game.encounter, action, Actor(GM), dice, 0).encounter.fight.get(game[name].id)
        return after.taken, after.life == 0

    ways = every_way(outcome, most=5_000)
    assert odds.damage == pytest.approx(sum(taken * chance for (taken, _), chance in ways.items()))
    assert odds.drop == pytest.approx(sum(chance for (_, dropped), chance in ways.items() if dropped))


@pytest.mark.parametrize(
    ("attacker", "target", "effect"),
    [
        (hero(**DAGGER), "Zombie", None),
        (hero(**DAGGER), "Specter", "Bless"),
        (hero(weapon="Sap", damage="1d2 bludgeoning + 1d2 poison"), "Skeleton", "Poisoned"),
        ("Spider", hero(), None),
    ],
)
def test_an_attacks_odds_are_exact(attacker, target, effect):
    game = Fight(attacker, target)
    first, second = game.order
    game.do(Set(target=second, life=3))
    if effect:
        game.give(first, effect)
    [odds] = FIFTH.odds(game.fight, game[first], game[second], True)
    agree(game, Attack(target=second, by=first, free=True), odds, second)


@pytest.mark.parametrize("spell", ["Vicious Mockery", "Flame Lick", "Magic Missile", "Ray of Frost"])
def test_a_spells_odds_are_exact(spell):
    game = Fight(taught(hero(), spell, **HOME_MADE.get(spell, {})), "Ogre")
    game.do(Set(target="Ogre", life=8))
    odds = FIFTH.spell_odds(game.fight, game["Brenna"], game["Brenna"].sheet.spells[0], game["Ogre"])
    agree(game, Cast(spell=spell, target="Ogre", options={"free": True}), odds, "Ogre")


def test_the_forecast_tells_an_easy_fight_from_a_hopeless_one():
    def chance(*foes):
        game = Fight(*FIFTH.ready_made[:4], *foes, begin=False)
        return forecast(game.encounter, seeded(), lambda: False, most=20).chance

    assert chance("Goblin") > 0.9 and chance("Young Red Dragon") < 0.1
