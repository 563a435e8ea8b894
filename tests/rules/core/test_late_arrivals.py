"""Where a latecomer stands in the round, and what the cards say of it."""

from rules.actions.gm import Set
from rules.embeds.status import tracker
from tests.support.game import skirmish, statblock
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
