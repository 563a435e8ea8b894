"""The Move menu."""

from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.actions.mapping import NamePlace
from rules.actions.moving import Walk
from rules.choices import moves
from rules.games.registry import SYSTEMS
from tests.support.fifth import Fight, hero
from tests.support.game import ANN, BEA, quad, statblock
from tests.support.maps import field, on_map


def places(game, *names):
    return [offer.label for offer in moves.places(game.encounter, SYSTEMS[game.fight.system], [game[n] for n in names])]


def test_nothing_is_offered_that_is_already_reached_or_cannot_be():
    game = on_map("...#. ...#. ...#.").add(quad("Aria"), ANN, square="B1").add(quad("Orc"), square="A1")
    game.add(quad("Wolf"), square="E1").add(quad("Rat"), square="A3")
    for name, square in (("Here", "B1"), ("Altar", "A1"), ("Cell", "E3"), ("Well", "C3")):
        game.do(NamePlace(name=name, square=square))
    assert places(game.begin(), "Aria") == ["Toward Rat", "Away from Orc", "To Well"]


def test_a_spent_move_leaves_no_place_and_no_square():
    game = Fight(hero("Aria"), "Ogre", squares="A1 Z1")
    game.do(Walk(to="F1"), ANN)
    assert places(game, "Aria") and moves.squares(game.encounter, SYSTEMS["5e"], game["Aria"])
    game.do(Walk(to="G1"), ANN)
    assert not places(game, "Aria") and not moves.squares(game.encounter, SYSTEMS["5e"], game["Aria"])


def test_where_moves_have_no_limit_nobody_backs_away():
    game = on_map(field(), "quint").add(statblock("Aria"), ANN, square="C1").add(statblock("Orc"), square="H1")
    assert places(game.begin(), "Aria") == ["Toward Orc"]


def test_a_dropped_weapon_is_named_for_its_owner_until_they_have_gone():
    game = on_map(field()).add(quad("Aria", weapon="Spear"), ANN, square="A1").add(quad("Borin"), BEA, square="A5")
    game.add(quad("Orc"), square="C1").begin().do(Attack(target="Orc"), ANN)
    assert (places(game, "Aria")[-1], places(game, "Borin")[-1]) == ("To the dropped Spear", "To Aria's Spear")
    assert places(game, "Borin", "Aria") == ["Toward Orc", "To your Spear"]
    game.do(Set(target="Aria", status="fled"))
    assert not any("Spear" in label for label in places(game, "Borin"))
