"""What a sheet can do with nothing but its declarations."""

from dataclasses import field
from typing import ClassVar, Literal

import pytest

from rules import limits
from rules.dice import RandomDice
from rules.model.sheet import WEAPON, Sheet, Weapon
from rules.model.spell import Spell
from rules.parsing.values import Column, life_column, read_values, whole, yes_or_no
from rules.refusal import Refusal
from tests.support.game import armed, statblock


class Lance(Weapon):
    reach: int


class Jouster(Sheet):
    system = "joust"
    columns: ClassVar = {
        "vigour": life_column("Vigour"),
        "seat": Column("Seat", whole(0, 9)),
        "favour": Column("Favour", yes_or_no),
        "weapon": WEAPON,
        "reach": Column("Reach", whole(1, 20)),
    }
    weapon_kind, weapon_columns = Lance, ("weapon", "reach")

    kind: Literal["jouster"] = "jouster"
    seat: int
    favour: bool = False


def read(**typed):
    return read_values(Jouster.columns, typed)


def made(**typed):
    return Jouster.create("Kay", read(**typed), RandomDice())


def test_it_is_made_changed_and_armed():
    sheet = made(vigour="9", seat="3", weapon="Ash", reach="12")
    assert sheet == Jouster(name="Kay", life=9, seat=3, weapons=(Lance(name="Ash", reach=12),))
    sheet = sheet.revised(read(favour="yes", reach="13")).with_weapon(read(weapon="Oak", reach="10"))
    assert sheet.cells() == [
        {"vigour": "9", "seat": "3", "favour": "yes"},
        {"weapon": "Ash", "reach": "13"},
        {"weapon": "Oak", "reach": "10"},
    ]
    assert sheet.summary() == "Ash, Oak, Seat 3, Favour"
    assert sheet.notes() == {"Ash": ["Reach 13"], "Oak": ["Reach 10"]}
    assert sheet.numbers() == {"vigour": 9, "seat": 3}
    assert sheet.new_kit().suits(sheet)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ({"favour": "no"}, "sheet still needs Vigour and Seat"),
        ({"vigour": "9", "seat": "3", "weapon": "Ash"}, "weapon still needs Reach"),
    ],
)
def test_a_field_with_no_default_is_asked_for(typed, saying):
    with pytest.raises(Refusal, match=saying):
        made(**typed)


def test_one_missing_value_is_it_and_several_are_them():
    for typed, saying in (({"vigour": "9"}, "Give it too"), ({}, "Give them too")):
        with pytest.raises(Refusal, match=saying):
            made(**typed)


@pytest.mark.parametrize("nothing", ["none", "Unarmed"])
def test_bare_hands_take_the_first_weapon_off_and_have_no_numbers(nothing):
    sheet = made(vigour="9", seat="3", weapon="Ash", reach="12").with_weapon(read(weapon="Oak", reach="10"))
    assert sheet.revised(read(weapon=nothing)).weapons == (Lance(name="Oak", reach=10),)
    with pytest.raises(Refusal, match="numbers need a weapon"):
        sheet.revised(read(weapon=nothing, reach="3"))
    with pytest.raises(Refusal, match="Give the weapon a name"):
        sheet.with_weapon(read(weapon=nothing, reach="3"))


def test_only_one_who_cannot_fight_unarmed_must_keep_a_weapon():
    assert made(vigour="9", seat="3", weapon="Ash", reach="12").without_weapon(0).weapons == ()
    orc = armed(statblock("Orc"), "Maul").without_weapon(0)
    with pytest.raises(Refusal, match="needs one weapon"):
        orc.without_weapon(0)


def test_a_full_sheet_can_change_a_spell_and_take_no_more():
    sheet = made(vigour="9", seat="3")
    for n in (*range(limits.SPELLS), 0):
        sheet = sheet.putting_spell(Spell(name=f"Zap {n}"))
    with pytest.raises(Refusal, match="at most 50"):
        sheet.putting_spell(Spell(name="Zing"))


def test_a_weapon_with_no_figures_to_give_has_no_note():
    weapons = Lance(name="Stick", reach=0), Lance(name="Lance", reach=9)
    assert Jouster(name="Kay", life=5, seat=1, weapons=weapons).notes() == {"Lance": ["Reach 9"]}


def test_a_default_may_come_from_a_factory_and_life_from_a_plain_column():
    class Page(Sheet):
        system = "joust"
        columns: ClassVar = {"life": Column("Life", whole(1, 99)), "seat": Column("Seat", whole(0, 9))}
        kind: Literal["page"] = "page"
        seat: int = field(default_factory=lambda: 2)

    assert Page.create("Kay", {"life": 5}, RandomDice()).summary() == "Seat 2"
