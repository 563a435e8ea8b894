"""What attacks and spells are reckoned to be worth."""

import pytest

from rules.games.fifth.combat import (
    estimates,
)
from rules.games.fifth.model.powers import Infliction, Power
from tests.rules.games.fifth.combat.builders import (
    flat,
    knowing,
    mage,
    power,
    spell_of,
    sting,
    wielding,
)
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH


def promise(game, spell, target="Foe"):
    return FIFTH.spell_promise(game.fight, game["Kit"], spell_of(game, spell), game[target])


def test_a_save_that_follows_a_hit_adds_its_damage_and_its_condition():
    """It hits 80% of the time, and the save fails half the time. A condition is reckoned as 3."""
    venom = Power(save="con", dc=11, half=True, damage=flat(8), inflicts=(Infliction(name="Poisoned"),))
    game = Bout(wielding(mage(), sting(follows=venom)))
    assert estimates.of_attack(game.fight, game["Kit"], game["Foe"], 0) == pytest.approx(0.8 * (1 + 6 + 1.5))


def test_half_on_a_miss_counts():
    game = Bout(knowing(mage(), power(attack="ranged", half=True, damage=flat(10))))
    assert promise(game, "Zap") == pytest.approx(0.8 * 10 + 0.2 * 5)


def test_a_weapon_that_only_stands_in_for_sneak_attack_is_worth_nothing():
    game = Bout(wielding(pc("Rogue 1"), sting("Sneak Attack")))
    assert estimates.of_attack(game.fight, game["Kit"], game["Foe"], 0) == 0


def test_a_power_is_worth_nothing_against_a_kind_that_it_spares():
    assert promise(Bout(knowing(mage(), power(damage=flat(10), spares=("humanoid",)))), "Zap") == 0


@pytest.mark.parametrize(("classes", "harmed"), [("Wizard 1", ["Kit", "Pal", "Foe"]), ("Wizard 2", ["Kit", "Foe"])])
def test_a_sculpted_spell_is_reckoned_to_spare_friends_but_not_its_caster(classes, harmed):
    game = Bout(pc(classes, spells=["Burning Hands"]), ally=dummy("Pal"))
    assert [name for name in game.order if promise(game, "Burning Hands", name)] == harmed


@pytest.mark.parametrize(("life", "sleeps"), [(10, True), (11, False)])
def test_a_pool_is_trusted_with_up_to_half_its_average(life, sleeps):
    lull = power(amount="20", gives="pool", inflicts=(Infliction(name="Unconscious"),))
    assert bool(promise(Bout(knowing(mage(), lull), dummy(hp=life)), "Zap")) == sleeps


@pytest.mark.parametrize(
    ("condition", "hinders"), [("Poisoned", True), ("Reckless Attack", False), ("Countercharm", False)]
)
def test_a_condition_is_worth_something_only_if_it_hinders_attacks(condition, hinders):
    assert bool(promise(Bout(knowing(mage(), power(inflicts=(Infliction(name=condition),)))), "Zap")) == hinders
