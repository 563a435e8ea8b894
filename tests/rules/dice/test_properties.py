"""The stages agree with each other, whatever is typed."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice import exact, explaining, spans, total
from rules.dice.notation import Expression, parse
from rules.dice.tree import Twice, leaves
from rules.embeds.rolls import results_card
from rules.refusal import Refusal
from tests.support.dice import TOKENS, TooManyWays, every_way, expressions
from tests.support.game import seeded
from tests.support.limits import assert_fits

SHEET = {"dx": -3}


def sensible(typed):
    try:
        return parse(typed, SHEET)
    except Refusal:
        assume(False)


@settings(max_examples=80)
@given(expressions(most_dice=2))
def test_the_exact_odds_are_those_of_every_way_that_the_dice_can_fall(typed):
    dice = sensible(typed)
    try:
        ways = every_way(lambda source: ((result := dice.resolve(source)).total, result.success), most=1_000)
    except TooManyWays:
        assume(False)
    totals = Counter()
    for (outcome, _), chance in ways.items():
        totals[outcome] += chance
    found = exact.prospects(dice, exact.PATIENT)
    assert dict(found.chances) == pytest.approx({outcome: float(chance) for outcome, chance in totals.items()})
    if dice.verdict:
        assert found.success == pytest.approx(sum(chance for (_, success), chance in ways.items() if success))


@pytest.mark.parametrize(
    "typed",
    ["3d6!", "2d6!!>=5", "4d6e6kh3", "3d4r1!dl1", "4d6!>4kl2", "3d6k2!", "4d6k3r1k2", "5d10t8f1e10", "2d20rr<19"],
)
def test_rolls_that_can_go_on_and_on_agree_with_the_exact_odds(typed):
    """By Dvoretzky, Kiefer and Wolfowitz, a true distribution strays this far less than once in a million."""
    dice, source, rolls = parse(typed), seeded(), 3_000
    seen, chances = Counter(total(dice.roll(source)) for _ in range(rolls)), exact.distribution(dice, exact.PATIENT)
    assert seen.keys() <= chances.keys()
    gap = 0
    for outcome, chance in chances.items():
        gap += seen[outcome] / rolls - chance
        assert abs(gap) < 0.05


@pytest.mark.parametrize(
    ("typed", "least", "most", "mean"),
    [
        ("4d6kh3", 3, 18, 15869 / 1296),
        ("d20+5 adv", 6, 25, 753 / 40),
        ("3d6!", 3, 378, 63 / 5),
        ("2d6ro<3", 2, 12, 25 / 3),
        ("2d8r1r3r5r7", 4, 16, 10),
        ("4d10min3max6", 12, 24, 96 / 5),
        ("5d10 t8 f1", -5, 5, 1),
        ("5dFk4", -4, 4, 70 / 81),
        ("60/d6", 10, 60, 49 / 2),
    ],
)
def test_known_ranges_and_means(typed, least, most, mean):
    found = exact.prospects(parse(typed))
    assert (min(found.chances), max(found.chances), found.mean) == (least, most, pytest.approx(mean))


@pytest.mark.parametrize("typed", ["100d1000", "100d1000kh50", "d1000*d1000", "20d20k10r1", "50d100!>2k9"])
def test_too_much_work_is_refused(typed):
    with pytest.raises(exact.TooHard):
        exact.distribution(parse(typed))


@settings(max_examples=100)
@given(expressions(most_dice=6), st.integers(0, 99))
def test_a_roll_stays_within_its_span_and_its_notation_reads_back(typed, seed):
    dice = sensible(typed)
    outcome, (least, most) = total(dice.roll(seeded(seed))), spans.span(dice.terms)
    assert least <= outcome <= most
    if not any(isinstance(leaf, Twice) for leaf in leaves(dice.terms)):
        assert total(parse(explaining.written(dice.terms)).roll(seeded(seed))) == outcome


@settings(max_examples=300)
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join))
def test_any_jumble_yields_a_card_that_fits_or_a_refusal(typed):
    try:
        dice = parse(typed, SHEET)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert isinstance(dice, Expression)
        assert_fits(results_card(typed, dice, dice.results(seeded()), "*" * 500))


@pytest.mark.parametrize(
    "typed", ["100d1000!>1ro>1min999", "+".join(["d9!>1r>1"] * 22), "20xd6+" + "+".join(["DX*DX"] * 32), "20x5d2!"]
)
def test_the_longest_rolls_fit_a_card(typed):
    dice = parse(typed, SHEET)
    assert_fits(results_card(typed, dice, dice.results(seeded()), "*" * 500))


@pytest.mark.parametrize("typed", ["d250*d250", "d250*1000+d250", "d250+d250*1000"])
def test_too_many_totals_are_refused_however_much_work_is_allowed(typed):
    with pytest.raises(exact.TooHard):
        exact.distribution(parse(typed), exact.PATIENT)


def test_many_pairs_are_no_trouble_where_their_totals_are_few():
    assert len(exact.distribution(parse("(d250+30000)+d250"))) == 499


@pytest.mark.parametrize(
    ("typed", "mean"), [("2d2!!k1", 13 / 3), ("d2!!ma2", 3 / 2), ("2d2k1r1", 2), ("2d4k1ma3", 43 / 16)]
)
def test_modifiers_apply_to_the_odds_in_their_order(typed, mean):
    assert exact.prospects(parse(typed), exact.PATIENT).mean == pytest.approx(mean, rel=1e-4)
