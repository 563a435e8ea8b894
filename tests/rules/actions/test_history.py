import pytest

from rules.actions.deeds import Attack, Leave, Pass
from rules.actions.gm import Damage, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import End, Open
from rules.actions.moving import Walk
from rules.actions.orders import GiveOrder
from rules.actions.table import Pause
from rules.model.events import LifeChanged, Rewound
from rules.model.plan import Plan
from rules.model.table import Order
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, GM, Game, duel, quad, skirmish, statblock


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


def test_a_new_fight_has_nothing_to_undo_and_no_gm_to_ask_about_it():
    game = Game("quint", opening=Open(system="quint", plan=Plan(name="", fight=skirmish().fight)))
    game.refuses(Rewind(), saying="as it was opened")
    game.refuses(Rewind(), ANN, "Only this fight's GM can do that")


def test_an_undo_leaves_a_gms_pause():
    game = skirmish().begin()
    game.do(Pause())
    game.do(Rewind())
    assert game.table.paused == "gm"


def test_an_undo_tells_of_a_foes_life_only_as_far_as_it_could_be_seen():
    game = skirmish().add(statblock("Shade"), hidden=True)
    game.do(Set(target="foes", life=25))
    game.do(Damage(target="foes, Aria", amount="1"))
    game.do(Rewind())
    assert [(event.who.name, event.secret) for event in game.events(LifeChanged)] == [("Aria", False), ("Shade", True)]


def test_a_redo_keeps_an_order_that_was_given_after_the_undo():
    game = skirmish().begin()
    game.do(GiveOrder(order=Order(action="pass")), BEA)
    game.do(Pass(), ANN)
    game.do(Rewind())
    game.do(GiveOrder(order=Order(action="defend")), BEA)
    game.do(Rewind(redo=True))
    assert game.table.queued[game["Borin"].id].action == "defend"


@pytest.mark.parametrize(
    ("begun", "action", "named"),
    [
        (True, Leave(by="Orc"), ("leaving", "Orc")),
        (True, Leave(by="foes"), ("leaving", None)),
        (False, Leave(by="Orc"), ("leaving", "Orc")),
        (True, Pass(), ("pass", "Aria")),
    ],
)
def test_an_undone_step_is_named_with_its_one_doer(begun, action, named):
    game = skirmish().begin() if begun else skirmish()
    game.do(action)
    game.do(Rewind())
    assert (game.event(Rewound).verb, game.event(Rewound).doer) == named


def test_a_pass_after_a_move_is_only_the_end_of_the_turn():
    game = Fight(hero(), "Ogre", squares="A1 J1")
    game.do(Walk(to="B1"), ANN)
    game.do(Pass(), ANN)
    game.do(Rewind())
    assert game.event(Rewound).verb == "end of turn"


def test_undoing_a_disappearance_does_not_tell_of_life_that_changed_out_of_sight():
    game = skirmish().begin()
    game.do(Set(target="Orc", hidden=True, life=5))
    game.do(Rewind())
    assert not game.events(LifeChanged)


def test_an_undo_forgives_only_a_deadline_that_was_missed_in_that_step():
    game = skirmish().set(deadline=60).begin()
    game.expire()
    game.do(Damage(target="Orc", amount="1"))
    game.do(Rewind())
    assert game.table.seat(ANN).missed == 1
