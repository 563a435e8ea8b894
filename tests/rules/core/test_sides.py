"""With `order:sides`, each side is one block."""

from rules.actions.deeds import Hold, Pass
from rules.actions.gm import Damage
from rules.actions.history import Rewind
from tests.support.game import ANN, BEA, CY, Game, statblock


def alternating():
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Orc"))
    return game.add(statblock("Borin"), BEA).add(statblock("Wolf"))


def test_a_side_is_placed_by_its_best_initiative_even_once_that_fighter_has_fallen():
    game = alternating().set(order="sides").begin()
    assert game.up == ["Aria", "Borin"]
    game.do(Damage(target="Aria", amount="99"))
    assert game.passes(4) == ["Borin", "Orc", "Wolf", "Borin"]


def test_the_setting_can_change_in_mid_round_and_outlasts_an_undo():
    game = alternating().begin()
    game.passes()
    game.set(order="sides")
    assert game.passes(3) == ["Orc", "Borin", "Wolf"] and game.up == ["Aria", "Borin"]
    game.set(order="strict").do(Rewind())
    assert game.order == ["Aria", "Orc", "Borin", "Wolf"]


def test_holding_waits_for_a_whole_side_and_a_newcomer_joins_their_own():
    game = alternating().set(order="sides").begin()
    game.do(Hold(after="Orc"), ANN)
    game.add(statblock("Cade"), CY, initiative=1)
    assert game.up == ["Borin", "Cade"]
    game.do(Pass(), CY)
    assert game.passes(4) == ["Borin", "Orc", "Wolf", "Aria"]
    assert game.up == ["Aria", "Borin", "Cade"]


def test_one_who_holds_until_after_a_holder_follows_them():
    game = alternating().add(statblock("Rat"), side="vermin").set(order="sides").begin()
    game.do(Hold(after="Orc"), ANN)
    game.do(Hold(after="Aria"), BEA)
    assert game.order == ["Orc", "Wolf", "Aria", "Borin", "Rat"]


def test_going_back_to_strict_order_leaves_only_the_first_of_a_block_up():
    assert alternating().set(order="sides").begin().set(order="strict").up == ["Aria"]
