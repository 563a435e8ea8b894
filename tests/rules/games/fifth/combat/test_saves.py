"""Saves and checks."""

import pytest

from rules.dice import total
from rules.games.fifth.combat import (
    saves,
)
from rules.games.fifth.model.powers import Infliction
from tests.rules.games.fifth.combat.builders import (
    knowing,
    mage,
    power,
)
from tests.support.classes import Bout, pc


def test_a_hold_is_slipped_with_the_skill_that_advantage_makes_the_better():
    game = Bout(pc("Barbarian 1", skills="acrobatics +5")).use("Rage")
    test = saves.slipping_test(game["Kit"])
    assert (total(test.bonus), test.edge) == (3, 1)


@pytest.mark.parametrize(("save", "effects"), [(9, ["Poisoned"]), (8, ["Poisoned", "Prone"])])
def test_a_worse_effect_needs_the_save_to_fail_by_its_margin(save, effects):
    both = Infliction(name="Poisoned"), Infliction(name="Prone", margin=5)
    game = Bout(knowing(mage(), power(save="con", inflicts=both)))
    game.cast("Zap", "Foe", save)
    assert game.effects("Foe") == effects


@pytest.mark.parametrize(("ally", "bonus"), [(True, 3), (False, 0)])
def test_a_paladins_aura_is_for_their_own_side(ally, bonus):
    paladin = pc("Paladin 6", name="Pal")
    game = Bout(mage(), ally=paladin) if ally else Bout(mage(), paladin)
    assert total(saves.auras(game.fight, game["Kit"])) == bonus
