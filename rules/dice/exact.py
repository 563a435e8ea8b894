"""Exact odds, by icepool. Every step is priced before it is taken, so that no dice can run away with time or memory.

Import this on first use: icepool is slow to load.
"""

import math
import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias, cast

import icepool

from rules import limits
from rules.dice.notation import Expression
from rules.dice.tree import (
    COMPARE,
    Clamp,
    Explode,
    Group,
    Keep,
    Modifier,
    Node,
    Pool,
    Product,
    Reroll,
    Term,
    Twice,
    Value,
    as_pool,
)
from rules.refusal import Refusal

Die: TypeAlias = icepool.Die[int]
Chances = Mapping[int, float]

# A step is about one multiplication of two weights.
QUICK = 150_000  # fit for the event loop
PATIENT = 8_000_000  # for a process of its own
_MOST_OUTCOMES = 50_000
_NEGLIGIBLE = 10**12  # one in this many
_KIND_BASE = 4_096  # more than the dice that a pool can come to


class TooHard(Refusal):
    def __init__(self) -> None:
        super().__init__("Those dice have too many outcomes for me to work out exactly. Try fewer or smaller dice.")


class Prospects(NamedTuple):
    chances: Chances  # by total, in order
    mean: float
    success: float | None  # of the verdict, or of one success or more in a count


@lru_cache(maxsize=16)
def distribution(expression: Expression, steps: int = QUICK) -> Chances:
    """The chance of each total, in order."""
    return _chances(_Work(steps).sum(expression.terms))


def prospects(expression: Expression, steps: int = QUICK) -> Prospects:
    work = _Work(steps)
    die, success = work.sum(expression.terms), None
    if verdict := expression.verdict:
        holds = COMPARE[verdict.comparison]
        success = float(work.combine(die, work.sum(verdict.mark), lambda a, b: int(holds(a, b))).probability(1))
    elif expression.counts:
        success = float(die.probability(">=", 1))
    return Prospects(_chances(die), float(die.mean()), success)


def _chances(die: Die) -> Chances:
    ways = die.denominator()
    return MappingProxyType({outcome: weight / ways for outcome, weight in die.items() if weight})


def _fixed(number: int) -> Die:
    return icepool.Die([number])


def _is_wide(die: Die) -> bool:
    return die.max_outcome() - die.min_outcome() > _MOST_OUTCOMES


