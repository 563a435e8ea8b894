"""What a GM is offered: after something has happened, and on their panel."""

import pytest

from rules.actions.checks import CallCheck, RollCheck
from rules.actions.deeds import Act, Leave
from rules.actions.gm import Afflict, Set
from rules.actions.lifecycle import End
from rules.actions.mapping import Draw
from rules.actions.table import Pause
from rules.choices import consequences, corrections
from rules.core.view import view
from rules.games.registry import SYSTEMS
from tests.support.game import ANN, BEA, GM, Game, quad, skirmish, statblock
from tests.support.maps import field, on_map


def after(game, entry):
    return [
        offer.label
        for offer in consequences.after(game.encounter, view(game.encounter, GM), entry.number, entry.events)
    ]


def labels(offers):
    return [offer.label for offer in offers]


def test_those_who_failed_are_offered_once_everyone_has_rolled():
    game = skirmish()
    called = game.do(CallCheck(dice="d20 vs 10", who="Aria, Borin, foes"), dice=[9, 10])
    assert after(game, called) == []
    game.do(RollCheck(number=called.number), ANN, [1])
    game.do(RollCheck(number=called.number), BEA, [20])
    assert after(game, called) == ["Those who failed"]
    assert consequences.who_failed(game.encounter, called.number, called.events) == {game["Aria"].id, game["Orc"].id}


def test_a_late_roll_or_one_with_no_mark_fails_nobody_on_its_own_card():
    game = skirmish()
    assert after(game, game.do(CallCheck(dice="d20", who="foes"))) == []
    number = game.do(CallCheck(dice="d20 vs 10", who="Aria")).number
    assert after(game, game.do(RollCheck(number=number), ANN, [1])) == []


def test_a_deed_in_words_is_ruled_on_and_a_flight_may_be_struck_at_while_it_stands():
    game = skirmish().begin()
    assert after(game, game.do(Act(what="bars the door"), ANN)) == ["Rule on it"]
    fled = game.do(Leave(), BEA)
    assert after(game, fled) == ["Parting blow"]
    before = game.encounter
    for change in (Set(target="Borin", status="up"), End()):
        game.encounter = before
        game.do(change)
        assert after(game, fled) == []


@pytest.mark.parametrize(("walls", "offered"), [(None, ["Parting blow"]), ("B1:B5", [])])
def test_a_parting_shot_needs_a_clear_line(walls, offered):
    game = on_map(field()).add(quad("Aria"), ANN, square="A1").add(quad("Orc", weapon="Bow"), square="E1").begin()
    if walls:
        game.do(Draw(terrain="wall", squares=walls))
    assert after(game, game.do(Leave(), ANN)) == offered


def test_a_parting_blow_reaches_as_far_as_its_weapon():
    game = Game("quad", distance=5).add(quad("Aria"), ANN).add(quad("Orc", weapon="Mace")).begin()
    assert after(game, game.do(Leave(), ANN)) == ["Parting blow"]


def test_a_correction_is_offered_if_it_suits_the_phase_and_any_who_are_picked():
    game = skirmish().add(statblock("Shade"), hidden=True)
    game.do(Afflict(target="Shade", name="Hexed"))

    def offered(*names):
        return set(corrections.for_the_picked(game.encounter, [game[name] for name in names]))

    always = {"damage", "heal", "effect", "check", "remove"}
    assert offered("Orc") == always | {"hide"}
    game.begin()
    assert offered("Orc", "Shade") == always | {"hide", "reveal", "cure", "flee", "surrender"}


def test_an_ended_fight_offers_only_undo_and_a_paused_one_offers_to_resume():
    game = skirmish().begin()
    game.do(CallCheck(dice="d20", reason="Wits"))
    game.do(CallCheck(dice="d20", reason="Luck"))
    assert labels(corrections.rulings(game.encounter)) == ["Roll: Luck", "Roll: Wits"]
    assert "Pause" in labels(corrections.for_the_fight(game.encounter))
    game.do(Pause())
    assert "Resume" in labels(corrections.for_the_fight(game.encounter))
    game.do(End())
    assert (labels(corrections.for_the_fight(game.encounter)), corrections.rulings(game.encounter)) == (["Undo"], [])


def test_each_setting_is_offered_the_values_that_it_does_not_have():
    game = Game("5e").set(trust="full")
    found = corrections.other_settings(game.encounter)
    assert [value for name, value in found if name == "trust"] == ["strict", "table"]
    assert ("autopilot", True) in found and ("autopilot", False) not in found
    usual = SYSTEMS["5e"].usual_settings
    own = [(name, value) for name, value in found if name in usual]
    assert own and all(value != usual[name] for name, value in own)
