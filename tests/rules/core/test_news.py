"""What has befallen a fighter since they last acted, and their tallies."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Wield
from rules.actions.gm import Afflict, Damage, Heal
from rules.actions.orders import GiveOrder
from rules.model.table import Order
from tests.support.fifth import taught
from tests.support.game import ANN, Game, armed, duel, skirmish, statblock


def test_wounds_and_healing_add_up_and_what_changes_nothing_is_no_news():
    game = skirmish().begin()
    game.do(Damage(target="Borin", amount="0"))
    game.do(Heal(target="Borin", amount="5"))
    assert game["Borin"].news is None
    for amount in ("5", "4"):
        game.do(Damage(target="Borin", amount=amount))
    for amount in ("2", "1"):
        game.do(Heal(target="Borin", amount=amount))
    assert (game["Borin"].news.lost, game["Borin"].news.healed) == (9, 3)


def test_damage_dealt_adds_up():
    game = skirmish().begin()
    game.do(Cast(spell="Zap", damage="4", target="foes"), ANN)
    assert (game["Aria"].dealt, game["Orc"].taken) == (8, 4)


def test_a_hidden_effect_is_no_news():
    game = skirmish().begin()
    game.do(Afflict(target="Borin", name="Cursed", hidden=True))
    game.do(Afflict(target="Borin", name="Soaked"))
    assert game["Borin"].news.effects == ("Soaked",)


def test_news_outlasts_a_free_deed_and_goes_with_the_first_attack():
    game = duel(armed(statblock("Aria", attacks=2), "Dagger"), statblock("Orc"))
    game.do(Damage(target="Aria", amount="3"))
    game.do(Wield(weapon="Dagger"), ANN)
    assert game["Aria"].news.lost == 3
    game.do(Attack(target="Orc"), ANN, [90])
    assert (game.up, game["Aria"].news) == (["Aria"], None)


@pytest.mark.parametrize(
    "turn", [Cast(spell="Bless", target="Aria"), GiveOrder(order=Order(action="cast", spell="Bless"), target="Aria")]
)
def test_after_a_declared_round_it_has_what_others_did_but_not_ones_own_spell(turn):
    aria = taught(statblock("Aria"), "Bless", modifier=10)
    game = Game("quint", pace="declared").add(statblock("Orc")).add(aria, ANN).begin()
    game.do(turn, ANN)
    game.do(Cast(spell="Zap", damage="3", effect="Singed", target="Aria"))
    assert [effect.name for effect in game["Aria"].effects] == ["Singed", "Bless"]
    assert (game["Aria"].news.lost, game["Aria"].news.effects) == (3, ("Singed",))
