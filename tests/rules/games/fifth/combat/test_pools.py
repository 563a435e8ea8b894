"""Pools, and whether a feature can be used now."""

import pytest

from rules.games.fifth.combat import (
    pools,
)
from tests.rules.games.fifth.staging import play_of, staged
from tests.support.classes import Bout, pc


def hindrance(game, feature):
    return pools.hindrance(game["Kit"], game["Kit"].sheet.features.uses[feature])


def test_a_pool_that_is_full_again_leaves_no_count_behind():
    game = staged(Bout(pc("Monk 2")), "Kit", spent={"ki": 1})
    pools.spend(play := play_of(game), game["Kit"], "Ki", -1)
    assert play.current(game["Kit"]).spent == {}


def test_a_second_rage_adds_nothing():
    assert hindrance(Bout(pc("Barbarian 1")).use("Rage"), "Rage") == "adds nothing to the Rage that they have"


@pytest.mark.parametrize(("spent", "made", "allowed"), [({}, 0, True), ({"acted": True}, 0, False), ({}, 1, False)])
def test_reckless_attack_comes_before_any_attack_or_action(spent, made, allowed):
    game = staged(Bout(pc("Barbarian 5")), "Kit", spent, attacks_made=made)
    assert (hindrance(game, "Reckless Attack") is None) == allowed


@pytest.mark.parametrize(("bonus", "allowed"), [(False, True), (True, False)])
def test_a_spell_can_be_shaped_while_there_is_time_to_cast_one(bonus, allowed):
    game = staged(Bout(pc("Wizard 14")), "Kit", {"acted": True, "bonus": bonus})
    assert (hindrance(game, "Overchannel") is None) == allowed
