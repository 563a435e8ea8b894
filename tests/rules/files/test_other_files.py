"""Other people's spreadsheets of monsters, and files that are not read at all."""

import json

import pytest
from pydantic import TypeAdapter

from rules.dice import RandomDice
from rules.files.fights import read_fight
from rules.files.foreign import check_json, check_name
from rules.files.links import check_link
from rules.files.reading import validated
from rules.files.sheet_files import read_sheets
from rules.refusal import Refusal


def read(text):
    return read_sheets(text.encode(), RandomDice())


def test_a_bestiarys_own_columns_are_read_or_passed_over_by_name():
    [rat, bat], ignored = read(
        "name,type,AC,HP,Hit Dice,Speed,STR,STR_mod,DEX mod,str_save,Damage Resistances\n"
        'Rat,beast (vermin),12,7,2d6,"30 ft., climb 40 ft.",9,-1,+2,1,cold\n'
        'Bats,swarm of Tiny beasts,12,22,5d8,"0 ft., fly 50 ft.",5,-3,−1,,\n'
    )
    figures = [(s.creature_type, s.speed, s.strength, s.dexterity, len(s.resistances)) for s in (rat, bat)]
    assert figures == [("beast", 30, 9, 14, 1), ("beast", 50, 5, 8, 0)]
    assert ignored == ["Hit Dice", "STR_mod", "str_save"]


@pytest.mark.parametrize(
    ("cell", "creature", "damage", "ignored"),
    [("fire", "humanoid", "fire", []), ("Undead", "undead", None, []), ("Boss", "humanoid", None, ["Type"])],
)
def test_a_column_headed_type_goes_by_its_cells(cell, creature, damage, ignored):
    [sheet], passed = read(f"Name,AC,HP,Weapon,Damage,Type,CR\nWisp,12,7,Touch,1d4,{cell},1\n")
    assert (sheet.creature_type, sheet.weapons[0].damage[0].type, passed) == (creature, damage, ignored)


@pytest.mark.parametrize(
    ("row", "saying"),
    [("Bran,,16,Club,,", "column HP: a sheet needs this"), ("Bran,9,16,Club,1d4,slahsing", "column Type: “slahsing”")],
)
def test_a_wrong_cell_is_blamed_on_its_own_column(row, saying):
    with pytest.raises(Refusal, match=saying):
        read(f"Name,HP,AC,Weapon,Damage,Type\n{row}\n")


DEEP = json.loads("[" * 14 + "]" * 14)
OTHERS = {
    "Foundry VTT export.*/character paste": json.dumps({"name": "Newt", "system": {}, "items": DEEP}),
    "D&D Beyond character.*Export to PDF": json.dumps({"data": {"baseHitPoints": 8, "stats": DEEP}}),
    "D&D Beyond monster": json.dumps({"data": {"averageHitPoints": 8, "armorClass": 12}}),
    "Universal VTT map.*/map": json.dumps({"format": 1.0, "resolution": {"pixels_per_grid": 70}}),
    "5etools": json.dumps({"monster": [{"name": "Newt", "source": "Mine"}]}),
    "web page.*browser": "<!DOCTYPE html><html><body><table><tr><td>Newt</td></tr></table></body></html>",
    "web page": "<html><p>Armor Class 12 Hit Points 4</p></html>".replace("<p>", "<p>The newt has "),
    "XML": '<?xml version="1.0"?><compendium><monster><name>Newt</name></monster></compendium>',
}


@pytest.mark.parametrize("saying", OTHERS)
def test_a_file_that_is_not_read_is_named_with_the_way_in(saying):
    for reader in (read, lambda text: read_fight(text.encode())):
        with pytest.raises(Refusal, match=saying):
            reader(OTHERS[saying])


def test_a_map_too_large_to_open_is_known_by_its_name():
    with pytest.raises(Refusal, match="Universal VTT"):
        check_name("Crypt.DD2VTT")


@pytest.mark.parametrize(
    ("data", "where", "place"),
    [(3, "", "the top"), (3, "lives", "lives"), ({"Orc": [1, "x"]}, "lives", "lives › Orc › number 2")],
)
def test_a_fault_in_a_file_is_always_given_a_place(data, where, place):
    with pytest.raises(Refusal, match=f"^At {place}: "):
        validated(TypeAdapter(dict[str, list[int]]), data, where)


def test_our_own_file_may_hold_the_words_that_betray_another_programs():
    assert check_json('{"format": 3, "name": "walls", "grid": null}') is None


@pytest.mark.parametrize(
    "data", [b'{"source": "https://example.com"}', b"https://example.com " + b"x" * 2_000], ids=range(2)
)
def test_json_or_a_long_text_is_no_link(data):
    assert check_link(data) is None


def test_a_sections_title_is_not_counted_among_a_columns_cells():
    [sheet], ignored = read("Type,Name,AC,HP\nThe crypt\nUndead,Wisp,12,7\n")
    assert (sheet.creature_type, ignored) == ("undead", [])


@pytest.mark.parametrize(
    "data", [b"Here she is, https://example.com", b"https://example.com".ljust(2_000)], ids=range(2)
)
def test_a_short_line_with_a_link_is_refused(data):
    with pytest.raises(Refusal, match="That is a link"):
        check_link(data)


def test_a_row_that_ends_just_before_a_column_of_another_programs_is_refused():
    with pytest.raises(Refusal, match=r"Row 3, column .*the row ends"):
        read("Name,AC,HP,Type\nWisp,12,7,Undead\nRat,12,7\n")
