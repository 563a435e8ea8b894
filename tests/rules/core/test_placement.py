"""Finding everyone a square, and getting within reach of a target."""

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.deeds import Engage
from rules.actions.gm import Heal, Set
from rules.actions.mapping import Draw, NamePlace
from rules.actions.moving import Walk
from rules.core.movement import closing, ground
from rules.core.view import view
from rules.games.registry import SYSTEMS
from rules.model.map_events import GaveWay, Walked
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, quad
from tests.support.maps import field, on_map


def test_a_large_fighter_must_fit_and_is_told_its_size():
    on_map("... ...", "5e").refuses(AddFoes(foe="Ogre", square="C1"), saying="takes 2 by 2 squares")
    on_map("....", "5e").refuses(AddFoes(foe="Ogre"), saying="no room for Ogre")


def full_map():
    game = on_map("..").add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="B1")
    game.do(Set(target="Aria", life=0))
    return game.add(quad("Borin"), BEA, square="A1")


def test_on_a_full_map_one_who_is_healed_shares_a_square_and_only_the_hidden_may_still_come():
    game = full_map()
    game.do(Heal(target="Aria", amount="5"))
    assert (game["Aria"].standing, game["Aria"].square, game["Borin"].square) == (True, "A1", "A1")
    game.refuses(AddFoes(foe="Goblin"), saying="no room for Goblin")
    game.do(AddFoes(foe="Goblin", hidden=True))
    assert game["Goblin"].square


def test_on_a_full_map_a_wall_moves_the_fallen_but_not_one_who_is_standing():
    game = full_map()
    game.refuses(Draw(terrain="wall", squares="A1"), saying="no room for Borin")
    game.do(Set(target="Borin", life=0))
    game.do(Draw(terrain="wall", squares="A1"))
    assert (game["Aria"].square, game["Borin"].square) == ("B1", "B1")


def test_a_side_starts_at_whichever_end_is_further_from_its_enemies():
    game = on_map(field(width=20)).add(quad("Orc"), square="A3").add(quad("Aria"), ANN)
    usual = on_map(field(width=20)).add(quad("Aria"), ANN).add(quad("Orc"))
    assert game["Aria"].square == usual["Orc"].square


def test_a_gm_is_not_told_later_of_a_hidden_fighter_whom_they_moved_aside_themselves():
    game = on_map(field()).add(quad("Aria"), ANN, square="A1").add(quad("Shade"), square="C1", hidden=True)
    game.do(Set(target="Aria", square="C1"))
    assert game["Shade"].square != "C1" and len(game.events(GaveWay)) == 1


def test_a_move_to_a_place_where_someone_stands_ends_beside_it():
    game = on_map(field()).add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="E1")
    game.do(NamePlace(name="Altar", square="E1"))
    game.begin().do(Walk(to="Altar"), ANN)
    assert (game["Aria"].square, game.event(Walked).short) == ("D1", 0)


def obvious(game):
    return closing.obvious_target(
        SYSTEMS["quad"], game.fight, view(game.encounter), game["Aria"].but(last_target=2)
    ).name


@pytest.mark.parametrize(("plan", "target"), [("........", "Orc"), ("......#.", "Wolf")])
def test_the_last_target_stays_the_obvious_one_while_there_is_a_way_to_them(plan, target):
    game = on_map(f"{plan} {plan}").add(quad("Aria", weapon="Mace"), ANN, square="A1").add(quad("Orc"), square="H1")
    assert obvious(game.add(quad("Wolf"), square="D2")) == target


def test_the_first_button_walks_with_any_move_left_and_says_when_there_is_no_way():
    game = Fight(hero("Aria"), "Wolf", squares="A1 Z1")
    game.do(Walk(to="F1"), ANN)
    game.do(Engage(target=2), ANN)
    assert game["Aria"].square == "G1"
    assert "nearer" not in game.refuses(Engage(target=2), ANN, "95 ft")
    game.passes(2)
    game.do(Draw(terrain="wall", squares="M1:M20"))
    game.refuses(Engage(target=2), ANN, "can get no nearer")


def test_one_who_has_no_square_yet_is_measured_along_the_line_and_behind_no_wall():
    game = on_map(".#.").add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="C1")
    aria, orc = game["Aria"], game["Orc"].but(square=None, position=25)
    assert (ground.feet(aria, orc), ground.walled_off(game.fight, aria, orc)) == (25, False)


def test_one_who_cannot_be_walked_to_can_still_be_closed_on_for_a_shot():
    game = on_map(".........").add(quad("Aria"), ANN, square="A1").add(quad("Orc"), square="H1")
    game.add(quad("Wolf"), square="I1")
    assert [closing.can_close(game.fight, game["Aria"], game["Wolf"], reach) for reach in (5, 15)] == [False, True]


def test_a_plans_square_is_checked_at_once_if_it_has_a_map():
    on_map(".#.").refuses(AddFoes(foe="Goblin", square="B1", planned=True), saying="B1 is a wall")


def test_a_lone_fighter_steps_out_of_a_new_wall():
    game = on_map("..").add(quad("Aria"), ANN, square="A1")
    game.do(Draw(terrain="wall", squares="A1"))
    assert game["Aria"].square == "B1"


def test_of_two_hidden_fighters_the_one_who_is_put_on_a_square_keeps_it():
    game = on_map(field()).add(quad("Spy"), square="A1", hidden=True).add(quad("Shade"), square="E1", hidden=True)
    game.do(Set(target="Shade", square="A1"))
    assert game["Shade"].square == "A1" != game["Spy"].square


def test_the_first_button_is_refused_when_a_friend_holds_the_only_square_on_the_way():
    game = on_map("...").add(quad("Aria"), ANN, square="A1").add(quad("Borin"), BEA, square="B1")
    game.add(quad("Orc"), square="C1").begin().refuses(Engage(), ANN, "no nearer")


@pytest.mark.parametrize(
    ("system", "bare", "mapped"), [("quad", True, True), ("5e", False, True), ("quint", False, False)]
)
def test_where_distance_counts(system, bare, mapped):
    rules, fight = SYSTEMS[system], on_map("..", system).fight
    assert (rules.measures(fight.but(grid=None)), rules.measures(fight)) == (bare, mapped)
    assert closing.on_map(rules, fight) == mapped
