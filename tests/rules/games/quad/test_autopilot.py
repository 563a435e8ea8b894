"""Which weapon Quad's autopilot takes, and when it closes in."""

import pytest

from rules.actions.gm import PlayNpcs
from rules.model.events import Attacked
from tests.support.game import ANN, Game, armed, quad


def orc(*weapons, **options):
    sheet = quad("Orc", **options)
    for weapon in weapons:
        sheet = armed(sheet, weapon)
    return sheet


def facing(npc, feet, **ada):
    return Game("quad", distance=feet).add(npc).add(quad("Ada", **ada), ANN).begin()


def attacks(game):
    game.do(PlayNpcs())
    return [(event.manner, event.weapon) for event in game.events(Attacked)]


@pytest.mark.parametrize(
    ("weapons", "manner"), [(["Knife"], "melee"), (["Knife", "Club"], "thrown"), (["Knife", "Knife"], "thrown")]
)
def test_it_throws_any_weapon_but_its_last(weapons, manner):
    assert attacks(facing(orc(*weapons), 15)) == [(manner, "Knife")]
