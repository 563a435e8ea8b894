import pytest

from rules.parsing.squares import read_square, read_squares, square_at
from rules.refusal import Refusal


@pytest.mark.parametrize(("typed", "square"), [("d7", "D7"), (" az 52 ", "AZ52"), ("Ｂ０３", "B3")])
def test_a_square_is_read_in_any_case(typed, square):
    assert read_square(typed) == square


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("C3-C5, d7", "C3 C4 C5 D7"),
        ("b2 : a1", "A1 B1 A2 B2"),
        ("C3 – A1", "A1 B2 C3"),
        ("a1 b 2;c3,", "A1 B2 C3"),
        ("A1-A1", "A1"),
        ("E5-H7", "E5 F6 G6 H7"),
        ("E5-G8", "E5 F6 F7 G8"),
        ("B2-E3", "B2 C2 D3 E3"),
        ("B2-C5", "B2 B3 C4 C5"),
        pytest.param("," * 3_998 + "A1", "A1", id="the longest"),
    ],
)
def test_lists_lines_and_blocks(typed, expected):
    assert {square_at(*found) for found in read_squares(typed, 8, 8)} == set(expected.split())


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("I1", "off the map. Give a square from A1 to H8"),
        ("A0", "off the map"),
        ("A1-A9", "off the map"),
        ("7D", "cannot read"),
        ("A1-", "cannot read"),
        ("A1-B2:C3", "cannot read"),
        (" , ", "names no square"),
        ("A1," * 2_000, "at most 4,000"),
    ],
)
def test_a_bad_list_says_what_is_wrong(typed, saying):
    with pytest.raises(Refusal, match=saying):
        read_squares(typed, 8, 8)
