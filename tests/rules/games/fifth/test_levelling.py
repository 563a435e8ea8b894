"""A sheet takes a class, gains levels and makes choices."""

from pathlib import Path

import pytest

from rules import limits
from rules.files.sheet_files import read_sheets, write_json
from rules.games.fifth import library
from rules.games.fifth.classes import levelling
from rules.games.fifth.classes.builds import BUILDS
from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import ENTRIES
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.reference import listed
from rules.model.training import Training
from rules.refusal import Refusal
from tests.library.feature_share import report
from tests.rules.games.fifth import test_devout, test_mages, test_species, test_warriors  # noqa: F401  (they prove)
from tests.support.classes import PROVEN, Bout, pc, proves
from tests.support.fifth import FIFTH, hero, monster, taught
from tests.support.game import ScriptedDice


def built(classes, level=None, species=None):
    return FifthSheet.from_training("Kit", Training(classes, level, species))


def test_a_class_keeps_the_figures_that_were_given_and_makes_no_choice():
    given = hero(level=5, hp=44, ac=18, speed=35, slots="9", hit_die=6, saves="dex")
    sheet = given.trained(Training("Paladin"))
    assert sheet.but(classes=(), spells=(), attacks=1) == given
    assert (sheet.attacks, [pick.chosen for pick in sheet.picks()]) == (2, [[]])


@proves("Spellcasting", "Extra Attack")
@pytest.mark.parametrize(
    ("classes", "slots", "attacks", "die"),
    [
        ("Paladin 5", (4, 2), 2, 10),
        ("Fighter 20", (), 4, 10),
        ("Fighter 5 / Barbarian 6", (), 2, 12),
        ("Paladin 5, Wizard 3", (4, 3, 2), 2, 10),
        ("Ranger 1 Cleric 2", (3,), 1, 8),
        ("Sorcerer 3 and Warlock 3", (4, 4), 1, 6),
    ],
)
def test_slots_attacks_and_hit_die(classes, slots, attacks, die):
    sheet = pc(classes)
    assert (sheet.slots, sheet.attacks, sheet.hit_die) == (slots, attacks, die)


@proves("Fast Movement", "Unarmored Movement")
def test_speed():
    assert [pc(*who).speed for who in (("Barbarian 5",), ("Monk 18",), ("Monk 2", "Dwarf"))] == [40, 60, 35]


@proves("Unarmored Defense", "Defense", "Draconic Resilience", "Dwarven Toughness", "Primal Champion")
@pytest.mark.parametrize(
    ("who", "life", "ac", "strength"),
    [
        (("Barbarian", 1), 14, 14, 16),
        (("Barbarian", 20), 285, 19, 24),
        (("Monk", 5), 38, 16, 13),
        (("Paladin", 2), 20, 19, 16),
        (("Sorcerer", 3), 23, 15, 9),
        (("Cleric", 3, "Hill Dwarf"), 30, 17, 13),
    ],
)
def test_a_built_characters_figures(who, life, ac, strength):
    sheet = built(*who)
    assert (sheet.life, sheet.ac, sheet.strength) == (life, ac, strength)


@pytest.mark.parametrize("name", BUILDS)
def test_levelling_a_built_character_comes_to_the_same_as_building_it_there(name):
    sheet = built(name, 1)
    for level in (4, 5, 11, 20, 7):
        sheet, fresh = sheet.trained(Training(name, level)), built(name, level)
        assert sheet.but(spells=(), picked=()) == fresh.but(spells=(), picked=())
        assert set(sheet.spells) == set(fresh.spells)
        assert all(spell.feature or spell.heal or spell.name in library.spells() for spell in sheet.spells)


def test_a_level_keeps_the_owners_changes_and_says_what_was_gained():
    old = taught(built("Monk", 4).revised({"hp": 50}), "Bless")
    new = old.trained(Training("Monk", 5))
    assert (new.life, new.spell("Bless")) == (57, old.spell("Bless"))
    assert new.gains_since(old) == [
        "Now Human Monk 5.",
        "Gained: Extra Attack, Stunning Strike.",
        "Ki 5 (short rest), from 4",
    ]


