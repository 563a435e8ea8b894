"""Reading a Quad sheet's values, and what it says of itself."""

import pytest

from rules.campaign import collection
from rules.campaign.sheet_forms import sheet_from
from rules.games.quad.sheet import Dropped, QuadKit, QuadSheet
from rules.refusal import Refusal, Slip
from tests.support.game import ScriptedDice, armed, quad, statblock


def changed(sheet, **typed):
    return collection.write({sheet.name: sheet}, "quad", sheet.name, typed, ScriptedDice())


@pytest.mark.parametrize(
    ("typed", "weapons"),
    [("axe", ["Battle Axe"]), ("two-handed sword", ["2 Handed Sword"]), ("unarmed", []), ("none", [])],
)
def test_a_weapon_is_known_by_any_part_of_its_name(typed, weapons):
    assert [weapon.name for weapon in quad("Ada", weapon=typed).weapons] == weapons


@pytest.mark.parametrize(
    ("typed", "armour"), [("unarmored", "none"), ("full plate armour", "Plate"), ("ring", "Ring Mail Coat")]
)
def test_armour_is_known_by_its_usual_names(typed, armour):
    assert quad("Ada", armour=typed).armour == armour


def test_a_new_weapon_replaces_the_first_and_a_known_one_is_changed_where_it_is():
    sheet = changed(armed(quad("Ada", weapon="Club"), "Bow"), weapon="Bow", weapon_value=4)
    assert [(weapon.name, weapon.value) for weapon in changed(sheet, weapon="Mace").weapons] == [
        ("Mace", None),
        ("Bow", 4),
    ]


def test_a_value_needs_a_weapon():
    with pytest.raises(Refusal, match="needs a weapon"):
        quad("Ada", weapon_value=2)
    for weapon in (None, "unarmed"):
        with pytest.raises(Refusal, match="Name a weapon"):
            armed(quad("Ada"), weapon, weapon_value=2)


def test_a_plus_in_a_form_is_asked_about():
    answers = {"name": "Ada", "life": "9", "weapon": "Club\nMace +1"}
    with pytest.raises(Slip) as slip:
        sheet_from({}, QuadSheet, None, answers, ScriptedDice())
    assert slip.value.meanings == (
        ("Worth +3: the table's 2, and 1 more", {"weapon": "Club\nMace 3"}),
        ("Worth +1 in all", {"weapon": "Club\nMace 1"}),
    )
    with pytest.raises(Refusal, match="Laser"):
        sheet_from({}, QuadSheet, None, answers | {"weapon": "Laser +1"}, ScriptedDice())


def test_a_summary_names_only_what_is_there():
    assert quad("Ada").summary() == "unarmed"
    full = quad("Ada", body="good", weapon="Mace", armour="light", shield=True, mounted=True)
    assert full.summary() == "good Body, Mace, light armour, shield, horse"


@pytest.mark.parametrize(
    ("kit", "sheet", "suits"),
    [
        (QuadKit(dropped=(Dropped(0, 5),)), quad("Ada", weapon="Spear"), True),
        (QuadKit(dropped=(Dropped(1, 5),)), quad("Ada", weapon="Spear"), False),
        (QuadKit(mounted=True), quad("Ada"), False),
        (QuadKit(), quad("Ada", mounted=True), True),
        (QuadKit(), statblock("Ada"), False),
    ],
)
def test_a_kit_suits_a_sheet_that_has_its_horse_and_its_thrown_weapons(kit, sheet, suits):
    assert kit.suits(sheet) == suits
