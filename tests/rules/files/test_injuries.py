import pytest

from rules.files.injuries import read_injuries
from rules.model.table import Injury
from rules.refusal import Refusal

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
    ],
)
def test_a_table_is_read_as_people_really_save_it(data):
    assert read_injuries(data) == TABLE


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("1-20,Cut\n20-30,Rib", "Row 2, column range: it overlaps the range in row 1"),
        ("1-20,Cut,S\n5,Rib", "Row 2, column range: it overlaps"),
        ("Range,Result\n2026-10-01,Cut", "Row 2, column range: .*spreadsheet"),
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
