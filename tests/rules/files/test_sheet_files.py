import codecs
import json

import pytest

from rules.files.sheet_files import cut_short_by_csv, read_sheets, write_csv, write_json
from rules.games.quint.stock import FOES
from rules.games.registry import SYSTEMS
from rules.refusal import Refusal
from tests.support.fifth import hero
from tests.support.game import ScriptedDice, armed, quad, quint, statblock

HEADER = "Name,Weapon,Hit %,DM,Type,DP,Defense,Reaction,Armour P/S/C,Attacks\n"
ROW = "Séance Guard,Mace,60,4,C,25,12,5,2/4/3,2\n"
PLAIN = HEADER + ROW
GUARD = statblock(
    "Séance Guard",
    weapon="Mace",
    hit=60,
    dm=4,
    damage_type="C",
    dp=25,
    defense=12,
    reaction=5,
    armour="2/4/3",
    attacks=2,
)


def read(data):
    return read_sheets(data if isinstance(data, bytes) else data.encode(), ScriptedDice()).sheets


SAVED_AS = {
    "plain": PLAIN,
    **{encoding: PLAIN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    "big-endian with a mark": codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "semicolons": PLAIN.replace(",", ";"),
    "Excel's sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "tabs in UTF-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "padded": PLAIN.replace(",", " ,  "),
    "shouted headings": HEADER.upper().replace(" ", "_") + ROW,
    "columns reversed": "\n".join(",".join(line.split(",")[::-1]) for line in PLAIN.splitlines()),
    "a title and empty rows": "Foes, chapter 2\n\n,,,\n" + HEADER + ",,,,,,,,,\n" + ROW + "\n\n",
    "percent signs": PLAIN.replace("60", "60%").replace("12", "12 %"),
    "decimals": PLAIN.replace("25", "25.0").replace(",4,", ",+4,"),
    "spaced armour": PLAIN.replace("2/4/3", "2 4 3"),
    "armour in three columns": PLAIN.replace("Armour P/S/C", "P,S,C").replace("2/4/3", "2,4,3"),
    "a type in full": PLAIN.replace(",C,25", ",Crushing,25"),
    "decomposed accents": PLAIN.replace("é", "e\u0301"),
    "a terminal's colours": PLAIN.replace("Mace", "\x1b[32mMace\x1b[0m"),
    "JSON in a fence": b"```json\n" + write_json([GUARD]) + b"\n```\n",
    "JSON in UTF-16": write_json([GUARD]).decode().encode("utf-16"),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_is_read_as_people_really_save_it(how):
    assert read(SAVED_AS[how]) == [GUARD]


@pytest.mark.parametrize("none", ["- - -", "none", "-", "", "0/0/0", "–/–/–"])
def test_no_armour(none):
    assert read(PLAIN.replace("2/4/3", none))[0].armour == (0, 0, 0)


def test_the_stock_table_reads_as_printed():
    assert read(HEADER.replace("Name", "Stock foe") + "Troll,Battle Axe,80,8,S,70,35,8,- - -,2") == [FOES[-1]]


def test_a_column_of_notes_is_passed_over_and_reported():
    reading = read_sheets(f"{HEADER.strip()},Lair\n{ROW.strip()},crypt".encode(), ScriptedDice())
    assert reading == ([GUARD], ["Lair"])


WRONG = {
    "Row 3, column Hit %: “often”": PLAIN + "Rat,Teeth,often,0,P,3,0,4,none,1",
    "Row 2, column Hit %: “0.6”": PLAIN.replace("60", "0.6"),
    "Row 2, column DP: “1.000”": PLAIN.replace("25", "1.000"),
    "Row 2, column DP: a sheet needs this": PLAIN.replace("25", ""),
    "Row 2, column Armour P/S/C: .*into a date": PLAIN.replace("2/4/3", "02/04/2003"),
    "Row 2, column Armour P/S/C: “2/4”": PLAIN.replace("2/4/3", "2/4"),
    "Row 2, column 11: .*comma out of place": PLAIN.replace("Mace", "Mace, big"),
    "Row 2, column Attacks: the row ends": PLAIN.replace(",2\n", "\n"),
    "Row 3, column Name: an earlier row": PLAIN + ROW.upper(),
    "Row 3, column Name: “Total” looks like a sum": PLAIN + "Total,,60,4,,25,12,5,,2",
    "Row 1, column “Defence”: it means the same": PLAIN.replace("Reaction", "Defence"),
    "Row 1, column “Atacks”: if that means attacks": PLAIN.replace("Attacks", "Atacks"),
    "Row 1, column 1: .*above the headings": ROW + PLAIN,
    "Row 2 has a quotation mark": PLAIN.replace("Mace", '"Mace'),
    "no row of headings": ROW,
    "holds no sheets": HEADER,
    "at most 200": HEADER + "".join(ROW.replace("Guard", str(n)) for n in range(201)),
    "is empty": b"",
    "not a text file": b"%PDF-1.7",
    "open that as an .xlsx": b"PK\x03\x04 a workbook",
    "the most that I read is 1 MB": b" " * 1_000_001,
    "nested more than": b'{"format": 1, "sheets": ' + b"[" * 100_000,
    "from a newer Quintain": b'{"format": 99, "sheets": []}',
    "not valid JSON: see line 1": b"// my foes\n" + write_json([GUARD]),
    "At sheet 1 › statblock › life: it must be from 1": write_json([GUARD]).replace(b'"life": 25', b'"life": 0'),
    "gives “life” twice": write_json([GUARD]).replace(b'"life": 25', b'"life": 25, "life": 9'),
    "A fight goes to": json.dumps({"format": 1, "sheets": [], "round": 1}),
    "not valid JSON: see line 1, column 1": b"My foes: " + write_json([GUARD]),
    'lacks "format"': b'{"format": true, "sheets": []}',
    "too long to read": b'{"format": ' + b"1" * 5_000 + b"}",
    "At sheet 2: an earlier sheet": write_json([GUARD, GUARD]),
    "/encounter import": json.dumps({"format": 1, "combatants": []}),
}


@pytest.mark.parametrize("saying", WRONG)
def test_a_wrong_or_ambiguous_file_is_refused_whole_naming_the_place(saying):
    with pytest.raises(Refusal, match=saying):
        read(WRONG[saying])


@pytest.mark.parametrize("write", [write_json, write_csv])
def test_every_kind_of_sheet_comes_back_as_it_went(write):
    stock = [sheet for system in SYSTEMS.values() for sheet in (*list(system.foes)[:30], *system.ready_made)]
    whole = (
        stock if write is write_json else [sheet for sheet in stock if sheet.system != "5e"] + [hero(spells=["Bless"])]
    )
    sheets = [sheet.but(name=f"{sheet.name} {number}") for number, sheet in enumerate(whole)]
    sheets += [
        armed(quint('=SUM(A1), "the; odd"', weapon="-Axe", db=-2), "Net", unfamiliar=True, ha=9),
        armed(quad("Total", weapon="Knife", weapon_value=0), "Knife"),
        armed(statblock("'@everyone"), "Tail", hit=5),
    ]
    assert read(write(sheets)) == sheets


def test_a_monster_keeps_its_figures_in_a_spreadsheet_and_is_known_to_lose_its_traits():
    monster, fighter = SYSTEMS["5e"].foes[0], SYSTEMS["5e"].ready_made[0]
    [back] = read(write_csv([monster]))
    assert (back.ac, back.life, back.challenge) == (monster.ac, monster.life, monster.challenge)
    assert cut_short_by_csv([GUARD, monster, hero(), fighter]) == [monster, fighter]  # who loses a class


def test_a_spreadsheet_is_given_no_formula_to_run():
    assert "\n'=1+1," in write_csv([statblock("=1+1")]).decode()
