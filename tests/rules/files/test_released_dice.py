"""Release 1.1 saved and exported dice that are refused as a slip when typed today."""

from rules.files.sheet_files import read_sheets_noting, write_csv
from tests.support.game import ScriptedDice

JOINED = "2d6+3 d4"


def read(text):
    reading, notes = read_sheets_noting(text.encode(), ScriptedDice())
    assert read_sheets_noting(write_csv(reading.sheets), ScriptedDice())[0].sheets == reading.sheets
    return reading.sheets[0], notes


def test_a_weapon_with_joined_dice_is_kept_and_pointed_out():
    sheet, [note] = read(f"Name,Kind,HP,AC,Weapon,Attack,Damage\nIlse,5e,9,12,Odd,+5,{JOINED}")
    assert sheet.weapons[0].damage[0].dice == JOINED and JOINED in note


def test_a_spell_with_joined_dice_is_kept_and_pointed_out():
    sheet, notes = read(f'Name,Kind,Life,Spell\nAria,any,9,"Ember: damage {JOINED}, heal d4+1 d6"')
    assert (sheet.spells[0].damage, sheet.spells[0].heal) == (JOINED, "d4+1 d6") and len(notes) == 2
