import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import total
from rules.dice.notation import parse, parse_amount
from rules.embeds.insight import roll_card
from rules.refusal import Refusal
from tests.support.game import ScriptedDice, seeded
from tests.support.limits import assert_fits


@pytest.mark.parametrize(
    ("typed", "faces", "result", "shown"),
    [
        ("2d6+3", [4, 5], 12, "9 (2d6: 4, 5) + 3"),
        ("d%", [100], 100, "100 (d100)"),
        ("4d6kh3", [1, 6, 3, 3], 12, "12 (4d6: 6, 3, 3; dropped 1)"),
        ("2d20kl", [17, 4], 4, "4 (2d20: 4; dropped 17)"),
        ("3d6dl1", [2, 2, 5], 7, "7 (3d6: 2, 5; dropped 2)"),
        (" 2D10 - 1 ", [10, 1], 10, "11 (2d10: 10, 1) − 1"),
        ("-d4 + d1000 − 2", [3, 1000], 995, "−3 (d4) + 1000 (d1000) − 2"),
        ("7", [], 7, "7"),
    ],
)
def test_what_people_type_is_rolled_with_each_die_shown(typed, faces, result, shown):
    parts = parse(typed).roll(ScriptedDice(*faces))
    assert (total(parts), roll_card(typed, parts, None).description) == (result, shown)


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("", "at the end"),
        ("2d6+", "at the end"),
        ("2d6 x3", r"“x3” \(character 5\)"),
        ("2d6 3", "expected . or -"),
        ("0d6", "no dice"),
        ("d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("101d6", "at most 100"),
        ("60d6+41d6", "at most 100"),
        ("9" * 50 + "d6", "at most 100"),
        ("2d6kh3", "no more than it rolls"),
        ("1+" * 200 + "1", "200 characters"),
        ("٢d٦", "can't read"),
    ],
)
def test_a_refusal_points_at_the_fault(typed, saying):
    with pytest.raises(Refusal, match=saying):
        parse(typed)


def test_an_amount_may_not_be_negative_whatever_is_rolled():
    assert total(parse_amount("d4-4").roll(ScriptedDice(1))) == -3
    with pytest.raises(Refusal, match="negative"):
        parse_amount("d4-5")


@settings(max_examples=600)
@given(st.text() | st.text("0123456789dDkhl%+-− ", max_size=12) | st.just("100d1000kh50"))
def test_any_text_yields_a_roll_or_a_refusal(typed):
    try:
        parts = parse(typed).roll(seeded())
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert_fits(roll_card(typed, parts, "x" * 500))


def test_the_average_of_a_long_plain_sum_is_exact():
    assert parse("d4+d6+d8+d10+2").average == 2.5 + 3.5 + 4.5 + 5.5 + 2


@pytest.mark.parametrize(("typed", "term"), [("2+d20r1", 1), ("2d20r1kh1", 0), ("2d20r1", None)])
def test_only_a_single_d20_can_show_a_natural_20(typed, term):
    assert parse(typed).d20 == term


def test_a_roll_may_come_to_the_most_and_no_more():
    assert total(parse("99999*10000+9999").roll(ScriptedDice())) == 999_999_999
    with pytest.raises(Refusal, match="the most for a roll"):
        parse("99999*10000+10000")


def test_another_tools_shorthand_is_not_taken_for_a_value_of_the_sheet():
    with pytest.raises(Refusal, match="6x4d6kh3"):
        parse("dndstats")
