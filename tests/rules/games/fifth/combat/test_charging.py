"""What monsters' traits ask about an attack, and add to a hit."""

import pytest

from rules.actions.moving import Walk
from tests.rules.games.fifth.combat.builders import (
    known,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import dummy
from tests.support.fifth import Fight


@pytest.mark.parametrize(("round_", "turn", "edge"), [(1, "waiting", 1), (1, "done", 0), (2, "waiting", 0)])
def test_an_assassin_has_advantage_on_one_who_has_yet_to_act_in_the_fight(round_, turn, edge):
    game = staged(Fight("Assassin", dummy()), "Foe", turn=turn)
    game.encounter = game.encounter.but(fight=game.fight.but(round=round_))
    assert known(game, "Assassin").test.edge == edge


@pytest.mark.parametrize(("spent", "charged"), [({}, True), ({"bonus": True}, False)])
def test_a_charge_does_not_follow_a_bonus_action(spent, charged):
    assert known(staged(Fight("Boar", dummy()), "Boar", spent), "Boar").facts["charged"] == charged


@pytest.mark.parametrize(("start", "charged"), [("A1", True), ("B1", False)])
def test_a_charge_counts_only_the_ground_that_was_gained(start, charged):
    game = staged(Fight("Boar", dummy(), squares=f"{start} F1"), "Boar", moved=10)
    game.do(Walk(to="E1"))
    assert known(game, "Boar").facts["charged"] == charged


@pytest.mark.parametrize(("save", "square"), [(13, "I1"), (14, "G1")])
def test_a_charge_drives_back_only_one_who_fails_the_save(save, square):
    game = Fight("Minotaur", dummy(), squares="A1 G1")
    game.do(Walk(to="E1"))
    game.attack("Foe", 15, 1, 1, 1, 1, save, weapon="Gore")
    assert game["Foe"].square == square


def test_last_turns_run_is_no_charge():
    game = Fight("Boar", dummy(), squares="A1 F1")
    game.do(Walk(to="E1"))
    game.passes(2)
    assert not known(game, "Boar").facts["charged"]
