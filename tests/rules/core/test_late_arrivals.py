"""Where a latecomer stands in the round, and what the cards say of it."""

import pytest

from rules.actions.declaring import Resolve
from rules.actions.deeds import Act
from rules.actions.gm import Set
from rules.embeds.status import tracker
from rules.model.events import InitiativeSet, Seated
from tests.support.game import ANN, CY, skirmish, statblock
from tests.support.readings import card_text


def test_a_latecomer_whose_place_has_passed_is_told_when_they_first_act():
    game = skirmish().begin().add(statblock("Ox"), initiative=200)
    assert "Ox has missed this quint, and first acts in Quint 2" in card_text(game)
    assert game.passes(5) == ["Aria", "Borin", "Orc", "Wolf", "Ox"]


def test_a_latecomer_moved_to_a_place_still_to_come_acts_this_round_after_all():
    game = skirmish().begin().add(statblock("Ox"), initiative=200)
    game.do(Set(target="Ox", initiative=95))
    assert "Ox acts this quint after all" in card_text(game)
    assert game.passes(5) == ["Aria", "Borin", "Ox", "Orc", "Wolf"]


def test_someone_who_has_acted_gets_no_second_turn_by_being_moved():
    game = skirmish().begin()
    game.passes()
    game.do(Set(target="Aria", initiative=1))
    assert (game.passes(3), game.fight.round) == (["Borin", "Orc", "Wolf"], 2)


def test_a_place_has_not_passed_while_someone_ahead_of_it_is_waiting():
    game = skirmish().begin()
    game.do(Set(target="Aria", initiative=1))
    game.add(statblock("Ox"), initiative=95)
    assert game.passes(5) == ["Aria", "Borin", "Ox", "Orc", "Wolf"]


def test_the_tracker_tells_who_has_acted_from_who_is_still_to_come():
    game = skirmish().begin()
    game.passes()
    game.add(statblock("Ox"), initiative=200)
    lines = tracker(game.encounter, 0)[0].description.splitlines()
    assert [line.split()[0] for line in lines if "▰" in line] == ["⏳", "✔️", "🔸", "▫️", "▫️"]


def test_a_latecomer_moved_to_another_place_that_has_passed_still_waits():
    game = skirmish().begin().add(statblock("Rat"), initiative=200)
    game.do(Set(target="Rat", initiative=150))
    assert game["Rat"].turn == "done"


def test_one_who_arrives_on_the_surprised_side_misses_the_surprise_round():
    game = skirmish().begin(surprise="party").add(statblock("Rat"), initiative=1)
    assert game["Rat"].late


def test_by_sides_a_latecomer_acts_only_if_their_side_has_not_finished():
    game = skirmish().set(order="sides").begin()
    game.passes(2)
    game.add(statblock("Mule"), side="party", initiative=200).add(statblock("Rat"), initiative=95)
    assert game["Mule"].late and "Rat" in game.up


def test_initiative_is_not_rolled_again_after_a_surprise_round_nor_for_the_dead():
    game = skirmish().set(initiative="each").begin(surprise="party")
    game.passes(2)
    assert not game.events(InitiativeSet)
    game.do(Set(target="Wolf", status="dead"))
    game.passes(3)
    assert sorted(event.who.name for event in game.events(InitiativeSet)) == ["Aria", "Borin", "Orc"]


@pytest.mark.parametrize(("initiative", "late"), [(95, True), (93, False)])
def test_with_nobody_standing_the_round_has_got_as_far_as_the_last_who_was_up(initiative, late):
    game = skirmish().begin()
    game.passes(2)
    game.do(Set(target="party, foes", status="down"))
    assert game.fight.round == 1
    assert bool(game.add(statblock("Rat"), initiative=initiative).events(Seated)) == late


def test_a_declared_round_is_missed_only_once_some_of_it_has_been_played():
    game = skirmish(pace="declared").begin(surprise="party")
    assert not game.add(statblock("Cade"), CY, initiative=99)["Cade"].late
    game.do(Act(what="Cuts the rope"), ANN)
    game.do(Resolve())
    assert game.add(statblock("Mule"), side="party", initiative=100)["Mule"].late
