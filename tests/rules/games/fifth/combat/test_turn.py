"""How a turn starts, and what is left of it after each deed."""

import pytest

from rules.games.fifth.combat import (
    pools,
    state,
    turn,
)
from rules.model.fight import Effect
from tests.rules.games.fifth.combat.builders import (
    DEAD,
    beast,
    mage,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import play_of, staged
from tests.support.classes import Bout, pc
from tests.support.fifth import FIFTH, hero

CLAWS = sting("Bite"), sting("Claw"), sting("Tail"), sting("Spit")
ROUTINES = (("Bite",), ("Claw",)), (("Tail", "Spit"), ("Tail",))


@pytest.mark.parametrize(("held", "opening"), [(1, "Bite"), (2, "Tail"), (3, "Spit")])
def test_a_turn_opens_with_the_first_attack_of_the_routine_that_has_the_weapon_in_hand(held, opening):
    game = staged(Bout(mage(), wielding(beast(routines=ROUTINES), *CLAWS)), "Foe", weapon=held)
    game.passes()
    assert game["Foe"].weapon_name == opening


def test_multiattack_hands_over_its_next_weapon():
    game = Bout(wielding(beast("Kit", routines=ROUTINES), *CLAWS))
    game.attack("Foe", 2)
    assert game["Kit"].weapon_name == "Claw"


def test_extra_attack_keeps_the_weapon_in_hand():
    game = Bout(wielding(mage(attacks=2), *CLAWS))
    game.attack("Foe", 2, weapon="Tail")
    assert game["Kit"].weapon_name == "Tail"


def test_one_with_no_class_is_handed_their_second_light_weapon():
    game = Bout(hero("Kit", weapon="Dagger").with_weapon({"weapon": "Shortsword"}))
    game.attack("Foe", 2)
    assert game["Kit"].weapon_name == "Shortsword"


def test_a_frenzy_keeps_the_weapon_in_hand_for_its_bonus_attack():
    game = staged(Bout(wielding(pc("Barbarian 3"), *CLAWS)).use("Frenzy"), "Kit", {"bonus": False})
    game.attack("Foe", 2, weapon="Tail")
    assert (game.up, game["Kit"].weapon_name) == (["Kit"], "Tail")


def test_attacks_before_a_surge_keep_a_rage_going():
    game = Bout(pc("Barbarian 1, Fighter 2")).use("Rage").use("Action Surge")
    game.attack("Foe", 2)
    game.passes()
    assert game.effects("Kit") == ["Rage"]


@pytest.mark.parametrize(
    ("automatic", "autopilot"), [("autopilot", True), ("deadline", True), ("declared", False), (None, False)]
)
def test_the_autopilot_is_neither_a_hand_nor_a_declaration(automatic, autopilot):
    play = play_of(Bout(mage()))
    play.automatic = automatic
    assert (state.on_autopilot(play), turn.by_hand(play)) == (autopilot, False)


@pytest.mark.parametrize(
    ("classes", "before", "after"),
    [
        ("Fighter 1", {}, (True, False, True)),
        ("Fighter 1", {"bonus": True}, (True, True, True)),
        ("Rogue 2", {}, (False, True, False)),
        ("Rogue 2", {"acted": True}, (True, True, False)),
    ],
)
def test_a_dash_takes_the_bonus_action_if_it_can_and_else_the_action(classes, before, after):
    game = staged(Bout(pc(classes)), "Kit", before)
    turn.dash_on(play := play_of(game), game["Kit"])
    kit = play.current(game["Kit"])
    assert (kit.kit.turn.acted, kit.kit.turn.bonus, kit.committed) == after


def test_one_whose_turn_is_lost_does_not_dodge():
    game = staged(Bout(mage()), "Kit", effects=(Effect(name="Dazed", skip=True, counting=True),))
    FIFTH.guard(play := play_of(game), game["Kit"])
    assert not play.current(game["Kit"]).kit.turn.dodging


def test_the_autopilot_keeps_its_surge_once_the_fight_is_won():
    game = staged(staged(Bout(pc("Fighter 2")), "Kit", {"acted": True, "made": ("Longsword",)}), "Foe", **DEAD)
    play = play_of(game)
    play.automatic = "autopilot"
    turn.carry_on(play, game["Kit"])
    assert pools.left(play.current(game["Kit"]), "Action Surge") == 1
