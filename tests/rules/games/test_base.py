"""What a game gets with no code of its own."""

import pytest

from rules.actions.mapping import Draw
from rules.core.play import Actor, Play
from rules.games.any.system import AnyGame
from rules.games.base import Game
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked
from tests.support.game import ANN, any_game
from tests.support.maps import field, on_map


class OnAMap(AnyGame):
    positions = "map"
    feet_to_close, attack_or_approach = Game.feet_to_close, Game.attack_or_approach


@pytest.mark.parametrize(
    ("start", "wall", "end", "attacks"),
    [("B1", None, "B1", 1), ("E1", None, "B1", 1), ("N1", None, "H1", 0), ("E1", "C1", "E1", 0)],
)
def test_the_autopilot_closes_in_and_attacks_if_there_is_a_way(monkeypatch, start, wall, end, attacks):
    monkeypatch.setitem(SYSTEMS, "any", OnAMap())
    orc, aria = (any_game(name, attack="d20", damage="1", defense=10) for name in ("Orc", "Aria"))
    game = on_map(field(height=1), "any").add(orc, square=start).add(aria, ANN, square="A1")
    if wall:
        game.do(Draw(terrain="wall", squares=wall))
    game.set(autopilot=True).begin()
    assert (game["Orc"].square, len(game.events(Attacked))) == (end, attacks)


@pytest.mark.parametrize(("start", "wall", "feet"), [("B1", None, 0), ("E1", None, 20), ("E1", "C1", None)])
def test_it_knows_how_far_off_a_target_is_if_there_is_a_way(monkeypatch, start, wall, feet):
    monkeypatch.setitem(SYSTEMS, "any", system := OnAMap())
    game = on_map(field(height=1), "any").add(any_game("Orc"), square=start).add(any_game("Aria"), ANN, square="A1")
    if wall:
        game.do(Draw(terrain="wall", squares=wall))
    play = Play(game.begin().encounter, system, Actor(), game.dice, now=0)
    assert system.feet_to_close(play, game["Orc"], game["Aria"], True) == feet
