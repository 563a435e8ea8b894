"""What a sheet's card, its cells and /rules say of weapons, spells and traits."""

import pytest

from rules.games.fifth import library
from rules.games.fifth.model.arms import arm_cells, armed, empowered, listed_arm
from rules.games.fifth.model.describing import trait_words
from rules.games.fifth.model.entries import sort_wards
from rules.games.fifth.model.headings import speed_in
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.monster import Feature, Monster
from rules.games.fifth.model.powers import Arm, Damage, Infliction
from rules.games.fifth.reference import listed
from tests.support.classes import pc
from tests.support.fifth import hero, monster


def entry(name):
    return next(listed(name)).text


@pytest.mark.parametrize(
    ("weapon", "dice", "die"), [("Dagger", "1d4", "1d6"), ("Club", "1d8", "1d8"), ("Club", "2d4", "2d4")]
)
def test_a_monks_die_replaces_only_a_smaller_one(weapon, dice, die):
    arm = listed_arm(weapon).but(damage=(Damage(dice, "piercing"),))
    assert empowered(arm, 6).damage == (Damage(die, "piercing"),)


@pytest.mark.parametrize(("dice", "die"), [("1d4+1", "1d4+1"), ("3", "1d6")])
def test_a_monks_die_must_do_better_on_average(dice, die):
    assert empowered(listed_arm("Club").but(damage=(Damage(dice, None),)), 6).damage[0].dice == die


def test_a_weapon_that_does_no_damage_has_no_type_to_change():
    assert armed("Net", Arm(name="Net"), {"damage_type": "fire"}).damage == ()


@pytest.mark.parametrize(
    ("figures", "cells"),
    [
        ({}, ("0", "")),
        ({"damage": (Damage("1d6", "fire"),)}, ("1d6 fire", "")),
        ({"damage": (Damage("1d6", "fire"),), "adds_modifier": True}, ("", "fire")),
        ({"damage": (Damage("1d6", None),), "adds_modifier": True}, ("", "")),
    ],
)
def test_a_weapons_cells_give_its_damage_or_if_that_is_derived_its_type(figures, cells):
    written = arm_cells(Arm(name="Brand", **figures))
    assert (written["damage"], written["damage_type"]) == cells


def test_a_weapon_with_no_distances_is_used_from_5_ft():
    assert Arm(name="Brand", reach=None).comfortable == 5


@pytest.mark.parametrize(
    ("typed", "types"),
    [("nonmagical slashing", {"slashing"}), ("nonmagical attacks", {"bludgeoning", "piercing", "slashing"})],
)
def test_a_ward_against_the_nonmagical_covers_every_weapon_unless_it_names_some(typed, types):
    assert {ward.type for ward in sort_wards(typed).damage} == types


@pytest.mark.parametrize(("typed", "feet"), [("10 ft., swim 40 ft.", 10), ("10 ft., fly 60 ft.", 60), ("swim 40", 40)])
def test_speed_is_the_better_of_walking_and_flying_or_else_any(typed, feet):
    assert speed_in(typed) == feet


@pytest.mark.parametrize(
    ("terms", "lasts"), [({}, None), ({"until": "caster's end"}, "until the end of its source's next turn")]
)
def test_an_effect_says_when_it_ends_with_its_sources_turn(terms, lasts):
    assert Mark(terms=Infliction(name="Stunned", **terms)).lasts() == lasts


def test_a_monster_lists_what_is_left_to_the_gm_and_keeps_only_the_text_of_that():
    features = (
        Feature("Keen Smell", "trait", "no", "It smells."),
        Feature("Pack Tactics", "trait", "wholly", "It gangs up."),
    )
    wolf = monster("Wolf").but(monster=Monster(features=features))
    assert wolf.notes()["Left to the GM"] == ["Keen Smell"]
    assert wolf.owners_text() == [("Keen Smell", "It smells.")]


def test_only_a_monster_with_a_multiattack_is_said_to_have_one():
    assert monster("Brown Bear").notes()["Attacks"][0] == "Multiattack: Bite, Claws"
    assert [line.partition(":")[0] for line in monster("Wolf").notes()["Attacks"]] == ["Bite"]


def test_a_trait_with_a_power_gives_its_figures():
    assert "Death Burst (within 5 ft, DC 11 Dex save for half, 2d6 fire)" in trait_words(
        monster("Magma Mephit").monster
    )


def test_a_feature_is_told_by_its_figures_if_it_has_any_and_else_in_words():
    kit = pc("Paladin 14, Barbarian 1", spells=["Mage Armor"])
    said = {spell.name: kit.spell_words(spell) for spell in kit.spells}
    assert said["Rage"].startswith("A bonus action")
    assert said["Mage Armor"].startswith("1st level")
    assert said["Lay on Hands (cure)"] == "ends Poisoned or Diseased"
    assert "DC 16 Wis save" in said["Turn the Unholy"]


def test_a_spell_with_nothing_to_tell_has_no_words():
    sheet = hero(spells=["Glow"])
    assert sheet.spell_words(sheet.spells[0]) is None


def test_rules_lists_a_monsters_spells_by_name_and_a_spell_without_gaps():
    assert "Spells, at DC 12: Light, Sacred Flame" in entry("Acolyte")
    assert entry("Fire Bolt").startswith("Cantrip, 120 ft, an attack roll, 1d10 fire")
    assert entry("Mage Hand") == "Cantrip, 30 ft. What it does is the GM's to rule."


def test_a_listed_spell_whose_condition_is_not_played_says_that_the_gm_rules():
    spells = library.spells().items()
    sheet = hero(spells=[next(name for name, power in spells if power.automated == "no" and power.inflicts)])
    assert sheet.spell_words(sheet.spells[0]).endswith("for the GM to rule")
