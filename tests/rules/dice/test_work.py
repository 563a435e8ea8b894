"""No dice are costly to read or to roll. Work is counted in lines of Python run, and in dice thrown."""

import sys
from contextlib import suppress
from random import Random

import pytest

from rules.dice import SampleDice, slips
from rules.dice.notation import parse
from rules.refusal import Refusal
from tests.support.dice import forget, repetitive

LINES_TO_READ = 150_000  # for the longest text, whatever its dice's sides
SHEET = {"dx": 15}
COSTLY = [
    "d1000" + "!1" * 97,
    "d1000" + "".join(f"r{face}" for face in range(1, 67)),
    "d1000r1ma999r2ma998" + "".join(f"r{face}" for face in range(3, 60)),
    "+".join(f"d{sides}r1" for sides in range(970, 998)),
    "4d6" + " d1" * 65,
    "d20" + " a d1" * 39,
]


def lines_to_read(typed):
    lines = 0

    def count(frame, event, _):
        nonlocal lines
        lines += event == "line"
        return count

    forget()
    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        with suppress(Refusal):
            parse(typed, SHEET).explain(typed)
        with suppress(Refusal):
            slips.as_a_check(typed, SHEET, "d20")
    finally:
        sys.settrace(tracer)
    return lines


def test_reading_any_dice_is_bounded():
    random = Random(0)
    for typed in [*COSTLY, *(repetitive(random) for _ in range(150))]:
        assert 0 < lines_to_read(typed) < LINES_TO_READ, typed


@pytest.mark.parametrize("rule", ["!1", "r1", "r<5", "!>2r3"])
def test_a_die_with_more_sides_takes_no_more_reading(rule):
    lines_to_read(f"d6{rule}")  # the first reading also compiles patterns
    assert lines_to_read(f"d1000{rule * 20}") == lines_to_read(f"d10{rule * 20}")


def test_rerolls_that_rarely_stop_take_about_one_throw_a_die():
    dice = SampleDice()
    [part] = parse("100d1000!>1r<1000ma1r<1000ma1r<1000").roll(dice)
    showing = part.value // 1000
    assert part.value % 1000 == 0 and showing > 2_000 and dice.rolled < 4 * showing + 200
