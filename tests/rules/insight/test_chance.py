import pytest

from rules.dice.notation import parse
from rules.insight.chance import MOST_ROWS, chance_of


@pytest.mark.parametrize("typed", ["7", "4dF", "d100<=45", "3d6!", "d4*d100*50"])
def test_the_rows_hold_every_total_once(typed):
    chance = chance_of(parse(typed))
    ends = [end for row in chance.rows for end in (row.least, row.most)]
    assert len(chance.rows) <= MOST_ROWS and ends == sorted(ends) and (ends[0], ends[-1]) == chance[:2]
    assert sum(row.chance for row in chance.rows) == pytest.approx(1)


def test_the_rows_show_what_beats_a_fixed_mark():
    chance = chance_of(parse("d100<=43"))
    assert chance.success == pytest.approx(0.43) == sum(row.succeeding for row in chance.rows)
    assert {row.succeeding for row in chance_of(parse("d6 vs d6")).rows} == {None}


def test_a_count_succeeds_on_one_or_more():
    assert chance_of(parse("2d6>=5")).success == pytest.approx(5 / 9)


@pytest.mark.parametrize(("typed", "rows"), [("d21", 21), ("d22", 11), ("d42+100", 21), ("d43", 15)])
def test_totals_share_rows_of_one_width_only_when_there_are_too_many(typed, rows):
    assert len(chance_of(parse(typed)).rows) == rows


def test_rare_totals_keep_their_own_rows_while_there_is_room():
    assert [(row.least, row.most) for row in chance_of(parse("4d6")).rows] == [(n, n) for n in range(4, 25)]
