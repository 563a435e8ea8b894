"""Spreadsheets, whatever holds them and however they are laid out."""

import csv
import io

import pytest

from rules.files.reading import read_rows
from rules.files.sheet_files import read_sheets_noting, write_csv, write_json
from rules.files.sheet_tables import WORDS
from rules.files.spell_cells import read_spell, write_spell
from rules.files.tables import text_tables
from rules.games.fifth.model.spell import FifthSpell
from rules.refusal import Refusal
from tests.support.fifth import hero
from tests.support.game import ScriptedDice, armed, quad, quint, statblock
from tests.support.workbooks import ods, xlsx, zipped

ROWS = [["Name", "Hit %", "DP", "Type"], ["Wight", 55, 20, "S"], ["Zoë", 60, 25, "C"]]
FOES = [statblock("Wight", hit=55, dp=20, defense=0), statblock("Zoë", hit=60, dp=25, damage_type="C", defense=0)]
WREN = quad("Wren", life=8)


def text(rows, between=",", edge=""):
    return "".join(f"{edge}{between.join(map(str, row))}{edge}\n" for row in rows)


def turned(rows):
    return list(zip(*rows, strict=True))


def bars(rows):
    return text([rows[0], [":--"] * len(rows[0]), *rows[1:]], " | ", "|")


def read(data, *faces):
    reading, notes = read_sheets_noting(data if isinstance(data, bytes) else data.encode(), ScriptedDice(*faces))
    return reading.sheets, " ".join(notes)


HELD_IN = {
    "xlsx": xlsx(Foes=ROWS),
    "xlsx, with percentages": xlsx(Foes=[ROWS[0], ["Wight", 0.55, 20, "S"], ["Zoë", 0.6, 25.0, "C"]]),
    "xlsx, away from the corner": xlsx(Foes=[[], *([None, *row] for row in ROWS)], Spare=[]),
    "xlsx, a worksheet each": xlsx(One=ROWS[:2], Two=ROWS[::2]),
    "xlsx, sideways": xlsx(Foes=turned(ROWS)),
    "ods": ods(ROWS),
    "a fence": f"```csv\n{text(ROWS)}```\n",
    "two fences": f"```\n{text(ROWS[:2])}```\n~~~\n{text(ROWS[::2], ';')}~~~",
    "bars": bars(ROWS),
    "bars in a fence": f"```md\n{bars(ROWS)}```",
    "bars with no edges, and bold": bars(ROWS).replace("\n|", "\n").replace("Wight", "**Wight**")[1:],
    "bars, sideways": bars(turned(ROWS)),
    "a box": "+---+---+\n".join(["", *text(ROWS, " | ", "|").splitlines(True), ""]),
    "a box of double lines": "+===+===+\n".join(["", *text(ROWS, " | ", "|").splitlines(True), ""]),
    "bars with no edge on the right": bars(ROWS).replace("|\n", "\n"),
    "numbered rows": text([["", *ROWS[0]], [1, *ROWS[1]], [2, *ROWS[2]]]),
    "sideways": text(turned(ROWS)),
    "sideways, with semicolons": text(turned(ROWS), ";"),
    "sideways, name last": text(turned(ROWS)[::-1]),
    "sideways, twice": text(turned(ROWS[:2])) + text(turned(ROWS[::2])),
    "one sideways and one not": text(ROWS[:2]) + "\n" + text(turned(ROWS[::2])),
    "side by side": text([[*ROWS[0], "", *ROWS[0]], [*ROWS[1], "", *ROWS[2]]]),
    "columns in another order further down": text(ROWS[:2]) + text(row[::-1] for row in ROWS[::2]),
    **{title: text(ROWS).replace("DP", title) for title in ("HP", "Hit Points", "Life")},
}


@pytest.mark.parametrize("how", HELD_IN)
def test_a_table_is_read_however_it_is_held(how):
    assert read(HELD_IN[how]) == (FOES, "")