def _bulk(*dice: Die) -> int:
    """How much dearer a step is, for weights as long as these."""
    return 1 + math.prod(die.denominator().bit_length() // 30 + 1 for die in dice) // 60


class _ScoreKept(icepool.MultisetEvaluator[int, int]):
    """Made afresh for each pool, since an evaluator remembers all that it has worked out."""

    def __init__(self, score: Callable[[int], int]) -> None:
        self._score = score

    def next_state(self, state: Any, order: Any, outcome: int, /, *counts: Any) -> int:
        return int((state or 0) + self._score(outcome) * counts[0])


class _Work:
    def __init__(self, steps: int) -> None:
        self._left = steps

    def spend(self, steps: int) -> None:
        self._left -= steps + 50
        if self._left < 0:
            raise TooHard

    def combine(self, left: Die, right: Die, how: Callable[[int, int], int] = operator.add) -> Die:
        pairs = len(left) * len(right)
        sparse = how is operator.mul or _is_wide(left)
        if pairs > _MOST_OUTCOMES and (sparse or _is_wide(right)):
            raise TooHard
        self.spend(pairs * _bulk(left, right) + 10 * (pairs if sparse else len(left) + len(right)))
        return left.binary_operator(right, how)

    def mixed(self, weighted: Iterable[tuple[Die, int]]) -> Die:
        """One of these dice, chosen by weight."""
        dice, weights = zip(*weighted, strict=True)
        longest = max(dice, key=lambda die: die.denominator())
        self.spend(sum(10 + 4 * len(die) for die in dice) * _bulk(longest, longest))
        return icepool.Die(dice, times=weights)

    def then(self, die: Die, change: Callable[[int], int]) -> Die:
        self.spend(10 * len(die))
        return die.unary_operator(change)

    def sum(self, terms: Iterable[Node]) -> Die:
        return reduce(self.combine, map(self.signed, terms))

    def signed(self, node: Node) -> Die:
        die = self.unsigned(node)
        return die if node.sign > 0 else self.combine(_fixed(0), die, operator.sub)

    def unsigned(self, node: Node) -> Die:
        match node:
            case Term():
                return self.unsigned(as_pool(node)) if node.sides else _fixed(node.number)
            case Pool():
                self.spend(10 * node.sides)
                return self.scored(node, {icepool.Die(node.faces): node.number}, node.modifiers)
            case Twice():
                once = self.unsigned(node.dice)
                return self.combine(once, once, max if node.highest else min)
            case Value():
                assert node.number is not None, "only a parsed expression has odds"
                return _fixed(node.number)
            case Group():
                return self.sum(node.terms)
            case Product():
                how = operator.floordiv if node.divide else operator.mul
                return self.combine(self.signed(node.left), self.signed(node.right), how)

    def scored(self, pool: Pool, dice: Mapping[Die, int], modifiers: Sequence[Modifier]) -> Die:
        """What these dice come to, after these modifiers."""
        if not any(isinstance(modifier, Keep) for modifier in modifiers):
            return self.added({self.alone(pool, die, modifiers): count} for die, count in dice.items())
        first, rest = modifiers[0], modifiers[1:]
        if isinstance(first, Keep):
            return self.kept(pool, dice, modifiers)
        if isinstance(first, Explode) and not first.compound:
            grown = self.grown(pool, dice, first)
            return self.mixed((self.scored(pool, handful, rest), weight) for handful, weight in grown)
        changed: Counter[Die] = Counter()
        for die, count in dice.items():
            changed[self.modified(pool, die, first)] += count
        return self.scored(pool, changed, rest)

    def added(self, handfuls: Iterable[Mapping[Die, int]]) -> Die:
        return reduce(self.combine, (die for each in handfuls for die, count in each.items() for _ in range(count)))

    def alone(self, pool: Pool, die: Die, modifiers: Sequence[Modifier]) -> Die:
        """What one die scores, with any that it adds, when none is dropped."""
        for index, modifier in enumerate(modifiers):
            if isinstance(modifier, Explode) and not modifier.compound:
                rest = modifiers[index + 1 :]
                return self.chain(pool, die, modifier, lambda part: self.alone(pool, part, rest))  # noqa: B023
            die = self.modified(pool, die, modifier)
        return self.then(die, pool.score) if pool.success else die

    def modified(self, pool: Pool, die: Die, modifier: Modifier) -> Die:
        assert not isinstance(modifier, Keep)
        if isinstance(modifier, Clamp):
            return self.then(die, modifier.of)
        if isinstance(modifier, Explode):
            return self.chain(pool, die, modifier, lambda part: part)
        again: Die = icepool.Die(pool.faces if modifier.once else modifier.spared(pool.faces))
        return self.mixed((again if met else part, weight) for met, part, weight in self.split(die, modifier))

    def split(self, die: Die, rule: Explode | Reroll) -> list[tuple[bool, Die, int]]:
        """The die when it meets the rule, and when it does not, each with its weight."""
        self.spend(len(die) * (10 + len(rule.on)))
        halves = {met: {face: n for face, n in die.items() if rule.meets(face) == met} for met in (False, True)}
        return [(met, icepool.Die(faces).simplify(), sum(faces.values())) for met, faces in halves.items() if faces]

    def chain(self, pool: Pool, first: Die, rule: Explode, worth: Callable[[Die], Die]) -> Die:
        """The sum of what an exploding die, and each that follows from it, is worth."""

        def link(halves: list[tuple[bool, Die, int]], tail: Die) -> Die:
            return self.mixed((self.combine(part, tail) if met else part, weight) for met, part, weight in halves)

        fresh, start = (
            [(met, worth(part), weight) for met, part, weight in self.split(die, rule)]
            for die in (icepool.Die(pool.faces), first)
        )
        tail = link(fresh, _fixed(0))
        for _ in range(limits.EXPLOSIONS - 1):
            tail = link(fresh, tail)
        return link(start, tail)

    def grown(self, pool: Pool, dice: Mapping[Die, int], rule: Explode) -> list[tuple[dict[Die, int], int]]:
        """The handfuls that explosions can leave, with their weights. The tally of each kind of die is one digit."""
        kinds: dict[Die, int] = {}

        def tally(part: Die) -> Die:
            return _fixed(_KIND_BASE ** kinds.setdefault(part, len(kinds)))

        tallies = self.added({self.chain(pool, die, rule, tally): count} for die, count in dice.items())
        self.spend(20 * len(tallies))
        handfuls = [
            ({die: count for die, place in kinds.items() if (count := code // _KIND_BASE**place % _KIND_BASE)}, weight)
            for code, weight in tallies.items()
        ]
        # All but impossible handfuls are left out, apart from the largest, which may hold the highest total.
        largest = max(handfuls, key=lambda each: (sum(each[0].values()), -len(each[0])))
        return [each for each in handfuls if each is largest or each[1] * _NEGLIGIBLE > tallies.denominator()]

    def kept(self, pool: Pool, dice: Mapping[Die, int], modifiers: Sequence[Modifier]) -> Die:
        size = sum(dice.values())
        ranks = range(size)
        while modifiers and isinstance(modifiers[0], Keep):
            ranks, modifiers = modifiers[0].of(ranks), modifiers[1:]
        left = icepool.Pool(dice)[ranks.start : ranks.stop]
        faces = len({face for die in dice for face in die})
        ways = math.prod(count + 1 for die, count in dice.items() if len(die) > 1)
        reach = min(size - ranks.start, ranks.stop)  # icepool works in from one end, and stops past the last kept
        bulk = 1 + size * max(die.denominator().bit_length() for die in dice) // 1_000
        clamps = [modifier for modifier in modifiers if isinstance(modifier, Clamp)]
        if len(clamps) == len(modifiers):
            spread = max(die.max_outcome() for die in dice) - min(die.min_outcome() for die in dice)
            totals = len(ranks) * (2 if pool.success else spread) // 2 + 1
            choices = min(ways, reach**2 * len(dice))
            self.spend(faces * (choices * (reach * totals // 2 + 90) * bulk + 3 * size + 300))
            score = _ScoreKept(lambda value: pool.score(reduce(lambda face, clamp: clamp.of(face), clamps, value)))
            return cast(Die, score.evaluate(left))
        self.spend(math.comb(faces + len(ranks) - 1, len(ranks)) * (100 * len(ranks) + ways * faces) * bulk)
        handfuls = cast("icepool.Die[tuple[int, ...]]", left.expand()).items()
        return self.mixed((self.scored(pool, Counter(map(_fixed, each)), modifiers), n) for each, n in handfuls)
