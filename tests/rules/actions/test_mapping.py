"""Laying a map, naming its places, and moving on it."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.actions.mapping import LayMap, NamePlace
from rules.actions.moving import Walk
from rules.core.movement import ground
from rules.model.grid import MOST_LABELS, Label
from rules.model.map_events import Walked
from rules.model.table import Button
from rules.parsing.squares import square_at
from tests.support.game import ANN, BEA, Game, quad, statblock
from tests.support.maps import field, on_map


def apart(game):
    return ground.feet(game["Aria"], game["Orc"])


def on_a_line(system="quad", make=quad):
    return Game(system, distance=40).add(make("Aria"), ANN).add(make("Orc"))


def test_a_map_laid_in_mid_fight_keeps_the_gap_between_those_who_are_standing():
    game = on_a_line().add(quad("Borin"), BEA, position=20).begin()
    game.do(Set(target="Borin", life=0))
    game.do(Set(target="Orc", position=20))
    game.do(LayMap(width=30, height=5))
    assert apart(game) == 20


def test_before_the_fight_or_on_a_second_map_the_sides_start_at_the_fights_distance():
    game = on_a_line()
    game.do(Set(target="Orc", position=20))
    game.do(LayMap(width=30, height=5))
    assert apart(game) == 40
    game.begin().do(Set(target="Orc", square=square_at(ground.footprint(game["Aria"])[0] + 1, 0)))
    game.do(LayMap(width=30, height=5))
    assert apart(game) == 40


def test_a_game_with_no_positions_has_no_gap_to_keep():
    before, during = on_a_line("quint", statblock), on_a_line("quint", statblock).begin()
    for game in (before, during):
        game.do(LayMap(width=30, height=5))
    assert apart(during) == apart(before) > 5


def test_a_thrown_weapon_lies_by_whoever_was_nearest_to_it():
    game = Game("quad", distance=10).add(quad("Aria", weapon="Spear"), ANN).add(quad("Orc")).begin()
    game.do(Attack(target="Orc"), ANN)
    game.do(LayMap(width=10, height=5))
    assert game["Aria"].kit.lying[0].square == game["Orc"].square


def test_a_square_has_one_label_and_a_map_only_so_many():
    game = on_map(field())
    game.do(NamePlace(name="Well", square="A1"))
    game.do(NamePlace(name="Altar", square="A1"))
    assert game.fight.grid.labels == (Label("Altar", "A1"),)
    for number in range(1, MOST_LABELS):
        game.do(NamePlace(name=f"Pillar {number}", square=square_at(number % 14, number // 14)))
    game.refuses(NamePlace(name="Throne", square="A5"), saying=f"at most {MOST_LABELS} labels")


@pytest.mark.parametrize(("value", "fields"), [("pD7", {"to": "D7"}), ("f3", {"toward": 3}), ("a3", {"away_from": 3})])
def test_the_move_menus_picks(value, fields):
    assert Walk.picked(Button(1, 2), value) == Walk(button=Button(1, 2), **fields)


def walker(other="Orc", system="quad", make=quad):
    return (
        on_map("o............. " + field(height=4), system)
        .add(make("Aria"), ANN, square="E1")
        .add(make(other), square="I1")
    )


@pytest.mark.parametrize(
    ("other", "move", "square"),
    [
        ("Orc", Walk(), "H1"),
        ("Orc", Walk(to="cover"), "A1"),
        ("Cover", Walk(to="cover"), "H1"),
        ("Orc", Walk(toward="B1"), "B1"),
        ("B1", Walk(toward="B1"), "H1"),
        ("B1", Walk(to="B1"), "B1"),
    ],
)
def test_where_a_move_goes(other, move, square):
    game = walker(other).begin()
    game.do(move, ANN)
    assert game["Aria"].square == square


def test_nobody_moves_toward_one_who_is_gone_or_beside_them_already():
    game = walker().begin()
    game.refuses(Walk(toward="Orc", feet=35), ANN, "from 5 to 30 ft")
    game.refuses(Walk(toward="Orc", feet=4), ANN, "no less than 5 ft")
    game.do(Set(target="Orc", square="F1"))
    game.refuses(Walk(toward="Orc"), ANN, "already beside Orc")
    game.do(Set(target="Orc", status="fled"))
    game.refuses(Walk(toward="Orc"), ANN, "Orc has fled")
    game.refuses(Walk(), ANN, "Say where")


def test_one_square_of_move_is_enough():
    game = walker().set(move=5).begin()
    game.do(Walk(), ANN)
    assert game["Aria"].square == "F1"


def test_where_moves_have_no_limit_backing_away_is_one_ordinary_move():
    game = walker(system="quint", make=statblock).set(move=10).begin()
    game.do(Walk(away_from="Orc"), ANN)
    assert game.event(Walked).feet == 10


def test_a_hidden_fighter_leaves_no_trail():
    game = walker().begin()
    game.do(Set(target="Aria", hidden=True))
    game.do(Walk(to="B3"), ANN)
    assert game.fight.grid.trail is None


def test_one_who_stands_over_the_fallen_is_already_at_them():
    game = walker().add(quad("Wolf"), square="N5").begin()
    game.do(Set(target="Orc", life=0, square="E1"))
    game.refuses(Walk(toward="Orc"), ANN, "already at Orc")


def test_a_new_map_keeps_the_partys_distance_however_near_two_other_sides_are():
    game = on_a_line().add(quad("Wolf"), side="beasts", position=45).begin()
    game.do(LayMap(width=20, height=20))
    assert apart(game) == 40


def test_an_old_button_still_moves_away_from_one_who_has_fallen():
    game = on_map(field()).add(quad("Aria"), ANN, square="E1").add(quad("Orc"), square="F1").add(quad("Wolf")).begin()
    tap = Walk.picked(Button(1, game.encounter.version), "a2")
    game.do(Set(target="Orc", status="dead"))
    game.do(tap, ANN)
    assert game.event(Walked).away


@pytest.mark.parametrize(("to", "heading"), [("C1", None), ("M1", "M1")])
def test_a_move_tells_where_it_was_heading_only_if_it_ended_elsewhere(to, heading):
    game = on_map(field()).add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="N5").begin()
    game.do(Walk(to=to), ANN)
    assert game.event(Walked).heading == heading