@pytest.mark.parametrize("gap", ["", "\n", ",,\n"])
def test_each_table_of_a_file_has_its_own_kind(gap):
    assert read(f"Name,Hit Points\nWren,8\n{gap}{text(ROWS)}") == ([WREN, *FOES], "")


@pytest.mark.parametrize(
    ("table", "kind"),
    [
        ("Name,HP,Level,Speed\nWren,8,3,30", "quad"),
        ("Name,Life,Str,Agi,AC\nWren,8,good,good,3", "quad"),
        ("Name,Hit,DP,Defense,Damage\nOrc,50,9,10,d10", "statblock"),
        ("Name,DX,AG,ST,HP,Int,Cha\nAria,15,15,15,30,9,9", "quint"),
        ("Name,HP,Defense,Attack,Damage\nOrc,9,12,d20+3,d6", "any"),
        ("Name,HP,Defense,Attack,Damage\nOrc,9,,,", "any"),
        ("Name,HP,Defense,Attack,Damage,Body\nWren,8,,,,", "quad"),
    ],
)
def test_a_column_that_another_game_knows_does_not_take_the_table_for_that_game(table, kind):
    assert [sheet.kind for sheet in read(table)[0]] == [kind]


def test_a_row_of_words_that_are_headings_starts_no_table():
    assert read("Name,Life,Notes\nFighter,,horse\nWren,8,")[0] == [WREN]


def test_fighters_whose_names_are_headings_start_no_table():
    sheets, _ = read("Name,Life,Armour\nFighter,8,Plate\nHorse,9,\nShield,4,\nMonster,5,Leather")
    assert [sheet.name for sheet in sheets] == ["Fighter", "Horse", "Shield", "Monster"]


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        ("Name,Life\nUndead,\nWren,8", "titles or notes: “Undead” (row 2)"),
        ("Life,Name\n8,Wren\nAll are made up", "“All are made up” (row 3)"),
        ("Heroes, part 2\nName,Life\nWren,8", "“Heroes, part 2” (row 1)"),
        ("Name,Wren,Undead\nLife,8,", "“Undead” (column 3)"),
        ("Heroes,part,2\nName,Life,Body,Armour,Weapon,Notes\nWren,8,,,,", "“Heroes, part, 2” (row 1)"),
        ("Heroes,part two\nName,Wren\nLife,8", "“Heroes, part two” (row 1)"),
        ("Name,Life\n|\nWren,8", "“|” (row 2)"),
        ("Heroes\nName,Wren\nLife,8", "“Heroes” (row 1)"),
        ("Name,Wren\nLife,8\nBody,\nAll are made up", "“All are made up” (row 4)"),
        ("Here they are:\n```\nName,Life\nWren,8\n```", "1 line outside the tables, from “Here they are:”"),
        (xlsx(A=[["Name", "Life"], ["Wren", 8]], Lore=[["Long ago", 1, 2]]), "the worksheet “Lore”"),
        (xlsx(A=[["Name", "Life"], ["Wren", 8]], Hidden=ROWS), "hidden worksheets: “Hidden”"),
        (xlsx(A=[["Name", "Life", "Body"], ["Wren", 8, b'<c r="C2" t="e"><v>#REF!</v></c>']]), "an error, .* in C2"),
        (xlsx(A=[["Name", "Life", "Body"], ["Wren", 8, b'<c r="C2"><f>1+1</f><v/></c>']]), "no result, in C2"),
    ],
    ids=range(14),
)
def test_what_is_passed_over_is_listed(data, saying):
    sheets, notes = read(data)
    assert sheets == [WREN] and all(part in notes for part in saying.split(".*"))


def test_a_rolled_life_is_told():
    assert read("Name,Life,Body\nWren,,average", 3, 5) == (
        [WREN],
        "No life was given for these, so I rolled it: Wren 8.",
    )


def test_two_weapons_of_one_name_stay_two():
    expected = armed(statblock("Cat", weapon="Claw", defense=0), "Claw 2", hit=30)
    sheets, notes = read("Name,DP,Weapon,Hit,Weapon 2,Hit 2\nCat,30,Claw,50,claw,30")
    assert sheets == [expected] and "the second is “Claw 2”" in notes
    assert read(write_json([expected]).replace(b"Claw 2", b"Claw")) == (sheets, notes)


