"""Our rulings for a fight on a map, each by name."""

import pytest

from rules.actions.arrivals import AddFoes, Join, PlayPlan
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Engage, Pass
from rules.actions.gm import Damage, Heal, PlayNpcs, Set
from rules.actions.history import Rewind
from rules.actions.mapping import Draw, LayMap, NamePlace, RemoveMap
from rules.actions.moving import Walk
from rules.actions.orders import GiveOrder
from rules.campaign import plans
from rules.core.movement import ground
from rules.core.view import view
from rules.embeds.turn_controls import controls
from rules.games.quad.movement import Retrieve
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from rules.model.events import Attacked, Joined, OrderDropped
from rules.model.map_events import GaveWay, Walked
from rules.model.spell import Spell
from rules.model.table import Button, Order
from tests.support.game import ANN, BEA, GM, Game, armed, quad, seeded, statblock
from tests.support.maps import field, on_map

SCREEN = "...#... ...#... ...#... ......."


def duel(plan, ada, orc, weapon="Mace", **sheet):
    game = on_map(plan).add(quad("Ada", weapon=weapon, **sheet), ANN, square=ada)
    return game.add(quad("Orc", weapon="Mace"), square=orc).begin()


def rows_of(game):
    return controls(game.encounter, view(game.encounter))


def move_menu(game):
    [menu] = [row[0] for row in rows_of(game) if row[0].verb == "walk"]
    return {label: (value, about) for label, value, about in menu.options}


@pytest.mark.parametrize(("square", "feet"), [("B2", 5), ("C2", 10), ("C5", 20), ("N1", 65)])
def test_distance_is_the_larger_difference(square, feet):
    game = duel(field(), "A1", square)
    assert ground.feet(game["Ada"], game["Orc"]) == feet


def test_a_move_that_is_too_far_goes_as_far_as_it_can_and_takes_the_turn():
    game = duel(field(), "A1", "N5")
    game.do(Walk(to="k1"), ANN)
    assert (game["Ada"].square, game.event(Walked).feet, game.event(Walked).short, game.up) == ("G1", 30, 20, ["Orc"])


def test_a_rider_goes_twice_as_far_and_may_attack_on_arriving():
    game = duel(field(), "A1", "N1", mounted=True)
    game.do(Walk(toward="Orc"), ANN)
    assert game["Ada"].square == "M1" and game.event(Walked).may_attack and game.up == ["Ada"]
    game.refuses(Walk(to="L1"), ANN, "no move left")


def test_rough_ground_costs_double_to_enter_and_is_walked_round_when_that_is_cheaper():
    game = duel(".:::...... ########## ..........", "A1", "A3")
    game.do(Walk(to="J1"), ANN)
    assert (game["Ada"].square, game.event(Walked).rough) == ("D1", 15)
    game = duel(".:::.... ........ ######## ........", "A1", "A4")
    game.do(Walk(to="E1"), ANN)
    assert game.fight.grid.trail.squares == ("A1", "B2", "C2", "D2", "E1")


def test_no_diagonal_cuts_a_walls_corner():
    game = duel(".#.... ......", "A1", "F2")
    game.do(Walk(to="C1"), ANN)
    assert game.fight.grid.trail.squares == ("A1", "A2", "B2", "C2", "C1")


def test_an_ally_can_be_passed_but_not_stopped_on_and_an_enemy_blocks_until_they_fall():
    game = duel(field(12, 1), "A1", "I1").add(quad("Bo"), BEA, square="G1")
    game.refuses(Walk(to="K1"), ANN, "no path to K1")
    game.do(Walk(to="H1"), ANN)
    assert game["Ada"].square == "F1"
    game.add(quad("Wolf"), square="A1").do(Damage(target="Orc", amount="20"))
    game.passes(2)
    game.do(Walk(to="K1"), ANN)
    assert game["Ada"].square == "K1"


