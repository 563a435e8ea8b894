import pytest

from rules.files.injuries import read_injuries, read_injuries_noting
from rules.model.table import Injury
from rules.refusal import Refusal
from tests.support.workbooks import ods, xlsx

TABLE = (Injury(low=1, high=20, result="Bruisé", damage_type="C"), Injury(low=96, high=100, result="Lost an ear"))


@pytest.mark.parametrize(
    "data",
    [
        "01-20,Bruisé,C\n96-00,Lost an ear".encode(),
        "My injuries\r\n\r\nROLL;Injury;Damage type\r\n1 – 20;Bruisé;crushing\r\n;;\r\n96+;Lost an ear;\r\n".encode(
            "cp1252"
        ),
        "Type\tResult\td100\nC\tBruisé\t1 to 20\nany\tLost an ear\t96-100\n".encode("utf-16"),
        "From,To,Result,Type,Remarks\n1,20,Bruisé,c,mild\n96,00,Lost an ear,-,\n".encode("utf-8-sig"),
        "Range,01-20,96-00\nResult,Bruisé,Lost an ear\nType,C,".encode(),
        "| d100 | Result | Type |\n|-|-|-|\n| 1-20 | Bruisé | C |\n| 96-00 | Lost an ear | |".encode(),
        "```\n01-20,Bruisé,C\nGrave\n96-00,Lost an ear\n```".encode(),
        "Range,Result,Type\n1-20,Bruisé,C\n\nResult,Roll\nLost an ear,96-00".encode(),
        xlsx(Table=[["From", "To", "Result", "Type"], [1, 20, "Bruisé", "C"], [96, 100, "Lost an ear"]]),
        ods([["01-20", "Bruisé", "C"], ["96-00", "Lost an ear"]]),
    ],
    ids=range(10),
)
def test_a_table_is_read_as_people_really_save_it(data):
    assert read_injuries(data) == TABLE


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("1-20,Cut\n20-30,Rib", "Row 2, column range: it overlaps the range in row 1"),
        ("1-20,Cut,S\n5,Rib", "Row 2, column range: it overlaps"),
        ("Range,Result\n2026-10-01,Cut", "Row 2, column range: .*spreadsheet"),
        ("févr.-20,Cut\n21-30,Rib", "Row 1, column range: “févr.-20”.*spreadsheet"),
        ("1-20,Cut\n,Rib", "Row 2, column range"),
        ("30-20,Cut", "Row 1, column range"),
        ("90-101,Cut", "Row 1, column range"),
        ("1-20,", "Row 1, column result"),
        ("1-20,Cut, and bruised", "Row 1, column type"),
        ("Range,Result,Tpye\n1-20,Cut,S", "Row 1, column “Tpye”"),
        ("Range,Result", "no injuries"),
    ],
)
def test_a_wrong_table_is_refused_whole_naming_the_place(text, saying):
    with pytest.raises(Refusal, match=saying):
        read_injuries(text.encode())


@pytest.mark.parametrize("date", ["Jan-20", "20-Jan", "20. Jan", "2026-01-20"])
def test_a_range_that_became_a_date_is_repaired_and_quoted(date):
    rows, [note] = read_injuries_noting(f"{date},Bruisé,C\n96-00,Lost an ear".encode())
    assert rows == TABLE and f"“{date}” as 1-20" in note


def test_a_row_that_is_passed_over_is_listed():
    rows, [note] = read_injuries_noting("low,Graze\n1-20,Bruisé,C\nGrave\n96-00,Lost an ear".encode())
    assert rows == TABLE and "“low, Graze” (row 1) and “Grave” (row 3)" in note