def test_a_cell_merged_downwards_holds_for_each_row():
    merged = '<mergeCells><mergeCell ref="D2:D3"/></mergeCells>'
    sheets, _ = read(xlsx(merged, Foes=[ROWS[0], ROWS[2], ["Wight", 55, 20]]))
    assert [sheet.weapons[0].damage_type for sheet in sheets] == ["C", "C"]


def test_a_hundred_percent_is_not_taken_for_one_without_a_word():
    sheets, _ = read(xlsx(Foes=[ROWS[0], ["A", 1, 9], ["B", 0.5, 9]]))
    assert [sheet.weapons[0].hit for sheet in sheets] == [100, 50]
    assert "as 1%" in read(xlsx(Foes=[ROWS[0], ["A", 1, 9]]))[1]


@pytest.mark.parametrize(
    ("name", "encoding", "called"),
    [
        ("Søren Ås", "cp1252", "Windows-1252"),
        ("Þór’s Ogre", "cp1252", "Windows-1252"),
        ("Séance Guard", "mac_roman", "Mac Roman"),
        ("Zoë", "mac_roman", "Mac Roman"),
        ("Гоблин лучник", "cp1251", "Windows-1251"),
        ("Тролль Гоблин", "koi8_r", "KOI8-R"),
        ("Strażnik Łukasz", "cp1250", "Windows-1250"),
        *((name, "cp1250", "Windows-1250") for name in ("Łucznik", "Książę", "Rycerz Michał", "Śmierć", "Rytíř Jiří")),
        ("Savaşçı Yiğit", "cp1254", "Turkish"),
        ("ポイズン", "cp932", "Japanese"),
        ("Φρουρός", "cp1253", "Greek"),
        ("ゴブリン", "cp932", "Japanese"),
    ],
)
def test_a_legacy_encoding_is_read_named_and_quoted(name, encoding, called):
    [sheet], notes = read(f"Name,Life\n{name},8".encode(encoding))
    assert sheet.name == name and called in notes and f"“{name}”" in notes


def test_a_file_in_two_encodings_shows_its_owner_what_was_garbled():
    sheets, notes = read("Name,Life\nZoë,8\n".encode() + "Søren,9".encode("cp1252"))
    assert all(f"“{sheet.name}”" in notes for sheet in sheets) and "save it as UTF-8" in notes


