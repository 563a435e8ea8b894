"""Which of a channel's parties is meant."""

import pytest

from db.routing import likeliest
from tests.support.game import ANN, Game, any_game, quad

QUAD, ANY = (Game(sheet.system).add(sheet, ANN).encounter for sheet in (quad("Ada"), any_game("Zed")))
EMPTY = Game("quint").encounter


def ended(fight):
    return fight.but(fight=fight.fight.but(phase="ended"))


@pytest.mark.parametrize(
    ("fight", "system", "meant"),
    [
        (None, None, QUAD),
        (None, "any", ANY),
        (ANY, "quad", QUAD),
        (EMPTY, None, EMPTY),
        (ended(EMPTY), None, QUAD),
        (ended(ANY), None, ANY),
        (None, "5e", None),
    ],
)
def test_the_game_named_then_the_open_fights_then_one_that_has_members(fight, system, meant):
    assert likeliest([EMPTY, QUAD, ANY], fight, system) is meant
