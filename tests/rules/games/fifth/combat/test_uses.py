"""What a feature costs, and what it does beyond its power."""

import pytest

from rules.games.fifth.combat import (
    shapes,
)
from rules.model.events import Attacked
from tests.rules.games.fifth.combat.builders import (
    attacked,
    names,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import caused, staged
from tests.support.classes import Bout, dummy, pc


def test_lay_on_hands_takes_no_more_than_the_wound():
    game = staged(Bout(pc("Paladin 2")), "Kit", life=96)
    game.cast("Lay on Hands", "Kit")
    assert (game["Kit"].life, game.left("Lay on Hands")) == (100, 6)


def test_a_shape_that_is_not_named_is_the_best_that_walks_and_keeps_the_druids_proficiency():
    game = Bout(pc("Druid 5"))
    game.cast("Wild Shape", "Kit")
    assert shapes.beast_of(game["Kit"]) in ("Ape", "Black Bear")  # CR 1/2, two attacks and 19 HP
    assert game["Kit"].sheet.proficiency.value == 3


def test_of_two_beasts_that_are_as_strong_the_one_that_swims_comes_last():
    assert names(shapes.best_first(("Reef Shark", "Warhorse"))) == ["Warhorse", "Reef Shark"]


def hunter(sweep, **changes):
    bows = (sting(name, reach=None, near=80, far=320) for name in ("Bow", "Sling"))
    sheet = wielding(pc("Ranger 11", picks={"Multiattack": sweep}), sting("Club"), *bows)
    return staged(Bout(sheet, dummy(), dummy("Bog"), dummy("Cur")), "Kit", **changes)


@pytest.mark.parametrize(("held", "used"), [(0, "Bow"), (2, "Sling")])
def test_a_volley_is_with_the_missile_in_hand_or_else_takes_one_up_as_any_attack_would(held, used):
    game = hunter("Volley", weapon=held).use("Volley", 2, 2)
    assert ([shot.weapon for shot in game.events(Attacked)], game["Kit"].weapon_name) == ([used, used], used)


@pytest.mark.parametrize("sweep", ["Volley", "Whirlwind Attack"])
def test_with_no_map_a_sweep_begins_with_their_own_target(sweep):
    game = hunter(sweep)
    assert attacked(staged(game, "Kit", last_target=game["Cur"].id).use(sweep, 2, 2)) == ["Cur", "Foe"]


@pytest.mark.parametrize("sweep", ["Volley", "Whirlwind Attack"])
def test_a_sweep_passes_over_their_charmer(sweep):
    assert attacked(caused(hunter(sweep), "Kit", "Charmed", by="Foe").use(sweep, 2, 2)) == ["Bog", "Cur"]