WRONG = {
    "Column 3, row DP: “lots”": text(turned(ROWS)).replace("25", "lots"),
    "Worksheet “Two”, row 2, column DP": xlsx(One=ROWS, Two=[ROWS[0], ["Rat", 5, "lots"]]),
    "Row 4, column DP": f"Foes\n```\n{text(ROWS)}```".replace("20", "lots"),
    "Row 3, column 5: .*no heading": bars(ROWS).replace("Wight", "Wight | old"),
    "Row 4, column Hit %: the row ends": text(ROWS) + "Rat;5;3;S",
    "Row 1, column 1: .*above the headings": "Pike,9\nName,Life\nWren,8",
    "^Row 2, column DP": xlsx(Foes=[ROWS[0], ["Rat", 5, "lots"]]),
    "Row 2, column DP: “0.5”": xlsx(Foes=[ROWS[0], ["Rat", 5, 0.5]]),
    "Row 1, column Name: there is no such heading": "Life,Body\n8,average",
    "Row 2, column 1: “old” is under no heading": ",Name,Life\nold,Wren,8",
    "Row 2, column 3: “old” is under no heading": "Name,Life\nWren,,old",
    "Row 2, column Name: A name cannot be empty": "Life,Name\n8,",
    "column Kind: “chess” is not": "Name,Kind,Life\nWren,chess,8",
    "column DX: this kind of sheet has no such value": "Name,Kind,DP,DX\nWren,statblock,8,9",
    "Row 2, column DP: “x”": "Name,Hit,DP,Weapon 10\nOrc,50,x,Axe",
    "no row of headings": "Life,Body,8\nWren,9,average",
    "Row 1, column 1: this looks like a sheet": "Rat,5,3,,\nName,Hit,DP\nOrc,50,9",
    "if that means life": "Name,Body,Life at the start\nWren,average,8",
    "“Lfe”: if that means (life|hp)": "Name,Weapon,Lfe\nWren,Axe,8",
    "“HP”: it means the same as “Life”": "Name,Life,HP\nWren,8,",
    "“Health”: it means the same as “Life”": "Name,Kind,Life,Health\nWren,quad,8,\nOrc,any,,9",
    "Row 2, column Kind: I can't tell": "Name,DX,Hit %\nWren,9,50",
    "Row 2, column Hit %: a sheet needs this": "Name,Weapon,Hit %,DP,Body\nOrc,Axe,,9,",
    "Row 2, column weapon: ": "Name,Hit,DP,Hit 2\nOrc,50,9,40",
    "also given in pieces": "Name,Hit,DP,Armour,P\nOrc,50,9,1/1/1,1",
    "a stat block has Hit %": "Name,Weapon\nWight,Claws",
    "holds no sheets.*“Undead”": "Name,Life\nUndead,",
    "unpacks to more than 10 MB": zipped({"xl/workbook.xml": " " * 10_000_001}),
    "past what I read: 2,000 rows": xlsx(Foes=[[b'<c r="XFD1048576"><v>1</v></c>']]),
    "is past what I read": xlsx(Foes=[["Name", b'<c r="XFD1048576" t="str"><v></v></c>']]),
    "past what I read": ods([["x"]], repeats=10**9),
    "more text than I read": ods([["x" * 200_000]], repeats=1_000),
    "open that as an .xlsx": zipped({"word/document.xml": "<a/>"}),
    "can't open that": zipped({"content.xml": f'<table-row number-rows-repeated="{10**30}"><c>x</c></table-row>'}),
    "open that as": xlsx(Foes=ROWS)[:-40],
}


@pytest.mark.parametrize("saying", WRONG)
def test_a_wrong_table_is_refused_naming_the_place(saying):
    with pytest.raises(Refusal, match=saying):
        read(WRONG[saying])


