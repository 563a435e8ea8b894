"""Traits that act by themselves."""

import pytest

from rules.dice import Part
from rules.games.fifth.combat import (
    torch,
)
from rules.games.fifth.model.monster import Trait
from rules.games.fifth.model.powers import Area, Power
from tests.rules.games.fifth.combat.builders import (
    FALLEN,
    beast,
    flat,
    mage,
)
from tests.rules.games.fifth.staging import play_of, staged, walled
from tests.support.classes import Bout, dummy
from tests.support.fifth import FIFTH


def scorching(does):
    burn = Power(area=Area("sphere", 30), targets=0, damage=flat(3, "fire"))
    return beast(traits=(Trait(name="Heat", does=does, power=burn),))


@pytest.mark.parametrize("does", ["aura as its turn starts", "aura as its turn ends"])
@pytest.mark.parametrize(("changes", "lost"), [({}, 3), (FALLEN, 0)])
def test_an_aura_needs_its_bearer_standing(does, changes, lost):
    game = staged(Bout(mage(), scorching(does)), "Foe", **changes)
    play = play_of(game)
    FIFTH.begin_turn(play, game["Foe"])
    FIFTH.finish_turn(play, play.current(game["Foe"]))
    assert 500 - play.current(game["Kit"]).life == lost


@pytest.mark.parametrize(("turn", "acts"), [("waiting", True), ("up", False)])
def test_a_fallen_troll_is_owed_the_start_of_a_turn_and_no_more(turn, acts):
    game = staged(Bout(mage(), "Troll"), "Troll", in_kit={"rising": True}, turn=turn, **FALLEN)
    assert FIFTH.can_act(game["Troll"]) == acts


def test_no_damage_is_not_absorbed():
    game = Bout(mage(), "Shambling Mound")
    FIFTH.soak(play := play_of(game), game["Shambling Mound"], (Part("", 0),), "lightning")
    assert not play.events


def test_a_torch_is_not_for_a_troll_on_their_own_side():
    game = staged(Bout(mage(), "Troll", dummy()), "Troll", in_kit={"rising": True}, **FALLEN)
    assert torch.to_burn(game.fight, game["Kit"]).name == "Troll"
    assert torch.to_burn(game.fight, game["Foe"]) is None


def test_a_torch_needs_a_way_to_the_troll():
    game = staged(Bout(mage(), "Troll", squares="A1 C1"), "Troll", in_kit={"rising": True}, **FALLEN)
    walled(game, "wall", (1, 0), (1, 1), (0, 1))
    assert torch.to_burn(game.fight, game["Kit"]) is None
