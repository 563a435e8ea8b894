"""Where tokens are put, and where an area could be aimed."""

from itertools import product

import pytest

from rules.grid.areas import area, caught, placings
from rules.grid.board import Board, Spot, spot, spot_of
from rules.grid.formation import fall_in, main_ground, muster
from rules.grid.sight import vantages


def board(plan):
    rows = tuple(plan.split())
    return Board(len(rows[0]), len(rows), rows)


def squares(cells):
    return {spot_of(cell).square for cell in cells}


@pytest.mark.parametrize(
    ("width", "height", "gap", "sides"),
    [
        (14, 5, None, "B3 L3 G1 G5 G1"),
        (14, 5, 2, "F3 H3"),
        (14, 5, 0, "G3 H3"),
        (14, 5, 99, "A3 N3"),
        (5, 14, None, "C2 C12"),
        (9, 9, None, "B5 H5"),
        (8, 4, None, "B2 G2"),
    ],
)
def test_two_sides_face_each_other_along_the_map_and_others_take_its_flanks(width, height, gap, sides):
    ground = Board(width, height, ())
    assert [muster(ground, side, gap).square for side in range(len(sides.split()))] == sides.split()


@pytest.mark.parametrize(
    ("enemy", "taken", "place"),
    [
        (None, "D1", "C1"),
        ("H1", "D1", "C1"),
        ("A1", "D1", "E1"),
        ("A1", "D1 E1 F1", "G1"),
        ("A1", "D1 E1 F1 G1", "C1"),  # behind the leader would now be too far off
    ],
)
def test_a_newcomer_falls_in_no_nearer_to_the_enemy_than_their_leader(enemy, taken, place):
    cells = {spot(square).cell for square in taken.split()}
    assert fall_in(Board(9, 1, ()), spot("D1"), enemy and spot(enemy), cells).square == place


def test_the_main_ground_is_the_largest_stretch():
    assert squares(main_ground(board(".#..#."))) == {"C1", "D1"}


@pytest.mark.parametrize(
    ("token", "fits", "covered"),
    [
        (Spot(0, 0, 2), True, True),
        (Spot(1, 0, 2), True, False),
        (Spot(2, 0, 2), False, False),
        (Spot(0, 1, 2), False, False),
    ],
)
def test_a_large_token_needs_room_and_cover_for_all_of_it(token, fits, covered):
    ground = board("oo. oo.")
    assert (ground.fits(token), ground.covers(token)) == (fits, covered)


def test_the_squares_beside_a_target_all_see_it():
    assert squares(vantages(board(".#. #.. ..."), spot("A1"), 1)) == {"B2"}


@pytest.mark.parametrize("spreads", [False, True])
def test_an_area_that_spreads_goes_round_a_corner_as_far_as_its_radius(spreads):
    cells = area(board(".#. .#. ... ..."), "sphere", 20, spot("A4"), spot("A1"), spreads)
    assert ("C3" in squares(cells), "C1" in squares(cells)) == (spreads, False)


@pytest.mark.parametrize(
    ("shape", "size", "caster", "at", "expected"),
    [
        ("cube", 15, spot("A1"), "C3", "B2 C2 D2 B3 C3 D3 B4 C4 D4"),
        ("line", 10, spot("C3"), "E3", "D3 E3"),
        ("line", 10, spot("C3"), "C3", ""),
        ("line", 10, spot("B2", 2), "E5", "D4 E5"),  # from the middle of a large caster
    ],
)
def test_an_areas_squares_on_open_ground(shape, size, caster, at, expected):
    assert squares(area(Board(6, 6, ()), shape, size, caster, spot(at))) == set(expected.split())


@pytest.mark.parametrize(("shape", "size"), [("sphere", 5), ("cube", 10), ("cube", 15), ("cone", 15), ("line", 15)])
def test_every_group_that_an_area_can_take_in_is_listed_with_squares_that_do(shape, size):
    ground, caster, tokens = Board(7, 7, ()), spot("D4"), [spot("A1"), spot("E3", 2), spot("G4"), spot("C6")]

    def group(at):
        cells = area(ground, shape, size, caster, at)
        return tuple(n for n, token in enumerate(tokens) if caught(cells, token))

    listed = placings(ground, shape, size, caster, tokens)
    assert set(listed) == {group(Spot(x, y)) for x, y in product(range(7), repeat=2)} - {()}
    assert all(group(at) == taken for taken, aims in listed.items() for at in aims)


def test_no_token_fits_on_a_wall():
    assert [board(".#").fits(spot(square)) for square in ("A1", "B1")] == [True, False]


def test_a_large_token_sees_from_wherever_any_part_of_it_does():
    """At C1, only its corner on D2 has a clear line."""
    assert "C1" in squares(vantages(board(".... .#.. ...."), spot("A3"), 3, span=2))


def test_a_newcomer_may_stand_level_with_their_leader():
    assert fall_in(Board(9, 3, ()), spot("D2"), spot("A2"), {spot("D2").cell}).square == "D1"
