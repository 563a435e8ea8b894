"""What a player may take back, and asking the GM for the rest."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Damage, Set
from rules.actions.history import AskToUndo, NeedsTheGm, Rewind
from rules.actions.orders import ClearOrders, GiveOrder
from rules.games.quint.system import Quint
from rules.games.registry import SYSTEMS
from rules.model.events import Rewound, UndoAsked
from rules.model.spell import Spell
from rules.model.table import Button, Order
from tests.support.game import ANN, BEA, GM, STRANGER, Game, skirmish, statblock


def needs_the_gm(game, user=ANN):
    with pytest.raises(NeedsTheGm):
        game.do(Rewind(), user)


def button(game):
    return Button(game.encounter.id, game.encounter.version)


def ask(game, user=ANN):
    """The GM's Allow."""
    assert game.do(AskToUndo(button=button(game)), user).pings == (GM,)
    return Rewind(button=button(game), allowing=game.event(UndoAsked).change)


def darts(damage):
    mage = statblock("Aria").but(spells=(Spell(name="Dart", damage=str(damage)),))
    return Game("quint").add(mage, ANN).add(statblock("Borin"), BEA).add(statblock("Orc")).begin()


def test_only_whoever_took_a_step_with_no_dice_takes_it_back():
    game = skirmish().begin()
    before = game.fight
    game.do(Pass(), ANN)
    needs_the_gm(game, BEA)
    assert "revealed" not in game.refuses(Rewind(), STRANGER, "Only this fight's GM")
    game.do(Rewind(), ANN)
    assert game.fight == before and game.event(Rewound).by_player
    needs_the_gm(game)  # the start of the fight
    game.refuses(Rewind(redo=True), ANN, "Only this fight's GM")


def test_a_step_that_the_gm_took_for_them_is_not_their_own():
    game = skirmish().begin()
    game.do(Pass(by="Aria"))
    needs_the_gm(game)


@pytest.mark.parametrize("rolled", [None, "99"])
def test_a_roll_stands_whoever_made_it(rolled):
    game = skirmish().begin().set(trust="full")
    game.do(Attack(target="Orc", rolled=rolled), ANN)
    needs_the_gm(game)


def test_a_step_that_showed_anothers_order_stands():
    game = skirmish().begin()
    game.do(GiveOrder(order=Order(action="pass")), BEA)
    game.do(Pass(), ANN, dice=[])
    needs_the_gm(game)


def test_a_step_that_showed_a_hidden_fighter_stands():
    game = darts(1)
    game.do(Set(target="Aria", hidden=True))
    game.do(Cast(spell="Dart", target="Orc"), ANN, dice=[])
    needs_the_gm(game)


def test_a_foes_life_cannot_be_sounded_and_the_spell_kept():
    game = darts(1)
    game.do(Cast(spell="Dart", target="Orc"), ANN, dice=[])
    game.do(Rewind(), ANN)
    assert game["Orc"].life == 30
    game = darts(15)
    game.do(Cast(spell="Dart", target="Orc"), ANN, dice=[])
    needs_the_gm(game)


def test_allow_undoes_that_step_once_and_only_for_a_gm():
    game = skirmish().begin()
    before = game.fight
    game.do(Attack(target="Orc"), ANN)
    allow = ask(game)
    game.refuses(AskToUndo(button=button(game)), BEA, "already been asked")
    game.refuses(AskToUndo(button=button(game)), STRANGER, "Only")
    game.refuses(allow, ANN, "Only this fight's GM")
    game.do(allow)
    assert game.fight == before
    game.refuses(allow, saying="moved on")


def test_neither_button_outlasts_another_step():
    game = skirmish().begin()
    game.do(Attack(target="Orc"), ANN)
    asking, allow = AskToUndo(button=button(game)), ask(game)
    game.do(Damage(target="Wolf", amount="1"))
    game.refuses(asking, ANN, "moved on")
    game.refuses(allow, saying="moved on")


class Asking(Quint):
    def attack(self, play, attacker, target, blow):
        play.ask(target, f"A jab for {play.dice.roll(6)}", ["Dodge", "Take it"])


def test_an_action_that_waits_on_a_question_has_rolled_and_is_what_allow_takes_back(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "quint", Asking())
    game = skirmish().begin()
    game.do(Pass(), ANN)
    for_the_pass, passed = ask(game, BEA), game.fight
    game.do(Attack(target="Aria"), BEA)
    needs_the_gm(game, ANN)
    needs_the_gm(game, BEA)
    game.refuses(for_the_pass, saying="moved on")
    game.do(ask(game, BEA))
    assert game.table.question is None and game.fight == passed


class AskingFirst(Quint):
    def attack(self, play, attacker, target, blow):
        play.ask(target, "A jab is coming", ["Dodge", "Take it"])


def test_a_step_that_led_anothers_order_to_a_question_stands_though_no_die_was_rolled(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "quint", AskingFirst())
    game = skirmish().begin()
    game.do(GiveOrder(order=Order(action="attack"), target="Aria"), BEA)
    game.do(Pass(), ANN, dice=[])
    assert game.table.question
    needs_the_gm(game)


def test_allow_never_drops_what_has_been_declared_since():
    game = skirmish().set(order="declared", autopilot=True).begin()
    game.do(Pass(), ANN)
    game.do(Pass(), BEA)
    allow = ask(game, BEA)
    game.do(Pass(say="I wait."), ANN)
    game.refuses(allow, GM, "drop what has been declared since")
    game.do(ClearOrders(), ANN)
    game.do(allow)
    assert game.fight.round == 1


def test_a_gm_is_told_which_secret_step_they_would_allow():
    game = skirmish().add(statblock("Lurker"), hidden=True).begin()
    game.do(Pass(), ANN)
    game.do(Damage(target="Lurker", amount="5"))
    allow = ask(game)
    game.refuses(allow, GM, r"secret one.*the damage \(Lurker\)")
    game.do(allow.but(deliberate=True))
    assert game["Lurker"].life == 30
