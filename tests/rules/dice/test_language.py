"""Each form that people type, on scripted dice."""

import pytest

from rules import limits
from rules.dice import spans
from rules.dice.notation import Expression, Term, parse, parse_amount, parse_open, stored_amount
from rules.refusal import Refusal
from tests.support.game import ScriptedDice, seeded

SHEET = {"dx": 15, "ag": 17, "dex_save": -2}


def rolled(typed, *faces):
    dice = ScriptedDice(*faces)
    result = (parse(typed, SHEET) if isinstance(typed, str) else typed).resolve(dice)
    assert not dice.left
    return result


@pytest.mark.parametrize(
    ("forms", "faces", "headline"),
    [
        ("4d6kh3 | 4d6k3 | 4d6 K3 | 4d6dl1 | 4d6d1 | 4d6 d1 | 4d6dl | 4 d 6 kh 3", [1, 6, 3, 3], "12"),
        ("4d6kl3 | 4d6dh1", [1, 6, 3, 3], "7"),
        ("5d6dh1dl1 | 5d6k4kl3", [1, 2, 3, 4, 6], "9"),
        ("d20+5 adv | 1d20 adv + 5 | adv d20+5 | d20ADV+5 | d20+5 stealth adv", [4, 17], "22"),
        ("d20+d4 dis", [4, 17, 2], "6"),
        ("d20 adv dis", [4], "4"),
        ("2d6 adv", [6, 1, 4, 4], "8"),
        ("10-d6 adv", [6, 1], "9"),
        ("10/d6 adv", [5, 1], "10"),
        ("-2*d6 adv | d6*-2 adv", [5, 1], "−2"),
        ("2*d6 adv | d6*2 adv", [5, 1], "10"),
        ("d6=2 | d6==6", [4], "4 · fails by 2"),
        ("d2ro<3", [1, 2], "2"),
        ("d20 vs DX", [12], "12 · fails by 3"),
        ("d100<=45 adv", [80, 20], "20 · succeeds by 25"),
        ("3d6! | 3d6 ! | 3d6e6 | 3d6 E6 | 3d6!6 | 3d6!>5 | 3d6 !>=6 | 3d6!!", [6, 2, 3, 6, 1], "18"),
        ("2d6!3 | 2d6e3", [3, 6, 3, 5], "17"),
        ("2d6!>=5 | 2d6!5!6", [5, 1, 6, 2], "14"),
        ("2d6!k1", [6, 2, 5], "6"),
        ("2d6!!k1", [6, 2, 5], "11"),
        ("2d6k1!", [6, 6, 5], "11"),
        ("2d6r1 | 2d6rr1 | 2d6rr<2 | 2d6 r<=1", [1, 4, 1, 2], "6"),
        ("2d6ro<3", [2, 3, 1], "4"),
        ("d8r1r3", [3, 1, 3, 2], "2"),
        ("3d6min2 | 3d6mi2", [1, 2, 6], "10"),
        ("3d6max5 | 3d6 ma5", [1, 2, 6], "8"),
        ("3d10>=7 | 3d10 t7 | 3d10>6 | 3d10 ≥ 7", [6, 7, 10], "2 successes"),
        ("3d10 t8 f1 | 3d10>7f<2 | 3d10f1t8", [1, 8, 10], "1 success"),
        ("2d10 t8 e10 | 2d10e10>=8", [10, 2, 9], "2 successes"),
        ("3d10t7 vs 3", [6, 7, 10], "2 successes · fails by 1"),
        ("d10 t7", [7], "1 success"),
        ("2d6>=6", [3, 4], "0 successes"),
        ("2d6>=7 | 2d6 vs 7 | 2d6vs. 7", [3, 4], "7 · succeeds exactly"),
        ("(2d6)>=6 | 2d6>=(6) | 2d6>=DX-9 | 2d6>=4+DX-13", [3, 4], "7 · succeeds by 1"),
        ("DX+2d6>=6", [3, 4], "22 · succeeds by 16"),
        ("2d20kh1>=15", [3, 14], "14 · fails by 1"),
        ("3d6<=12", [4, 4, 5], "13 · fails by 1"),
        ("d100<45", [45], "45 · fails on a tie"),
        ("d20+5 vs 15 | d20+5>=15 | d20+5 DC15 | d20+5 dc 15 | d20+5 to climb vs 15", [12], "17 · succeeds by 2"),
        ("d20 vs d20+1", [12, 12], "12 · fails by 1"),
        ("d100<=AG+10", [20], "20 · succeeds by 7"),
        ("DX*3 | dx × 3 | 3*Dx", [], "45"),
        ("d20+dex_save | d20-2 | d20+-2", [5], "3"),
        ("1+3*6 | (1+3)*6-5 | 39/2 | --19", [], "19"),
        ("-7/2 | (0-7)/2", [], "−4"),
        ("10-7/2", [], "7"),
        ("4dF+1 | 4df + 1", [1, 2, 3, 3], "2"),
        ("+d20", [5], "5"),
        ("-d20", [5], "−5"),
    ],
)
def test_each_form_means_what_the_manual_says(forms, faces, headline):
    assert {rolled(typed, *faces).headline for typed in forms.split(" | ")} == {headline}


