"""What /chance tells of some dice: their exact range, mean and chance of success, and rows for a histogram."""

import itertools
import math
from collections.abc import Mapping
from typing import NamedTuple

from rules.dice import spans
from rules.dice.notation import Expression
from rules.dice.tree import COMPARE

MOST_ROWS = 21
_TAIL = 0.001  # rarer totals than this, at either end, share the end row


class Row(NamedTuple):
    least: int
    most: int
    chance: float
    succeeding: float | None  # the part of `chance` that beats a fixed mark


class Chance(NamedTuple):
    least: int
    most: int
    mean: float
    success: float | None
    rows: tuple[Row, ...]


def chance_of(expression: Expression) -> Chance:
    """It can take seconds, so it belongs in a process of its own."""
    from rules.dice import exact

    chances, mean, success = exact.prospects(expression, exact.PATIENT)
    verdict, wins = expression.verdict, None
    if verdict and (mark := spans.span(verdict.mark)).least == mark.most:
        wins = {total: chance for total, chance in chances.items() if COMPARE[verdict.comparison](total, mark.least)}

    def row(totals: list[int]) -> Row:
        succeeding = None if wins is None else sum(wins.get(total, 0) for total in totals)
        return Row(totals[0], totals[-1], sum(chances[total] for total in totals), succeeding)

    return Chance(min(chances), max(chances), mean, success, tuple(map(row, _grouped(chances))))


def _grouped(chances: Mapping[int, float]) -> list[list[int]]:
    totals = list(chances)
    if len(totals) <= MOST_ROWS:
        return [[total] for total in totals]
    so_far = list(itertools.accumulate(chances.values()))
    first = next(total for total, chance in zip(totals, so_far, strict=True) if chance >= _TAIL)
    last = next(total for total, chance in zip(totals, so_far, strict=True) if chance >= 1 - _TAIL)
    width = math.ceil((last - first + 1) / MOST_ROWS)
    grouped = itertools.groupby(totals, lambda total: (max(first, min(last, total)) - first) // width)
    return [list(group) for _, group in grouped]