def test_a_level_goes_to_the_class_that_is_named():
    sheet = pc("Fighter 3, Rogue 2").trained(Training("Fighter", 7))
    assert (sheet.summary().split(", ")[1], sheet.life) == ("Fighter 5 / Rogue 2", 118)


def test_editing_a_sheet_brings_its_features_along():
    sheet = pc("Barbarian 9").revised({"level": 10, "cha": 20, "hp": 77})
    assert (sheet.classes[0].level, sheet.life, sheet.spell("Intimidating Presence").power.dc) == (10, 77, 17)


@proves("Additional Fighting Style")
def test_a_new_pick_takes_the_place_of_the_earliest():
    sheet = pc("Fighter 10", picks={"Fighting Style": "Archery, Defense"}).choosing("Fighting Style", ["Dueling"])
    assert sheet.picks()[0].chosen == ["Defense", "Dueling"]
    assert sheet.trained(Training("Wizard")).picked == ()


@proves("Domain Spells", "Oath Spells")
def test_a_subclass_brings_its_spells_unless_it_is_another_books():
    assert pc("Cleric 5").spell("Revivify") and pc("Paladin 3").spell("Sanctuary")
    war = levelling.with_classes(hero().but(other_subclasses=(("Cleric", "War Domain"),)), "Cleric 5")
    assert [spell.name for spell in war.spells] == ["Turn Undead"] and "Disciple of Life" not in war.features.names


@pytest.mark.parametrize(
    ("training", "saying"),
    [
        (("Artificer",), "not a class"),
        (("Fighter, Rogue",), "each class with its level"),
        (("Fighter 15, Rogue 6",), "20 at most"),
        (("Fighter 0",), "at least one level"),
        (("Fighter 2, Fighter 3",), "once"),
        (("Fighter 3", 4), "come to level 3"),
        (("Fighter", 1, "Goliath"), "not a listed species"),
    ],
)
def test_what_cannot_be_meant_is_refused(training, saying):
    with pytest.raises(Refusal, match=saying):
        built(*training)


def test_a_monster_takes_no_class():
    with pytest.raises(Refusal, match="stat block"):
        monster("Ogre").trained(Training("Fighter"))


@pytest.mark.parametrize(("typed", "name"), [("wood elf", "Elf"), ("half orc", "Half-Orc"), ("Elf (High)", "High Elf")])
def test_a_species_by_its_words(typed, name):
    assert levelling.species_named(typed) == name


def test_the_ready_made_rogues_old_weapon_does_not_add_sneak_attack_twice():
    burglar = next(sheet for sheet in FIFTH.ready_made if sheet.name == "Burglar")
    fight = Bout(burglar).give("Foe", "Restrained")
    fight.attack("Foe", 10, 10, 1, 1, 1, 1, weapon="Sneak Attack (rapier)")
    assert fight.lost() == 8


def test_a_sheet_file_keeps_a_class():
    sheet = built("Sorcerer 3, Warlock 3", species="Dragonborn")
    assert read_sheets(write_json([sheet]), ScriptedDice()).sheets == [sheet]


def test_every_feature_has_an_entry_that_rules_explains_and_a_test_of_its_figure():
    named = {name for table in tables().classes.values() for name in table.features}
    assert named | {trait for table in tables().species.values() for trait in table.traits} <= ENTRIES.keys()
    assert {name for name, entry in ENTRIES.items() if entry.grants} == PROVEN
    for name, entry in ENTRIES.items():
        assert any(topic.text.startswith(entry.words) for topic in listed(name))


