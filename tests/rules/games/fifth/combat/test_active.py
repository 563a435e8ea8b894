"""The rules that a fighter is under."""

import pytest

from rules.games.fifth.combat import (
    active,
    saves,
    space,
)
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.model.fight import Effect
from tests.rules.games.fifth.combat.builders import (
    known,
    mage,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, pc


def test_an_edge_is_named_by_its_own_label():
    assert known(Bout(mage()).give("Foe", "Prone")).test.notes() == ("advantage: target is Prone",)


def test_exhaustion_with_no_level_has_only_the_first_levels_rules():
    weary = Effect(name="Exhaustion", own=Mark(terms=Infliction(name="Exhaustion")))
    assert space.speed(staged(Bout(mage()), "Kit", effects=(weary,))["Kit"]) == 30


def test_a_spells_effect_that_is_given_by_name_has_its_usual_dice():
    game = Bout(mage()).give("Kit", "Divine Favor")
    game.attack("Foe", 10, 1, 4)
    assert game.lost() == 1 + 3 + 4


@pytest.mark.parametrize(("condition", "edge"), [("Poisoned", 1), ("Incapacitated", 0)])
def test_danger_sense_needs_them_able_to_act(condition, edge):
    game = Bout(pc("Barbarian 2")).give("Kit", condition)
    assert saves.Demand("dex", 10).test(game["Kit"]).edge == edge


@pytest.mark.parametrize(("figures", "borne"), [({}, True), ({"modifier": 1}, False)])
def test_an_effect_that_only_shares_a_spells_name_is_not_that_spell(figures, borne):
    assert bool(active.bears(Bout(mage()).give("Foe", "Bless", **figures)["Foe"], "Bless")) == borne
