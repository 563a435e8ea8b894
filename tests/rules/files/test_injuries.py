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
        ("20-30,Cut,S\n1-20,Rib,S", "Row 2, column range: it overlaps"),
        ("1-5,Cut\nRange,Result\n6-9,Rib", "Row 1, column 1: this is above the headings"),
        ("Range,Roll,Result\n1,1,Cut", "two columns give the range"),
        ("From,Result\n1,Cut", "either a Range or From and To"),
        ("Range,Type\n1,S", "must have a Result"),
        ("Range,Result\n1,Cut,S", "Row 2, column 3: this is past the last column"),
        ("Result,Range\nCut,1\nRib,", "Row 3, column range"),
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


@pytest.mark.parametrize(
    ("data", "ranges"),
    [
        (b"21-30,Rib\n1-20,Cut", [(21, 30), (1, 20)]),
        (b"1-20,Cut,S\n1-20,Rib,C", [(1, 20), (1, 20)]),
        (b"20 wounds\nRange,Result\n1-20,Cut", [(1, 20)]),
        (b"Dec 00;Cut", [(12, 100)]),
        (b"Range;Result\n1;Cut", [(1, 1)]),
        (xlsx(A=[["Range", "Result"], [1, "Cut"]], B=[[2, "Rib"]]), [(1, 1), (2, 2)]),
    ],
    ids=range(6),
)
def test_ranges_may_come_in_any_order_and_again_for_another_type(data, ranges):
    assert [(injury.low, injury.high) for injury in read_injuries(data)] == ranges


@pytest.mark.parametrize(("text", "result"), [("Range;Result\n1-20;Cut, 5", "Cut, 5"), ("1-20;Cut, deep", "Cut, deep")])
def test_a_comma_in_a_result_does_not_split_a_table_of_semicolons(text, result):
    assert read_injuries(text.encode()) == (Injury(low=1, high=20, result=result),)
