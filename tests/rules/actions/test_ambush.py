"""A surprise round for a side, for some of it, and for whoever saw it coming."""

import pytest

from rules.actions.arrivals import AddFoes, Join
from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.actions.lifecycle import Begin
from rules.files.fights import read_fight, write_fight
from rules.games.registry import SYSTEMS
from rules.model.events import Ambushed, Attacked, Forewarned
from rules.model.table import Button
from tests.support.game import ANN, Game, skirmish, statblock


def surprise_round(game):
    acted = []
    while game.fight.round == 0:
        acted += game.passes()
    return acted


@pytest.mark.parametrize(
    ("typed", "acting"),
    [
        ("fo", ["Orc", "Wolf"]),
        ("foes, Borin", ["Borin", "Orc", "Wolf"]),
        ("bor, foes", ["Borin", "Orc", "Wolf"]),
        ("Wolf", ["Wolf"]),
        ("Wolf, Aria", ["Aria", "Wolf"]),
    ],
)
def test_only_those_named_act_in_it(typed, acting):
    game = skirmish().begin(surprise=typed)
    assert surprise_round(game) == acting
    assert game.passes(4) == ["Aria", "Borin", "Orc", "Wolf"]


@pytest.mark.parametrize("system", ["quad", "any", "5e"])
def test_it_is_the_same_in_every_game_and_outlives_an_export(system):
    game, (first, second, *_) = Game(system), SYSTEMS[system].ready_made
    game.do(Join(sheet=first, initiative=9), ANN)
    game.do(Join(sheet=second, initiative=8), ANN)
    game.do(AddFoes(foe=SYSTEMS[system].foes[0].name, name="Foe", initiative=1))
    game.begin(surprise=f"foes, {second.name}")
    imported = read_fight(write_fight(game.encounter)).fight
    assert [imported.is_surprised(fighter) for fighter in imported.fighters] == [True, False, False]
    assert surprise_round(game) == [second.name, "Foe"]


def test_whoever_saw_it_coming_neither_makes_nor_suffers_a_surprise_attack():
    game = skirmish().begin(surprise="foes, Borin")
    game.do(Attack(by="Borin", target="Orc"), dice=[30, 5])  # a hit, and a defense that stops it
    game.do(Attack(by="Orc", target="Borin"), dice=[30, 5])
    game.do(Attack(by="Wolf", target="Aria"), dice=[30, 5])  # a hit, and its damage
    assert [game[name].life for name in ("Orc", "Borin", "Aria")] == [30, 30, 25]


def test_a_hidden_fighter_is_not_named_and_someone_must_be_surprised():
    game = skirmish()
    game.refuses(Begin(surprise="foes, party"), saying="nobody to be surprised")
    game.refuses(Begin(surprise="foes, Zed"), saying="“Zed”")
    game.do(Set(target="Wolf", hidden=True))
    assert game.begin(surprise="party, Wolf").event(Forewarned).secret


def test_one_who_goes_over_to_the_ambushers_acts_with_them():
    game = skirmish().begin(surprise="party")
    game.do(Set(target="Orc", side="party"))
    assert surprise_round(game) == ["Aria", "Borin", "Orc"]


def test_a_fighters_whole_name_is_not_taken_for_the_start_of_a_sides():
    assert surprise_round(skirmish().add(statblock("Foe")).begin(surprise="Foe")) == ["Foe"]


@pytest.mark.parametrize("hidden", [False, True])
def test_an_ambush_is_announced_only_if_its_side_is_known(hidden):
    game = Game("quint").add(statblock("Aria"), ANN).add(statblock("Orc"), hidden=hidden).begin(surprise="foes")
    assert game.event(Ambushed).secret == hidden


@pytest.mark.parametrize("free", [False, True])
def test_a_free_attack_gains_nothing_by_the_surprise_round(free):
    game = skirmish().begin(surprise="party")
    game.do(Attack(target="Orc", free=free))
    assert game.event(Attacked).surprise != free


def test_the_start_of_a_sides_name_means_all_of_it_though_a_fighters_starts_alike():
    assert surprise_round(skirmish().add(statblock("Fox")).begin(surprise="fo")) == ["Orc", "Wolf", "Fox"]


def test_a_menu_from_before_the_other_side_left_springs_no_ambush():
    game = Game("quint").add(statblock("Aria"), ANN)
    game.refuses(Begin(surprise="party", button=Button(game.encounter.id, game.encounter.version)), saying="two sides")
    assert game.begin(surprise="party").fight.ambushers == "party"
