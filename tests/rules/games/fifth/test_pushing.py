"""Where a push leaves its target."""

import pytest

from rules.core.play import Actor, Play
from rules.games.fifth.combat.pushing import push
from tests.support.fifth import FIFTH, Fight, hero


def pushed(target, squares, *bystanders):
    game = Fight(hero(), target, *bystanders, squares=squares)
    play = Play(game.encounter, FIFTH, Actor(), game.dice, now=0)
    push(play, game["Brenna"], game[target], 10, "a shove")
    return play.current(game[target]).square


@pytest.mark.parametrize("way", ["F5 H5", "D5 B5", "E6 E8", "E4 E2", "F6 H8", "D4 B2", "F4 H2", "D6 B8"])
def test_it_is_straight_away_from_the_pusher_in_every_direction(way):
    start, end = way.split()
    assert pushed("Orc", f"E5 {start}") == end


def test_a_large_creature_is_not_in_its_own_way_but_another_is():
    assert pushed("Ogre", "E5 F5") == "H5"
    assert pushed("Orc", "E5 E6 E8", "Goblin") == "E7"