@pytest.mark.parametrize(
    "comment",
    [
        *("dex save", "reflex", "kick", "kämpfen", "damage", "distance", "advice", "to hit", "fire", "explode!"),
        *("max damage", "I rolled a d20", "save vs poison", "2nd attack", "(stealth)", "🗡️", "k'tharr", "advantage"),
    ],
)
@pytest.mark.parametrize("dice", ["2d20", "d20+2"])
def test_no_other_word_is_taken_for_an_operator(dice, comment):
    for mark in ("", "! ", "# ", "#", "// "):
        assert parse(f"{dice} {mark}{comment}") == parse(dice)._replace(comment=comment)


def test_every_die_is_shown_with_what_became_of_it():
    assert [part.label for part in rolled("3d6r1!k3[fire]+5[ice]+DX*2", 1, 6, 2, 4, 3).parts] == [
        "3d6, rerolling 1 until it is not, exploding on 6, keeping the highest 3: "
        "4, 6!, 3; rerolled 1; dropped 2; fire",
        "ice",
        "DX 15 × 2",
    ]
    assert rolled("3d10t8f1", 1, 5, 9).parts[0].label.endswith("1 ✗, 5, 9 ✓")
    assert rolled("(2d6-1)/2", 3, 4).parts[0].label == "(7 [2d6: 3, 4] − 1) ÷ 2"


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("4d6d1", "keeping the highest 3"),
        ("3d6!>4", "exploding on over 4. A die that explodes is rolled again and added, up to 20 times"),
        ("2d6>=6", "counting 6 or more"),
        ("2d6>=7", "succeeds if the total is at least 7"),
        ("d100<=45 dis", "rolled twice, and the higher counts"),
        ("4d6/2", "rounding down"),
        ("6x4d6", "6 times"),
        ("2*(d6/2)", "The total is 2 × (d6 ÷ 2), rounding down."),
        ("(d6+DX)*2", "The total is (d6 + DX) × 2."),
        ("2d6k1", "keeping the highest."),
        ("d20 advantage", "comment changes nothing"),
        ("DX*3", "DX is 15"),
        ("+d20", "d20 adv"),
        ("-d20 + 1", "d20 dis"),
        ("d20 stealth +5", "comment changes nothing"),
    ],
)
def test_anything_beyond_a_plain_sum_is_explained(typed, saying):
    assert saying in parse(typed, SHEET).explain(typed)
    assert parse("2d6 + d4 - 3 fire").explain() == ""