@pytest.mark.parametrize("delimiter", ",;")
def test_no_formula_comes_to_light_however_an_export_is_split(delimiter):
    sheets = [quint("a;=1+1", weapon="b;@c,=d")]
    written = write_csv(sheets)
    cells = [cell for row in csv.reader(io.StringIO(written.decode()), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@"))] and b'\n"a;' in written
    assert read(written) == (sheets, "")


@pytest.mark.parametrize("name", ["Wren", "Total"])
def test_a_kind_makes_a_sheet_of_any_name(name):
    assert [sheet.name for sheet in read(f"Name,Kind\n{name},quad", 3, 5, 1)[0]] == [name]


def test_a_piece_that_is_left_out_is_nothing():
    assert read("Name,Hit,DP,S\nOrc,50,9,4")[0][0].armour == (0, 4, 0)


def test_a_sheet_of_ten_weapons_of_one_long_name_keeps_them_all():
    name, numbers = "C" * 40, range(1, 11)
    header, row = (",".join(cells) for cells in ([f"Weapon {n},Hit {n}" for n in numbers], [f"{name},50"] * 10))
    [sheet], _ = read(f"Name,Kind,DP,{header}\nCat,statblock,9,{row}")
    assert [weapon.name for weapon in sheet.weapons] == [name, *(f"{name[:37]} {number}" for number in numbers[1:])]


def test_an_export_has_its_spells_last_and_numbers_only_the_second_of_anything():
    [sheet], _ = read("Name,Hit,DP,Spell,Spell 50,Weapon 2\nCat,50,9,Purr,Hiss,Tail")
    header = write_csv([sheet]).decode().splitlines()[0]
    assert ",Weapon," in header and ",Weapon 2," in header and header.endswith(",Spell,Spell 2")


@pytest.mark.parametrize("cell", ["Ember: uses 2, uses 3", "Ember: loudly", "Ember: uses", "Ember 2d6", "{Ember"])
def test_a_spell_that_cannot_be_read_is_blamed_on_its_cell(cell):
    with pytest.raises(Refusal, match="Row 2, column Spell: "):
        read(f'Name,Hit,DP,Spell\nCat,50,9,"{cell}"')


@pytest.mark.parametrize(
    "cell",
    ["Doze: uses 2, effect Asleep, skip", '{"name": "Doze", "effect": "Asleep, snoring"}'],
    ids=["short", "JSON"],
)
def test_a_spell_is_written_the_short_way_if_that_reads_back(cell):
    sheet = statblock("Cat")
    assert write_spell(sheet, read_spell(sheet, cell)) == cell


@pytest.mark.parametrize(
    ("layout", "tables"),
    [
        ("Name,Life/Wren,8/Fighter,Horse/Rook,9", ["Name Life"]),
        ("Name,Life/Wren,8//Fighter,Horse/Rook,9", ["Name Life", "Fighter Horse"]),
        ("Name,Life/Wren,8/Foes/Fighter,Horse/Rook,9", ["Name Life", "Fighter Horse"]),
        ("Name,Life/Wren,8/Name,Horse/Rook,9", ["Name Life", "Name Horse"]),
        ("Name,Life/Wren,8/Name,Horse,old,grey/Rook,9", ["Name Life"]),
        ("Name,Life,2/Wren,8", ["none"]),
        ("Name,Life,Body,2/Wren,8", ["Name Life Body 2"]),
        ("Name,Wren,Horse,Rook/Life,8,9,7", ["Name Life"]),
        ("Name,Horse/Life,8/Body,good/Armour,Plate", ["Name Life Body Armour"]),
        ("Name,Life/Horse,8", ["Name Life"]),
        ("Name,Wren/Life,8/Body", ["Name Life Body"]),
        ("Name,Life,,Body/Wren,8,,good", ["Name Life Body"]),
    ],
)
def test_a_table_starts_only_at_a_row_or_a_column_that_is_plainly_headings(layout, tables):
    found = text_tables(layout.replace("/", "\n"), WORDS, lambda row: row.filled, [])
    assert [" ".join(filter(None, table.header.cells)) if table.header else "none" for table in found] == tables


def test_a_bar_alone_draws_no_table():
    assert read("Name|Life\n|\nWren|8") == ([WREN], "")


def test_a_heading_with_no_value_does_not_hide_the_semicolons_of_a_table_laid_sideways():
    assert read("Name;Wren\nLife;8\nBody;") == ([WREN], "")


def test_of_delimiters_that_fit_equally_one_that_reads_to_the_end_is_taken():
    assert [row.cells for row in read_rows('"a";b', lambda row: 0)] == [["a", "b"]]


def test_a_weapon_that_is_named_twice_takes_nothing_from_another():
    [sheet], _ = read("Name,DP,Weapon,Hit,Weapon 2,Hit 2,Weapon 3,Hit 3\nCat,30,Bite,50,Claw,40,Claw,30")
    assert [(weapon.name, weapon.hit) for weapon in sheet.weapons] == [("Bite", 50), ("Claw", 40), ("Claw 2", 30)]


@pytest.mark.parametrize("damage", ["2d6! fire +3", "2d6+3 d4"])
def test_dice_that_would_be_a_slip_if_typed_are_kept_and_pointed_out(damage):
    [sheet], notes = read(f"Name,Hit,DP,Spell\nCat,50,9,Ember: damage {damage}")
    assert sheet.spell("Ember").damage == damage and "may be a slip" in notes


def test_a_spell_keeps_the_figures_that_have_no_column():
    sheet, spell = hero(), FifthSpell(name="Sleep", uses=1, short_rest=True)
    assert read_spell(sheet, write_spell(sheet, spell)) == spell
