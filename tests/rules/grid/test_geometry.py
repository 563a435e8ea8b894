"""Paths and sight, against references that are slow and plain."""

import heapq
from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.grid.areas import area, placings
from rules.grid.board import Spot, board_of, feet, spot, spot_of, under
from rules.grid.formation import free_near, main_ground, muster
from rules.grid.paths import Routes
from rules.grid.presets import PRESETS
from rules.grid.sight import sees, vantages
from rules.model.grid import Grid

quick = settings(max_examples=120, derandomize=True, deadline=None)


def grid(plan):
    rows = tuple(plan.split())
    return Grid(width=len(rows[0]), height=len(rows), rows=rows)


@st.composite
def scenes(draw):
    """A map, a token that fits on it, and some squares that enemies hold."""
    width, height = draw(st.integers(2, 9)), draw(st.integers(2, 9))
    random = draw(st.randoms(use_true_random=True))
    marks = draw(st.sampled_from([".......#:o", "...##::", ".........#"]))
    rows = tuple("".join(random.choices(marks, k=width)) for _ in range(height))
    made, span = Grid(width=width, height=height, rows=rows), draw(st.sampled_from([1, 1, 2]))
    places = [Spot(x, y, span) for x, y in product(range(width), range(height)) if fits(made, Spot(x, y, span))]
    assume(places)
    start = random.choice(places)
    others = {(random.randrange(width), random.randrange(height)) for _ in range(draw(st.integers(0, 4)))}
    return made, start, others - squares(start)


def squares(token):
    return {(token.column + x, token.row + y) for x, y in product(range(token.span), repeat=2)}


def fits(made, token):
    return all(0 <= x < made.width and 0 <= y < made.height and made.rows[y][x] != "#" for x, y in squares(token))


def step_cost(made, here, there, enemies):
    corners = here._replace(column=there.column), here._replace(row=there.row)
    if not all(fits(made, token) for token in (there, *corners)) or squares(there) & enemies:
        return None
    return 2 if any(made.rows[y][x] == ":" for x, y in squares(there)) else 1


def dijkstra(made, start, enemies):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, here = heapq.heappop(queue)
        if here not in costs:
            costs[here] = cost
            for x, y in product((-1, 0, 1), repeat=2):
                there = Spot(here.column + x, here.row + y, here.span)
                if step := step_cost(made, here, there, enemies):
                    heapq.heappush(queue, (cost + step, there))
    return costs


def search(made, start, enemies):
    return Routes(board_of(made), start, [cell for x, y in enemies for cell in under(Spot(x, y), start.span)])


def walked(made, cells, span, enemies):
    path = [spot_of(cell, span) for cell in cells]
    assert all(max(abs(a.column - b.column), abs(a.row - b.row)) == 1 for a, b in pairwise(path))
    return sum(step_cost(made, a, b, enemies) for a, b in pairwise(path))


@quick
@given(scenes(), st.randoms(use_true_random=True))
def test_every_path_is_legal_and_cheapest_in_whatever_order_it_is_asked_for(scene, random):
    made, start, enemies = scene
    expected, routes = dijkstra(*scene), search(*scene)
    goals = [Spot(x, y, start.span) for x, y in product(range(made.width), range(made.height))]
    for goal in random.sample(goals, len(goals)):
        found = routes.nearest({goal.cell})
        assert (found is not None) == (goal in expected)
        if found is not None:
            assert routes.cost(found) == walked(made, routes.path(found), start.span, enemies) == expected[goal]


@quick
@given(scenes(), st.integers(0, 7), st.randoms(use_true_random=True))
def test_a_move_gets_as_far_as_it_can_pay_for_and_ends_on_a_free_square(scene, most, random):
    made, start, enemies = scene
    expected, routes = dijkstra(*scene), search(*scene)
    assert set(routes.within(most)) == {token.cell for token, cost in expected.items() if cost <= most}
    goals = random.sample(sorted(expected), min(3, len(expected)))
    goal = routes.nearest({token.cell for token in goals})
    assert routes.cost(goal) == min(expected[token] for token in goals)
    allies = {token.cell for token in expected if token != start and random.random() < 0.3}
    path = routes.advance(goal, most, allies)
    end, spent = spot_of(path[-1], start.span), walked(made, path, start.span, enemies)
    assert path[0] == start.cell and end.cell not in allies and spent <= most
    assert spent + dijkstra(made, end, enemies)[spot_of(goal, start.span)] == routes.cost(goal)
    assert not any(spent < routes.cost(cell) <= most and cell not in allies for cell in routes.path(goal))


def plain_sight(made, one, other):
    """Looks at the line between each two crossings of the grid, and at each corner that it meets."""
    (x, y), (across, down) = one, (other[0] - one[0], other[1] - one[1])
    if max(abs(across), abs(down)) <= 1:
        return True
    edges = [{Fraction(2 * n + 1, 2 * abs(way)) for n in range(abs(way))} for way in (across, down)]
    for before, after in pairwise(sorted(edges[0] | edges[1])):
        middle = (before + after) / 2
        if made.rows[round(y + down * middle)][round(x + across * middle)] == "#":
            return False
    for corner in edges[0] & edges[1]:
        near = [(round(x + across * t), round(y + down * t)) for t in (corner - 0.001, corner + 0.001)]
        if made.rows[near[0][1]][near[1][0]] == made.rows[near[1][1]][near[0][0]] == "#":
            return False
    return True