@pytest.mark.parametrize(
    ("forms", "saying"),
    [
        ("1d1! | d6!>=1 | d6r<7 | d2r1r2 | d2!1!2", "could never stop"),
        ("d6r7 | d6!>=8", "none of its dice can show"),
        ("3d6 ie6", "3d6! or 3d6e6"),
        ("3d6 e", "needs a face"),
        ("5d6!p", "penetrating"),
        ("4d6 p", "private:True"),
        ("6 4d6", "6x4d6"),
        ("2d6 x3 | 2d6x3", r"2d6\*3"),
        ("{4d6,3d8}kh1", "braces"),
        ("15 // 2 | 15//2", "rounds down"),
        ("d20+1.5 | 1,000", "whole numbers"),
        ("2d6 fire + d4 cold", r"2d6\[fire\]"),
        ("5d10 t8 t9 | 5d10 t8 f1 f2", "twice what to count"),
        ("d6!5r1!6", "explodes twice"),
        ("d6ro<100000", "at most 99,999"),
        ("d6" + "mi2" * 7, "at most 6"),
        ("6 4d6 ?* | 6 4d6+", "6x4d6"),
        ("5d10 f1", "counts no successes"),
        ("1/0 | d6/(d2-1) | 1/dF | 5/(DX-15)", "divide by zero"),
        ("99999*99999", "999,999,999"),
        ("21xd6 | 0xd6", "1 to 20 times"),
        ("20x6d6 | 51d6 adv | 60d6 vs 41d6", "at most 100"),
        ("3x5 | 5 adv", "no dice"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("d20+luck", "dx, ag and dex_save"),
        ("2d6fire | 2d6 k3x | (2d6 | 2d6) | d20 vs | 2d6[fire", "can't read|must keep"),
    ],
)
def test_what_we_do_not_take_is_refused_by_name(forms, saying):
    for typed in forms.split(" | "):
        with pytest.raises(Refusal, match=saying):
            parse(typed, SHEET)


def test_explosions_stop_at_the_cap():
    assert rolled("d6!", *[6] * (limits.EXPLOSIONS + 1)).total == 6 * (limits.EXPLOSIONS + 1)


def test_a_reroll_that_rarely_stops_takes_few_rolls():
    assert rolled("d1000rr<999", *[1] * 11, 2).total == 1000


def test_each_repeat_is_a_roll_of_its_own():
    assert [result.total for result in parse("3x2d6k1").results(ScriptedDice(1, 2, 6, 3, 4, 4))] == [2, 6, 4]


def test_plain_dice_read_to_the_released_terms():
    assert parse("4d6dh1-3") == Expression((Term(1, 4, 6, 3, False), Term(-1, 3)))


def test_a_critical_hit_doubles_dice_and_nothing_else():
    assert rolled(parse("d8+3+DX", SHEET).doubled(), 2, 5).total == 25
    assert rolled(parse("2d6k1*2").doubled(), 6, 5, 1, 2).total == 16


def test_advantage_cancels_disadvantage_and_never_adds_to_itself():
    assert parse("d20 dis").with_edge(1) == parse("d20")
    assert parse("d20 adv").with_edge(1) == parse("d20 adv")


@pytest.mark.parametrize(("typed", "index"), [("5+d20", 1), ("d20 adv", 0), ("2d20kl1", 0), ("d20ro1", 0)])
def test_the_one_d20_is_found(typed, index):
    assert parse(typed).d20 == index
    assert [parse(other).d20 for other in ("2d20", "d20!", "-d20", "d20t5", "d12+8")] == [None] * 5


def test_the_average_is_exact_for_a_plain_sum_and_close_otherwise():
    assert parse("2d6+3-d4").average == 7.5
    assert parse("4d6kh3*2").average == pytest.approx(24.49, rel=0.05)


def test_an_amounts_comment_is_shown_and_never_swallows_a_number():
    assert parse_amount("d6 fire").roll(ScriptedDice(2)) == (("d6; fire", 2),)
    assert parse_amount("d6 # a +1 sword").average == 3.5
    with pytest.raises(Refusal, match="count for nothing"):
        parse_amount("2d6 fire +3")


def test_an_amount_is_one_number():
    assert parse_amount("6d10 t7 fire").roll(seeded())
    for typed in ("d20 vs 5", "2x2d6", "-2*d6"):
        with pytest.raises(Refusal, match="amount"):
            parse_amount(typed)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("1d6 + 2", "1d6+2"), ("1d6  fire", "1d6 fire"), ("d6 adv", "d6adv"), ("2d6r1 + dex_save", "2d6r1+-2[dex_save]")],
)
def test_a_stored_amount_needs_no_sheet(typed, stored):
    assert stored_amount(typed, SHEET) == stored
    assert parse(stored).average == parse(typed, SHEET).average


