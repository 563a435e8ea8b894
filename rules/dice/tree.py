"""Dice as data: what `reading` makes of typed text, and what every later stage works from."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeVar

from rules import limits
from rules.dice import Dice, Part

Comparison = Literal[">=", ">", "<=", "<", "="]
COMPARE: dict[Comparison, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


class Term(NamedTuple):
    """`number` dice, of which `keep` are summed. With no sides, it is a plain number."""

    sign: int
    number: int
    sides: int = 0
    keep: int = 0
    highest: bool = True
    label: str = ""

    @property
    def most(self) -> int:
        if not self.sides:
            return self.sign * self.number
        return self.keep * self.sides if self.sign > 0 else -self.keep

    def roll(self, dice: Dice) -> Part:
        sign, number, sides, keep, highest, label = self
        if not sides:
            return Part(label, sign * number)
        if number == 1:
            return Part(f"d{sides}; {label}" if label else f"d{sides}", sign * dice.roll(sides))
        kept, dropped = [dice.roll(sides) for _ in range(number)], ""
        if keep < number:
            ranked = sorted(range(number), key=kept.__getitem__, reverse=highest)
            dropped = f"; dropped {', '.join(str(kept[index]) for index in sorted(ranked[keep:]))}"
            kept = [kept[index] for index in sorted(ranked[:keep])]
        shown = f"{number}d{sides}: {', '.join(map(str, kept))}{dropped}"
        return Part(f"{shown}; {label}" if label else shown, sign * sum(kept))


class Condition(NamedTuple):
    comparison: Comparison
    number: int

    def holds(self, value: int) -> bool:
        return COMPARE[self.comparison](value, self.number)


@dataclass(frozen=True)
class Keep:
    """Keeps `number` of the highest or lowest dice, or drops that many."""

    number: int
    highest: bool
    drop: bool = False

    def of(self, ranks: range) -> range:
        """Which of these dice, ranked from the lowest, are left."""
        if self.highest:
            return ranks[: len(ranks) - self.number] if self.drop else ranks[-self.number :]
        return ranks[self.number :] if self.drop else ranks[: self.number]


@dataclass(frozen=True)
class Triggered:
    on: tuple[Condition, ...]

    @cached_property
    def _quiet(self) -> tuple[int, int, frozenset[int]]:
        """The least and the most that no inequality meets, and the numbers that are named one by one."""
        least, most = -limits.ROLL_TOTAL, limits.ROLL_TOTAL
        for comparison, number in self.on:
            if comparison in ("<", "<="):
                least = max(least, number if comparison == "<" else number + 1)
            elif comparison in (">", ">="):
                most = min(most, number if comparison == ">" else number - 1)
        return least, most, frozenset(number for comparison, number in self.on if comparison == "=")

    def meets(self, value: int) -> bool:
        least, most, named = self._quiet
        return not least <= value <= most or value in named

    def spared_span(self, faces: range) -> range:
        """From the first face that it does not meet to the last, found without trying those between."""
        least, most, named = self._quiet
        least, most = max(least, faces[0]), min(most, faces[-1])
        while least in named:
            least += 1
        while most in named:
            most -= 1
        return range(least, most + 1)

    def spared(self, faces: range) -> tuple[int, ...]:
        return _spared(self, faces)


@lru_cache(maxsize=32)
def _spared(rule: Triggered, faces: range) -> tuple[int, ...]:
    return tuple(face for face in rule.spared_span(faces) if not rule.meets(face))


@dataclass(frozen=True)
class Explode(Triggered):
    compound: bool = False  # the further rolls join the die, not the pool


@dataclass(frozen=True)
class Reroll(Triggered):
    once: bool = False


@dataclass(frozen=True)
class Clamp:
    number: int
    floor: bool

    def of(self, value: int) -> int:
        return max(value, self.number) if self.floor else min(value, self.number)


Modifier = Keep | Explode | Reroll | Clamp


@dataclass(frozen=True, kw_only=True)
class Signed:
    sign: int = 1
    label: str = ""


@dataclass(frozen=True)
class Pool(Signed):
    """Dice that are more than a `Term` can say. With a `success`, they are counted instead of summed."""

    number: int
    sides: int
    fate: bool = False
    modifiers: tuple[Modifier, ...] = ()
    success: Condition | None = None
    failure: Condition | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fate else range(1, self.sides + 1)

    def score(self, value: int) -> int:
        if self.success is None:
            return value
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))


@dataclass(frozen=True)
class Twice(Signed):
    """Advantage or disadvantage."""

    dice: Term | Pool
    advantage: bool
    highest: bool  # the better roll is the lower one, for one who rolls under


@dataclass(frozen=True)
class Value(Signed):
    """From a sheet. It has no number until `parse` looks it up."""

    name: str
    number: int | None = None


@dataclass(frozen=True)
class Group(Signed):
    terms: tuple["Node", ...]


@dataclass(frozen=True)
class Product(Signed):
    left: "Node"
    right: "Node"
    divide: bool = False


Node = Term | Pool | Twice | Value | Group | Product
N = TypeVar("N", bound=Node)


class Verdict(NamedTuple):
    comparison: Comparison
    mark: tuple[Node, ...]

    @property
    def under(self) -> bool:
        return self.comparison in ("<", "<=")


def changed(node: N, sign: int | None = None, label: str | None = None) -> N:
    sign, label = sign or node.sign, node.label if label is None else label
    if isinstance(node, Term):
        return node._replace(sign=sign, label=label)
    return replace(node, sign=sign, label=label)


def as_pool(term: Term) -> Pool:
    keeping = (Keep(term.keep, term.highest),) if term.keep < term.number else ()
    return Pool(term.number, term.sides, modifiers=keeping, sign=term.sign, label=term.label)


def leaves(nodes: Iterable[Node]) -> Iterator[Term | Pool | Twice | Value]:
    for node in nodes:
        if isinstance(node, Group):
            yield from leaves(node.terms)
        elif isinstance(node, Product):
            yield from leaves((node.left, node.right))
        else:
            yield node


def labels(nodes: Iterable[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Group):
            yield from labels(node.terms)
        elif isinstance(node, Product):
            yield from labels((node.left, node.right))
        yield node.label


def dice_in(nodes: Iterable[Node]) -> Iterator[Term | Pool]:
    """Each handful that is rolled, in order."""
    for leaf in leaves(nodes):
        if isinstance(leaf, Twice):
            yield from (leaf.dice, leaf.dice)
        elif not isinstance(leaf, Value) and leaf.sides:
            yield leaf


def rebuilt(nodes: Iterable[Node], change: Callable[[Node, bool], Node], rising: bool = True) -> tuple[Node, ...]:
    """With each leaf changed, in order. `change` is also told whether more of that leaf makes the total more."""

    def visit(node: Node, rising: bool) -> Node:
        rising = rising == (node.sign > 0)
        if isinstance(node, Group):
            return replace(node, terms=rebuilt(node.terms, change, rising))
        if isinstance(node, Product):
            left = visit(node.left, rising == (node.right.sign > 0))
            right = visit(node.right, (rising == (node.left.sign > 0)) != node.divide)
            return replace(node, left=left, right=right)
        return change(node, rising)

    return tuple(visit(node, rising) for node in nodes)