@pytest.mark.parametrize(
    ("move", "saying"),
    [
        (Walk(to="D1"), "D1 is a wall"),
        (Walk(to="G1"), "Orc is standing on G1"),
        (Walk(to="H1"), "off the map"),
        (Walk(to="A1"), "already at A1"),
        (Walk(to="Moon"), "no place or fighter called"),
        (Walk(to="cover"), "no free cover"),
        (Walk(to="B1", toward="Orc"), "only one"),
        (Walk(to="B1", feet=35), "from 5 to 30 ft"),
        (Walk(to="B1", feet=4), "no less than 5 ft"),
        (Walk(toward="Ada"), "other than Ada"),
        (Walk(away_from="Orc"), "no further"),
        (Attack(target="Orc"), "A wall stands between"),
        (Cast(spell="Spark", target="Orc", damage="3"), "A wall stands between"),
    ],
)
def test_what_the_map_refuses(move, saying):
    duel(SCREEN, "A1", "G1", "Bow").refuses(move, ANN, saying)


def test_backing_away_goes_straight_back_as_far_as_asked():
    game = duel(field(), "H3", "I3")
    game.do(Walk(away_from="Orc", feet=20), ANN)
    assert game["Ada"].square == "D3"


@pytest.mark.parametrize("ada", ["A1", "C1"])
def test_cover_gives_one_against_a_shot_and_nothing_in_melee(ada):
    """A bow is +2 against cover's +1 at a distance, and +1 against bare hands in melee."""
    game = on_map("...o").add(quad("Ada", weapon="Bow"), ANN, square=ada).add(quad("Orc"), square="D1").begin()
    [odds] = SYSTEMS["quad"].odds(game.fight, game["Ada"], game["Orc"], True)
    game.do(Attack(target="Orc"), ANN, dice=[4, 2])
    assert game.event(Attacked).damage == 3 and odds.hit == pytest.approx(21 / 36)


def test_a_thrown_weapon_lies_on_its_targets_square_and_is_fetched_by_name():
    game = duel(field(), "A1", "E1", "Spear")
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    game.do(Walk(to="K5"))
    assert move_menu(game)["To the dropped Spear"][1] == "E1 · 20 ft"
    game.do(Walk(to="spear"), ANN)
    game.do(Pass())
    game.do(Retrieve(), ANN)
    assert (game["Ada"].square, game["Ada"].weapon_name, game["Ada"].kit.lying) == ("E1", "Spear", ())


@pytest.mark.parametrize(("square", "end"), [("C4", "C4"), ("D1", "C1")])
def test_a_label_is_a_place_to_go_to_or_beside(square, end):
    game = duel(SCREEN, "A1", "G1")
    game.do(NamePlace(name="Old Well", square=square.lower()))
    game.do(Walk(to="old"), ANN)
    assert game["Ada"].square == end
    game.refuses(NamePlace(name="b2", square="A1"), saying="taken for a square")
    game.do(NamePlace(name="old well"))
    assert not game.fight.grid.labels


def test_the_first_button_takes_a_swordsman_round_a_wall_and_an_archer_only_to_a_clear_shot():
    ends = {}
    for weapon in ("Mace", "Bow"):
        game = duel(SCREEN, "C2", "F3", weapon)
        assert rows_of(game)[0][0].label == "Move toward Orc"
        game.do(Engage(), ANN)
        ends[weapon] = game["Ada"].square
    assert ends == {"Mace": "E4", "Bow": "C4"}


def test_a_place_whose_name_reads_as_a_square_is_still_reached_from_the_menu():
    game = duel(field(), "A1", "N5")
    grid = game.fight.grid.but(labels=(("B2", "D4"),))  # as a file may have it
    game.encounter = game.encounter.but(fight=game.fight.but(grid=grid))
    game.do(Walk.picked(None, move_menu(game)["To B2 at D4"][0]), ANN)
    assert game["Ada"].square == "D4"


def test_the_obvious_target_is_the_nearest_by_path():
    game = duel(".#...... .#...... .#...... .#...... .#...... ........", "A1", "C1").add(quad("Wolf"), square="C6")
    assert rows_of(game)[0][0].label == "Move toward Wolf"


