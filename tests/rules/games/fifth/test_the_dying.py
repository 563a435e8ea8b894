"""Saving the dying, in a fight and after it."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Act
from rules.actions.gm import Damage, Set
from rules.actions.party import Rest
from rules.choices.turn import aftercare
from rules.choices.verbs import action_for
from rules.core.view import view
from rules.embeds.prompt import prompt_lines
from rules.model.table import Button
from tests.support.fifth import FIFTH, Fight, hero, taught
from tests.support.game import ANN, BEA, CY, Game, quad


def bleeding(**options):
    """Brenna is down, and Corin's turn is still to come."""
    fight = Fight(hero("Dara"), hero("Corin", ["Cure Wounds"]), hero(), "Goblin", **options)
    fight.do(Damage(target="Brenna", amount="30"))
    return fight


@pytest.fixture
def won():
    fight = bleeding(squares="A1 A2 T19 C3")
    fight.do(Damage(target="Goblin", amount="30"))
    return fight


def tap(game, label, user, dice=None):
    offer = next(offer for offer in aftercare(game.encounter) if offer.label == label)
    button = Button(game.encounter.id, game.encounter.version)
    game.do(action := action_for(FIFTH, offer.verb, offer.argument, button), user, dice)
    return action


def test_the_card_says_who_is_dying_and_anyone_stabilises_them_from_anywhere(won):
    assert "**Brenna** is dying" in prompt_lines(won.encounter, view(won.encounter), 0)[1]
    again = tap(won, "Stabilise Brenna", BEA, dice=[])
    assert won["Brenna"].kit.stable and won.up == ["Dara"]
    assert len(prompt_lines(won.encounter, view(won.encounter), 0)) == 1
    won.refuses(again, ANN, "not dying")


def test_a_heal_waits_for_no_turn_and_spends_its_slot_once(won):
    again = tap(won, "Cure Wounds on Brenna (Corin)", BEA, dice=[4])
    assert (won["Brenna"].life, won["Corin"].kit.slots[0], won.up) == (7, 1, ["Dara"])
    assert won.fight.grid and won.fight.phase == "fighting"
    won.refuses(again, BEA, "out of date")


def test_the_fallen_cannot_help_and_harm_still_waits_its_turn(won):
    won.refuses(Act(what="stabilise"), CY, "cannot act")
    won.refuses(Cast(spell="Guiding Bolt", target="Dara"), BEA, "not Corin's turn")


def test_the_same_goes_for_a_heal_in_any_game():
    game = Game("quad").add(quad("Aria"), ANN).add(taught(quad("Borin"), "Mend", heal="5"), BEA).add(quad("Orc"))
    game.begin().do(Set(target="Orc", life=0))
    game.add(quad("Cara"), CY).do(Set(target="Cara", life=-1))
    tap(game, "Mend on Cara (Borin)", BEA)
    assert game["Cara"].life == 4


@pytest.mark.parametrize(("die", "stable"), [(7, True), (6, False)])
def test_in_the_fight_it_takes_the_action_and_a_medicine_check(die, stable):
    fight = bleeding()
    fight.refuses(Act(what="Stabilise Brenna"), BEA, "not Corin's turn")
    fight.do(Act(what="I stabilize Brenna."), ANN, dice=[die])
    assert (fight["Brenna"].kit.stable, fight.up) == (stable, ["Corin"])


def test_and_on_a_map_being_beside_them():
    bleeding(squares="A1 A2 T19 C3").refuses(Act(what="stabilise"), ANN, "within 5 ft")


@pytest.mark.parametrize(
    ("dice", "status", "life"), [([10, 9, 10, 10], "up", 30), ([1, 9], "dead", 0), ([20], "up", 30)]
)
def test_a_rest_begins_with_their_death_saves(dice, status, life):
    fight = bleeding(begin=False)
    fight.do(Rest(), dice=dice)
    assert (fight["Brenna"].status, fight["Brenna"].life) == (status, life)
