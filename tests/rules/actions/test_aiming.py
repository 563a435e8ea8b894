"""Whom a declared deed is aimed at, and how it is aimed again."""

import pytest

from rules.actions.casting import Cast
from rules.actions.declaring import Resolve
from rules.actions.deeds import Attack, Engage
from rules.actions.gm import Set
from rules.actions.mapping import NamePlace
from rules.actions.moving import Walk
from rules.games.quad.movement import Move
from rules.model.events import Attacked, SpellCast
from tests.support.game import ANN, Game, quad, statblock
from tests.support.maps import field, on_map


@pytest.mark.parametrize(("toward", "square"), [("Bridge", "A3"), ("Bridge T", "H3")])
def test_a_move_to_a_place_is_not_taken_for_a_fighter_whose_name_begins_so(toward, square):
    game = on_map(field(), pace="declared").add(quad("Aria"), ANN, square="E3").add(quad("Bridge Troll"), square="I3")
    game.do(NamePlace(name="Bridge", square="A3"))
    game.begin().do(Walk(toward=toward), ANN)
    game.do(Set(target="Bridge Troll", player=ANN))
    game.do(Resolve())
    assert game["Aria"].square == square


def test_nor_is_a_move_to_a_thrown_weapon():
    game = Game("quad", distance=10).add(quad("Aria", weapon="Spear"), ANN).add(quad("Spearman")).begin()
    game.do(Attack(target="Spearman"), ANN)
    game.do(Set(target="Spearman", position=-20, player=ANN))
    game.passes()
    game.set(order="declared").do(Move(toward="Spear", by="Aria"), ANN)
    game.do(Resolve())
    assert game["Aria"].position == 10


@pytest.mark.parametrize("deed", [Attack(target=2), Attack(target="orc"), Engage(target=2), Engage()])
def test_a_blow_turns_to_another_however_its_target_was_given(deed):
    game = Game("quint", pace="declared").add(statblock("Aria"), ANN).add(statblock("Orc")).add(statblock("Wolf"))
    game.begin().do(deed, ANN)
    game.do(Set(target="Orc", status="fled"))
    game.do(Resolve())
    assert game.events(Attacked)[0].target.name == "Wolf"


@pytest.mark.parametrize("aim", [{"picked": (2, 3, 4)}, {"target": "foes"}])
def test_a_spell_keeps_those_of_its_targets_who_are_left(aim):
    game = Game("quint", pace="declared").add(statblock("Aria"), ANN).add(statblock("Orc"), count=3).begin()
    game.do(Cast(spell="Zap", damage="1", **aim), ANN)
    game.do(Set(target="Orc 2", status="fled"))
    game.do(Resolve())
    assert [target.name for target in game.event(SpellCast).targets] == ["Orc 1", "Orc 3"]