def test_the_move_menu_gives_enemies_cover_and_labels_with_their_distances_by_path():
    game = duel("...#... ...#... o..#... .......", "C1", "G1")
    game.do(NamePlace(name="Gap", square="D4"))
    menu = move_menu(game)
    assert {label: about for label, (_, about) in menu.items()} == {
        "Toward Orc": "G1 · 35 ft, 2 moves",
        "To cover at A3": "10 ft",
        "Away from Orc": "To A1 · 10 ft",
        "To Gap": "D4 · 20 ft",
    }
    game.do(Walk.picked(None, menu["To cover at A3"][0]), ANN)
    assert game.event(Walked).covered


@pytest.mark.parametrize(("players", "first"), [(2, "Move toward Orc"), (9, "Attack or close on your own target")])
def test_a_blocks_buttons_move_whoever_taps_them(players, first):
    game = on_map(field(14, 9).replace(".", "o", 1)).add(quad("Orc"), square="N5", initiative=1)
    for number in range(players):
        game.add(quad(f"Hero {number}"), 500 + number, square=f"B{number + 1}")
    game.set(order="blocks").begin()
    assert rows_of(game)[0][0].label == first
    card = Button(game.encounter.id, game.encounter.version)
    game.do(Walk.picked(card, move_menu(game)["To the nearest cover"][0]), 501)
    game.do(Engage(button=card), 500)
    assert game["Hero 1"].square == "A1" and ground.feet(game["Hero 0"], game["Orc"]) == 30


def test_the_autopilot_goes_round_a_wall_and_its_archers_keep_their_range():
    game = on_map("....#......... ....#......... ....#......... ..............")
    game.add(quad("Ada"), ANN, square="A1").add(quad("Orc", weapon="Mace"), square="F1")
    game.add(armed(quad("Elf", weapon="Bow"), "Long Sword"), square="N1").set(autopilot=True).begin()
    for _ in range(4):
        game.do(Pass(), ANN)
    assert ground.feet(game["Ada"], game["Orc"]) == 5 < ground.feet(game["Ada"], game["Elf"])
    assert {event.who.name: event.manner for event in game.events(Attacked)} == {"Orc": "melee", "Elf": "shot"}


def test_a_caster_on_the_autopilot_goes_round_a_wall_to_cast():
    witch = quad("Witch", strength="very poor").but(spells=(Spell(name="Wither", damage="5"),))
    game = on_map(SCREEN).add(quad("Ada", armour="Plate", weapon="Mace"), ANN, square="B3").add(witch, square="G1")
    game.set(autopilot=True).begin().passes(2)
    assert game["Ada"].life == 15


def test_an_order_finds_its_way_and_is_handed_back_if_there_is_none():
    game = duel(SCREEN, "C3", "E3")
    game.do(GiveOrder(order=Order(action="attack"), target="Orc"), ANN)
    assert game.events(Walked) and game.events(Attacked)
    game = duel("..#.. ..#..", "A1", "E1")
    game.do(GiveOrder(order=Order(action="attack"), target="Orc"), ANN)
    assert game.event(OrderDropped).why == "path" and game.up == ["Ada"]


def test_those_who_are_stuck_behind_friends_pass_rather_than_stall():
    game = on_map(field(4, 1)).add(quad("Ada", life=99), ANN, square="A1")
    game.add(quad("Orc", life=99), square="B1", count=3).begin().passes()
    game.do(PlayNpcs())
    assert len(game.events(Attacked)) == 1 and game.up == ["Ada"]


@pytest.mark.parametrize(("plan", "stalemates"), [(SCREEN, 0), (SCREEN.replace(".......", "...#..."), 5)])
def test_the_forecast_walks_the_map(plan, stalemates):
    assert forecast(duel(plan, "A1", "G1").encounter, seeded(), lambda: False, most=5).stalemates == stalemates


def test_with_no_ranges_a_move_is_free_and_nothing_is_out_of_reach():
    game = on_map(".#........ .#........ ........#. .......#..", "quint")
    game.add(statblock("Ada"), ANN, square="A1").add(statblock("Orc"), square="C1").begin()
    game.refuses(Walk(to="B1"), ANN, "is a wall")
    game.refuses(Walk(to="D1", by="Orc"), GM, "not Orc's turn")
    for square in ("I4", "A2"):
        game.do(Walk(to=square), ANN)
        assert (game["Ada"].square, game.up) == (square, ["Ada"])
    game.do(Cast(spell="Spark", target="Orc", damage="3"), ANN)
    game.do(Attack(target="Ada"), dice=[99])
    assert game["Orc"].life == 27 and game.event(Attacked)