def test_dice_that_are_kept_for_later_are_checked_against_every_value():
    assert parse_open("d6+margin*2", ["margin"]).names == ("margin",)
    with pytest.raises(Refusal, match="divide by zero"):
        parse_open("10/(margin-3)", ["margin"])


@pytest.mark.parametrize(
    "typed",
    ["1" + "+1" * 99 + "1", "(" * 10 + "1" + ")" * 10, "d6ro<99999", "d6" + "mi2" * 6, "81*37*333*1000+2998*333+665"],
)
def test_a_limit_can_be_reached(typed):
    assert parse(typed).roll(seeded())


@pytest.mark.parametrize(
    ("typed", "least", "most"),
    [
        ("d6!", 1, 6 * 21),
        ("d6!!", 1, 6 * 21),
        ("dF!!", -21, 21),
        ("d6r1", 2, 6),
        ("d6ro1", 1, 6),
        ("d6!!r1", 1, 6 * 21),
        ("2d6mi2", 4, 12),
    ],
)
def test_the_bounds_of_dice_are_known_without_rolling(typed, least, most):
    assert spans.span(parse(typed).terms) == (least, most)


@pytest.mark.parametrize(
    ("typed", "faces", "label"),
    [
        ("d20 adv", [4, 17], "d20 with advantage; dropped 4"),
        ("2d6 dis", [6, 1, 4, 4], "2d6: 6, 1; with disadvantage, over 8 from 4, 4"),
        ("d6!!", [3], "d6, exploding on 6 into the same die: 3"),
        ("(1-DX)", [], "1 − 15 [DX]"),
        ("d6!", [6] * 10 + [1], "d6, exploding on 6: " + "6!, " * 10 + "1"),
        ("d6!", [6] * 12 + [1], "d6, exploding on 6: " + "6!, " * 10 + "6! and 2 more"),
    ],
)
def test_the_working_says_what_was_dropped_and_counts_what_is_too_long_to_show(typed, faces, label):
    assert rolled(typed, *faces).parts[0].label == label


def test_an_amounts_own_label_outranks_its_comment():
    assert parse_amount("d6[fire] ouch").roll(ScriptedDice(2)) == (("d6; fire", 2),)


def test_a_stored_amount_keeps_the_spaces_that_it_needs():
    assert stored_amount("d6 adv dis") == "d6 adv dis"


def test_the_most_of_a_plain_term_has_its_sign():
    assert [term.most for term in parse("2d6-3d4k2-5").terms] == [12, -2, -5]


@pytest.mark.parametrize(("typed", "margin"), [("d6=2", -2), ("d6=6", -2), ("d6>=1", 3), ("d6<=1", -3)])
def test_a_margin_is_negative_when_the_roll_falls_short(typed, margin):
    assert rolled(typed, 4).margin == margin


def test_the_tenth_reroll_may_be_the_one_that_stops():
    assert rolled("d6r1", *[1] * 10, 4).total == 4


def test_the_average_of_kept_dice_leaves_out_the_others():
    assert parse("4d6kh1").average == pytest.approx(5.24, rel=0.1)


def test_a_leading_minus_is_written_as_it_was_typed():
    assert stored_amount("-d4+DX", SHEET) == "-d4+15[DX]"
