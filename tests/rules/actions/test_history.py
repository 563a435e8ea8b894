from rules.actions.deeds import Attack
from rules.actions.gm import Damage
from rules.actions.history import Rewind
from rules.actions.lifecycle import End
from tests.support.game import ANN, GM, duel, quad, skirmish


def test_undo_takes_back_a_throw_a_death_and_the_turn_and_redo_keeps_the_dice():
    game = duel(quad("Ada", weapon="Spear", weapon_value=9), quad("Orc", life=2), distance=10)
    before = game.fight
    game.do(Attack(target="Orc"), ANN, dice=[6, 1])
    after = game.fight
    assert (game["Orc"].status, game["Ada"].weapon) == ("dead", None)
    entry = game.do(Rewind(), dice=[])
    assert (game.fight, entry.public, entry.pings) == (before, True, (ANN,))
    game.do(Rewind(redo=True), dice=[])
    assert game.fight == after


def test_undo_reopens_an_ended_fight():
    game = skirmish().begin()
    game.do(End())
    game.do(Rewind())
    assert game.up == ["Aria"]


def test_undo_reaches_back_50_steps():
    game = duel(quad("Ada"), quad("Orc", life=100))
    for _ in range(55):
        game.do(Damage(target="Orc", amount="1"))
    for _ in range(50):
        game.do(Rewind())
    game.refuses(Rewind(), GM, "nothing more to undo")
    assert game["Orc"].life == 95


def test_a_new_action_clears_redo_and_a_setting_is_no_step():
    game = skirmish().begin()
    game.do(Damage(target="Orc", amount="1"))
    game.set(trust="full")
    game.do(Rewind())
    assert (game["Orc"].life, game.table.settings.trust) == (30, "full")
    game.passes()
    game.refuses(Rewind(redo=True), GM, "nothing to redo")


def test_changing_the_order_is_no_step_although_it_calls_others_up():
    game = skirmish().begin()
    game.do(Damage(target="Orc", amount="1"))
    assert game.set(order="blocks").up == ["Aria", "Borin"]
    game.do(Rewind())
    assert (game["Orc"].life, game.up) == (30, ["Aria", "Borin"])
