import pytest

from rules.campaign import sheet_forms
from rules.files.sheet_files import read_sheets
from rules.games.any.sheet import DiceSheet, DiceWeapon
from rules.refusal import Refusal
from tests.manual.generate import DOCS
from tests.support.game import ScriptedDice, any_game


@pytest.mark.parametrize(
    "line", ["Axe, d20+5, d8+3", "Axe d20+5 d8+3", "Axe attack d20+5 damage d8+3", "Axe, +5, d8+3"]
)
def test_a_forms_weapon_is_read_however_its_dice_are_set_apart(line):
    sheet = sheet_forms.sheet_from({}, DiceSheet, None, {"name": "Zed", "life": "9", "weapon": line}, ScriptedDice())
    assert sheet.weapons == (DiceWeapon(name="Axe", attack="d20+5", damage="d8+3"),)


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ({"attack": "d20+STR"}, "Attack: .*no value"),
        ({"attack": "d20+margin"}, "Attack: .*no value"),
        ({"attack": "2xd20"}, "with attacks"),
        ({"attack": "d20+5 d8"}, "looks like two rolls"),
        ({"attack": "d20 sword +5"}, "count for nothing"),
        ({"defense": "d6!>0"}, "Defense: .*never stop"),
        ({"damage": "10/margin"}, "Damage: .*divide by zero"),
    ],
)
def test_dice_that_could_fail_in_mid_fight_are_refused_when_they_are_saved(options, saying):
    with pytest.raises(Refusal, match=saying):
        any_game("Zed", **options)


def test_a_number_is_read_as_a_spreadsheet_writes_it():
    assert any_game("Zed", defense="14.0").defense == any_game("Zed", defense="14,00").defense == "14"


def test_the_template_is_read_whole():
    zed, sleuth = read_sheets((DOCS / "templates/any.csv").read_bytes(), ScriptedDice())[0]
    assert (zed.summary(), sleuth.summary()) == (
        "Axe d20+5 for d8+3, Sling d20+4 for d4+1, defense 14, armour 1, initiative +2",
        "Revolver d100<=45 for d10, defense d100<=30",
    )


def test_none_takes_dice_away():
    assert any_game("Zed", defense="none").summary() == "no weapon"