def test_the_manual_gives_the_share_that_the_command_prints():
    assert report() in (Path(__file__).parents[4] / "docs" / "classes.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("typed", "saying"), [("Fighter 3, Rogue", "each class with its level"), ("5", "5. is not a")])
def test_a_class_needs_its_level_beside_another_and_a_level_its_class(typed, saying):
    with pytest.raises(Refusal, match=saying):
        hero(level=5).trained(Training(typed))


def test_a_class_with_no_number_has_what_is_left_of_the_level():
    assert built("Fighter 3, Rogue", 5).classes == (("Fighter", 3), ("Rogue", 2))


def test_a_new_species_leaves_several_classes_as_they_are():
    old = pc("Fighter 3, Rogue 2")
    new = old.trained(Training(None, None, "Halfling"))
    assert (new.classes, new.size, new.speed) == (old.classes, "small", 25)


@pytest.mark.parametrize(("training", "speed"), [(("Monk", 6), 55), (("Monk", 5, "Dwarf"), 50)])
def test_a_speed_that_was_given_grows_with_the_class_and_not_with_the_species(training, speed):
    assert pc("Monk 5", speed=50).trained(Training(*training)).speed == speed


def test_slots_that_were_given_grow_with_a_level_unless_they_are_its_totals():
    old = pc("Wizard 1", slots="5")
    assert [levelling.with_classes(old, "Wizard 3", totals=totals).slots for totals in (False, True)] == [(7, 2), (5,)]


def test_a_class_has_no_casting_ability_until_it_has_slots():
    assert [pc(f"Paladin {level}").casting for level in (1, 2)] == [None, "cha"]


def test_a_full_list_of_spells_takes_none_from_a_subclass():
    full = hero(spells=list(library.spells())[: limits.SPELLS])
    assert not full.spell("Cure Wounds") and pc("Cleric 1").spell("Cure Wounds")
    assert full.trained(Training("Cleric 1")).spells == full.spells


def test_a_built_character_has_better_armour_from_level_5():
    """Chain mail and then splint, with a shield."""
    assert [built("Fighter", level).ac for level in (4, 5)] == [16 + 2, 17 + 2]


def test_a_built_character_improves_at_the_level_that_gives_it():
    assert [built("Fighter", level).strength for level in (3, 4)] == [16, 18]


def test_a_built_warlock_has_each_arcanum_from_its_level_and_once_a_day():
    assert not built("Warlock", 10).spell("Circle of Death")
    sheet = built("Warlock", 11)
    assert (sheet.spell("Circle of Death").uses, sheet.spell("Finger of Death")) == (1, None)


def test_a_spell_that_was_learnt_early_is_not_learnt_again():
    sheet = taught(built("Warlock", 4), "Fireball", uses=2).trained(Training("Warlock", 5))
    assert [spell.uses for spell in sheet.spells if spell.name == "Fireball"] == [2]


def test_a_card_sorts_the_features_by_what_the_bot_does_with_them():
    notes = pc("Cleric 10", "Half-Orc").notes()
    automated, left, other = (
        notes[heading][0] for heading in ("Automated features", "Left to the table", "Other features")
    )
    assert "Relentless Endurance" in automated and "Relentless Endurance" not in left + other
    assert "Divine Intervention" in left and "Divine Intervention" not in automated + other
    assert not set(other.split(", ")) & set(left.split("; "))


def test_a_choice_is_listed_with_the_class_and_its_pick_with_the_features():
    notes = pc("Fighter 1", picks={"Fighting Style": "Archery"}).notes()
    assert "Fighting Style: Archery" in notes["Class"]
    assert set(notes["Automated features"][0].split(", ")) == {"Archery", "Second Wind"}


@pytest.mark.parametrize(
    ("level", "shapes"), [(2, {"Wolf"}), (4, {"Wolf", "Crocodile"}), (8, {"Wolf", "Crocodile", "Owl"})]
)
def test_a_druid_swims_from_level_4_and_flies_from_level_8(level, shapes):
    [rule] = pc(f"Druid {level}").features.uses["Wild Shape"].does
    assert {"Wolf", "Crocodile", "Owl"} & set(rule.beasts) == shapes


def test_a_style_that_two_classes_offer_counts_once():
    one, both = (pc(classes, picks={"Fighting Style": "Defense"}) for classes in ("Fighter 3", "Fighter 1, Ranger 2"))
    assert one.features.figure("ac") == both.features.figure("ac") == 1