def test_a_hidden_fighter_who_is_stepped_on_gives_way_and_only_the_gm_is_told():
    game = duel(field(), "A1", "N5").add(quad("Lurker"), hidden=True, square="D1")
    entry = game.do(Walk(to="D1"), ANN)
    assert game["Ada"].square == "D1" and ground.feet(game["Ada"], game["Lurker"]) == 5
    assert [type(event) for event in view(game.encounter, ANN).events(entry.events)] == [Walked]
    game.do(Pass())
    assert game.event(GaveWay).secret and game.event(GaveWay).start == "D1"
    game.do(Pass())
    assert not game.events(GaveWay)


def test_whoever_rises_under_another_or_is_walled_in_gives_way():
    game = duel(field(), "A1", "C1").add(quad("Wolf"), square="N5")
    game.do(Damage(target="Orc", amount="20"))
    game.do(Walk(to="C1"), ANN)
    game.do(Heal(target="Orc", amount="5"))
    assert (game["Ada"].square, game["Orc"].square) == ("C1", "B1")
    game.do(Draw(terrain="wall", squares="M4:N5"))
    assert game["Wolf"].square == "N3" and game.event(GaveWay).walled


def test_those_already_there_are_placed_with_their_side_at_the_fights_distance():
    game = Game("quad", distance=40).add(quad("Ada"), ANN).add(quad("Bo"), BEA).add(quad("Orc"), count=4)
    game.do(LayMap(width=20, height=9))
    party, foes = game.fight.fighters[:2], game.fight.fighters[2:]
    assert len({fighter.square for fighter in game.fight.fighters}) == 6
    assert min(ground.feet(one, other) for one in party for other in foes) == 40
    assert max(ground.feet(side[0], ally) for side in (party, foes) for ally in side) == 5


def test_several_gather_round_their_square_and_the_card_says_where():
    game = on_map(field()).add(quad("Orc"), square="c3", count=3)
    assert [event.square for event in game.events(Joined)] == [f.square for f in game.fight.fighters]
    assert [fighter.square for fighter in game.fight.fighters] == ["C3", "C2", "B3"]


def test_a_square_must_be_free_and_there_must_be_a_map_with_room():
    game = duel(".#.", "A1", "C1")
    game.refuses(Join(sheet=quad("Bo")), BEA, "no room for Bo")
    game.refuses(Join(sheet=quad("Bo"), square="C1"), BEA, "Orc is standing on C1")
    game.refuses(Set(target="Ada", square="B1"), saying="is a wall")
    game.refuses(Set(target="Ada", position=5), saying="give square")
    Game("quad").refuses(Join(sheet=quad("Bo"), square="C1"), BEA, "has no map")


def test_a_map_comes_and_goes_in_mid_fight_and_undo_takes_each_back():
    game = Game("quad", distance=15).add(quad("Ada", weapon="Spear"), ANN).add(quad("Orc")).begin()
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    before = game.fight
    game.do(LayMap(preset="ruins"))
    mapped = game.fight
    assert game["Ada"].kit.lying[0].square == game["Orc"].square is not None
    game.do(RemoveMap())
    assert game.fight == before
    game.do(Rewind())
    assert game.fight == mapped


def test_a_plan_keeps_its_map_and_a_waves_squares_wait_for_one():
    game = duel(SCREEN, "A1", "G1")
    game.do(Walk(to="B2"), ANN)
    saved = plans.made_of("Ambush", game.fight, game.table.settings, ())
    opened = Game("quad", plan=saved)
    assert opened.fight.grid == game.fight.grid.but(trail=None) and opened["Orc"].square == "G1"
    wave = plans.edited(plans.begun("Wave", "quad"), AddFoes(foe="Goblin", square="f4"), GM, seeded())
    game.do(PlayPlan(plan=wave))
    assert game["Goblin"].square == "F4"
    assert Game("quad", plan=wave).begin()["Goblin"].square is None