@quick
@given(scenes())
def test_sight_and_distance_agree_with_the_plain_reference_both_ways(scene):
    made, start, _ = scene
    board, near = board_of(made), set()
    for other in (Spot(x, y) for x, y in product(range(made.width), range(made.height))):
        if fits(made, other):
            seen = any(plain_sight(made, own, other[:2]) for own in squares(start))
            assert sees(board, start, other) == sees(board, other, start) == seen
            gap = 5 * min(max(abs(x - other.column), abs(y - other.row)) for x, y in squares(start))
            assert feet(start, other) == feet(other, start) == gap
            if seen and 0 < gap <= 20:
                near.add(other.cell)
    assert vantages(board, start, 4) == near


def test_a_line_may_graze_one_corner_but_not_slip_between_two_walls():
    assert sees(board_of(grid(".#. ... ...")), spot("A1"), spot("C3"))
    assert not sees(board_of(grid(".#. #.. ...")), spot("A1"), spot("C3"))


def test_a_path_over_open_ground_is_straight():
    routes = Routes(board_of(Grid(width=52, height=52)), spot("AU9"))
    path = routes.path(routes.nearest({spot("AZ9").cell}))
    assert [spot_of(cell).square for cell in path] == ["AU9", "AV9", "AW9", "AX9", "AY9", "AZ9"]


@pytest.mark.parametrize(
    ("shape", "size", "at", "expected"),
    [
        ("sphere", 5, "A1", "A1 B1 A2 B2"),
        ("sphere", 10, "G1", "F1 G1 F2 G2 F3 G3"),
        ("cube", 10, "B2", "B2 C2 B3 C3"),
        ("line", 30, "B2", "B2 C2 D2"),
        ("line", 10, "C4", "B3 C4"),
        ("cone", 15, "D2", "B2 C1 C2 C3 D1 D2 D3"),
    ],
)
def test_areas_stop_at_walls(shape, size, at, expected):
    board = board_of(grid("....#.. ....#.. ....#.. ....#.."))
    assert {spot_of(cell).square for cell in area(board, shape, size, spot("A2"), spot(at))} == set(expected.split())


def test_a_place_is_found_on_the_same_side_of_a_wall_until_that_is_full():
    board = board_of(grid("...#. ####."))
    cells = [spot(square).cell for square in ("C1", "B1", "A1", "E1", "E2")]
    found = [free_near(board, spot("C1"), set(cells[:taken])) for taken in range(6)]
    assert [place and place.square for place in found] == ["C1", "B1", "A1", "E1", "E2", None]


def test_nobody_musters_in_a_sealed_room():
    assert muster(board_of(grid("###..... #.#..... ###.....")), 0, None).square == "D2"


@pytest.mark.parametrize("name", PRESETS)
def test_all_of_a_preset_can_be_walked(name):
    made = PRESETS[name]
    board = board_of(made)
    assert all(len(row) == made.width for row in made.full_rows())
    assert main_ground(board) == board.footing(1).fits >= {spot(label.square).cell for label in made.labels}


@pytest.mark.parametrize(
    ("plan", "end", "seen"),
    [
        (". # .", "A3", False),
        (".#.", "C1", False),
        (".# #.", "B2", True),  # nothing comes between neighbours
        ("... .#. ...", "C3", False),
        ("... ..# .#.", "C3", False),
        ("... #.. ...", "C3", True),
        (".#. ...", "C2", False),
        ("... .#.", "C2", False),
        ("..# #..", "C2", True),
        (".. #. ..", "B3", False),
        (".# .. #.", "B3", True),
        ("..## ##..", "D2", False),  # it would slip between two walls
        ("..## #...", "D2", True),
    ],
)
def test_a_wall_stops_only_the_lines_that_pass_through_it(plan, end, seen):
    board = board_of(grid(plan))
    assert sees(board, spot("A1"), spot(end)) == sees(board, spot(end), spot("A1")) == seen


@pytest.mark.parametrize(("square", "gap"), [("C1", 10), ("C6", 10), ("A3", 10), ("F3", 10), ("D5", 5), ("D4", 0)])
def test_distance_is_to_the_nearest_square_of_a_large_token(square, gap):
    assert feet(spot(square), spot("C3", 2)) == feet(spot("C3", 2), spot(square)) == gap


def test_a_line_can_be_aimed_at_its_far_end_to_take_in_two():
    board, tokens = board_of(Grid(width=9, height=9)), [spot("B1"), spot("B2")]
    aims = placings(board, "line", 30, spot("A1"), tokens)
    assert spot("G4") in aims[0, 1]
    assert all(feet(spot("A1"), aim) <= 30 for group in aims.values() for aim in group)


def test_a_line_takes_in_nothing_that_is_level_with_a_large_caster():
    """From the middle of a 2 by 2 token, the squares at its sides are half a square ahead or behind."""
    board = board_of(Grid(width=6, height=6))
    caught = area(board, "line", 10, spot("C3", 2), spot("E5"))
    assert {spot_of(cell).square for cell in caught} == {"E5", "F6"}


def test_a_move_that_would_end_on_a_friend_ends_beside_them_and_as_far_along():
    routes = Routes(board_of(grid("##... ..... ##...")), spot("A2"))
    goal = routes.nearest({spot("E2").cell})
    routes.within(4)
    end = routes.advance(goal, 3, {spot("D2").cell})[-1]
    assert spot_of(end).square in ("D1", "D3")


def test_further_sides_come_in_from_each_flank_by_turns():
    board = board_of(Grid(width=13, height=11))
    assert [muster(board, side, 10).square for side in range(6)] == ["B6", "L6", "G1", "G11", "G1", "G11"]
