"""What is left of a turn, and of a day."""

import pytest

from rules.games.fifth.combat import (
    economy,
)
from tests.rules.games.fifth.combat.builders import (
    beast,
    flat,
    knowing,
    mage,
    power,
    spell_of,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout, pc
from tests.support.fifth import Fight, hero


def test_a_monk_with_one_weapon_still_has_an_unarmed_strike():
    game = Bout(pc("Monk 1", weapon="Quarterstaff"))
    game.attack("Foe", 2)
    assert (game.up, "unarmed" in game["Kit"].weapon_name.lower()) == (["Kit"], True)


def test_only_the_bonus_attack_of_two_weapons_goes_without_its_modifier():
    game = Bout(pc("Fighter 5", weapon="Dagger", weapons=["Shortsword"]))
    game.attack("Foe", 10, 1)
    game.attack("Foe", 10, 1, weapon="Shortsword")
    assert game.lost() == 4 + 4
    game.strike("Kit", "Foe", 10, 1, weapon="Dagger")
    assert game.lost() == 8 + 4
    game.attack("Foe", 10, 1, weapon="Dagger")
    assert game.lost() == 12 + 1


def test_a_monster_with_slots_spends_them():
    game = Fight("Mage", hero())
    assert economy.takes_slot(game["Mage"], spell_of(game, "Fireball", "Mage"))


def test_a_rage_bars_spells_but_not_one_that_still_lasts():
    game = Bout(pc("Barbarian 1, Cleric 3", spells=["Spiritual Weapon", "Bless"]))
    game.cast("Spiritual Weapon", "Foe", 2, free=True)
    game.use("Rage")
    assert [economy.silenced_by(game["Kit"], spell_of(game, name)) for name in ("Bless", "Spiritual Weapon")] == [
        "Rage",
        None,
    ]


@pytest.mark.parametrize(
    ("classes", "feature", "left"),
    [("Druid 2", "Wild Shape", 2), ("Druid 20", "Wild Shape", None), ("Fighter 1", "Second Wind", 1)],
)
def test_a_features_uses_are_counted_unless_they_have_no_limit(classes, feature, left):
    game = Bout(pc(classes))
    assert economy.uses_left(game["Kit"], spell_of(game, feature)) == left


def test_a_lasting_spell_takes_its_own_time_first_and_another_afterwards():
    game = Bout(mage("Heat Metal"))
    assert economy.time_of(game["Kit"], spell_of(game, "Heat Metal")) == "action"
    game.cast("Heat Metal", "Foe", 1, 1)
    assert economy.time_of(game["Kit"], spell_of(game, "Heat Metal")) == "bonus"


@pytest.mark.parametrize(("bonus", "time"), [(False, "bonus"), (True, "action")])
def test_a_spell_is_quickened_only_with_the_bonus_action_to_spare(bonus, time):
    game = Bout(pc("Sorcerer 3", picks={"Metamagic": "Quickened Spell"}, spells=["Fire Bolt"])).use("Quickened Spell")
    assert economy.time_of(staged(game, "Kit", {"bonus": bonus})["Kit"], spell_of(game, "Fire Bolt")) == time


@pytest.mark.parametrize(("sequels", "waits"), [(("Zap",), True), ((), False)])
def test_a_turn_waits_for_a_power_that_may_close_multiattack(sequels, waits):
    sheet = knowing(beast("Kit", preludes=("Zap",), sequels=sequels), power(damage=flat(1)))
    game = staged(Bout(sheet), "Kit", {"acted": True, "made": ("Longsword",)}, committed=True)
    assert economy.bonus_left(game["Kit"]) == waits


@pytest.mark.parametrize(("cast", "waits"), [(True, True), (False, False)])
def test_a_turn_waits_for_a_free_use_only_of_a_spell_that_lasts(cast, waits):
    game = Bout(knowing(mage(), power(time="free", again="free", rounds=10, damage=flat(1))))
    if cast:
        game.cast("Zap", "Foe", free=True)
    assert economy.bonus_left(game["Kit"]) == waits
