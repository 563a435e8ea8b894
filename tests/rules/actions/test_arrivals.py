"""A foe's life, given as they are added."""

import pytest

from rules.actions.arrivals import AddFoes
from rules.actions.table import Configure
from rules.games.registry import SYSTEMS
from tests.support.game import Game


@pytest.mark.parametrize("system", ["quad", "quint", "5e"])
def test_life_changes_nothing_else_about_a_stock_foe(system):
    game, sheet = Game(system), SYSTEMS[system].foes[0]
    game.do(AddFoes(foe=sheet.name, count=2, options={"life": 77}))
    assert [(f.life, f.max_life, f.sheet) for f in game.fight.fighters] == [(77, 77, sheet)] * 2


def test_life_that_is_given_is_not_rolled():
    game = Game("5e")
    game.do(Configure(changes={}, options={"foe_hp": "rolled"}))
    game.do(AddFoes(foe="Goblin", options={"life": 7}), dice=[])
    assert game["Goblin"].life == 7
