"""The way in to the dice language: 2d6+3, 4d6kh3, 8d10>=7, d20+DX vs 15."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules import limits
from rules.dice import Dice, Parts, SampleDice, explaining, reading, rolling, spans, total
from rules.dice.dialects import EXAMPLE
from rules.dice.reading import LARGEST_NUMBER, LONGEST
from rules.dice.rolling import Result
from rules.dice.tree import (
    Explode,
    Group,
    Node,
    Pool,
    Term,
    Twice,
    Value,
    Verdict,
    changed,
    dice_in,
    labels,
    leaves,
    rebuilt,
)
from rules.refusal import Refusal, listing, quote

__all__ = [
    "LARGEST_NUMBER",
    "LONGEST",
    "Expression",
    "Result",
    "SheetValues",
    "Term",
    "parse",
    "parse_amount",
    "parse_open",
    "parse_open_amount",
    "require_whole",
    "stored_amount",
    "without_words",
]

SheetValues = Mapping[str, int]

_CACHED = 512
_DICE_SAMPLED = 1_000
_TERMS_SAMPLED_IN_FULL = 5
_STRANDED_NUMBER = re.compile(r"[-+−–*×] ?[0-9]")
_SIGNED_D20 = re.compile(r"\s*([-+−–])\s*d(20|%|100)(?![0-9])", re.IGNORECASE)


class Expression(NamedTuple):
    """A sum of terms. Each has a `sign` and a `label`, and plain dice and numbers are `Term`s."""

    terms: tuple[Node, ...]
    verdict: Verdict | None = None
    repeats: int = 1
    comment: str = ""

    def roll(self, dice: Dice) -> Parts:
        """The sum alone, once: a part for each term."""
        return rolling.roll(self.terms, dice)

    def resolve(self, dice: Dice) -> Result:
        """The sum and then its mark, once."""
        parts = rolling.roll(self.terms, dice)
        if self.verdict is None:
            return Result(parts, counted=self.counts)
        return Result(parts, self.verdict.comparison, rolling.roll(self.verdict.mark, dice), self.counts)

    def results(self, dice: Dice) -> tuple[Result, ...]:
        """One for each repeat."""
        return tuple(self.resolve(dice) for _ in range(self.repeats))

    def explain(self, typed: str = "") -> str:
        """How it was read, in plain text. It is empty for a plain sum."""
        said = [*explaining.sentences(self.terms, self.verdict)]
        if self.repeats > 1:
            said.append(f"It is rolled {self.repeats} times.")
        if signed := _SIGNED_D20.match(typed):
            does, edge = ("changes nothing", "adv") if signed[1] == "+" else ("subtracts the die", "dis")
            said.append(f"The leading {signed[1]} {does}: to roll twice, write d{signed[2]} {edge}.")
        if _STRANDED_NUMBER.search(self.comment) or "advantage" in self.comment.lower():
            said.append("The comment changes nothing: numbers go before it, and adv or dis rolls twice.")
        return " ".join(dict.fromkeys(said))

    @property
    def counts(self) -> bool:
        """Whether its total is a number of successes."""
        return any(isinstance(dice, Pool) and dice.success for dice in dice_in(self.terms))

    @property
    def has_dice(self) -> bool:
        return any(dice_in(self.terms))

    @property
    def names(self) -> tuple[str, ...]:
        """The sheet's values that it uses."""
        return tuple(dict.fromkeys(leaf.name for leaf in leaves(self._everything) if isinstance(leaf, Value)))

    @property
    def words(self) -> str:
        """Its labels and its comment."""
        return " ".join(filter(None, [*labels(self._everything), self.comment]))

    @property
    def average(self) -> float:
        """Cheap, for automatic play: exact for a plain sum, and otherwise the same close estimate every time."""
        samples = _DICE_SAMPLED // (1 + len(self.terms) // _TERMS_SAMPLED_IN_FULL)
        return sum(_average(term, samples) for term in self.terms)

    @property
    def d20(self) -> int | None:
        """Which term is the one d20 that can show a natural 20."""
        for index, term in enumerate(self.terms):
            dice = term.dice if isinstance(term, Twice) else term
            if term.sign > 0 and isinstance(dice, Term) and dice.sides == 20 and dice.keep == 1:
                return index
            if term.sign > 0 and isinstance(dice, Pool) and dice.sides == 20 and not dice.success:
                exploding = any(isinstance(modifier, Explode) for modifier in dice.modifiers)
                if not exploding and spans.dice_left(dice).most == 1:
                    return index
        return None

    @property
    def _everything(self) -> tuple[Node, ...]:
        return self.terms + self.verdict.mark if self.verdict else self.terms

    def doubled(self) -> "Expression":
        """With twice the dice, and the same numbers, for a critical hit."""

        def double(leaf: Node, _: bool) -> Node:
            if isinstance(leaf, Term) and leaf.sides and leaf.keep == leaf.number:
                return leaf._replace(number=2 * leaf.number, keep=2 * leaf.keep)
            if not any(dice_in([leaf])):
                return leaf
            return Group((changed(leaf, 1, ""),) * 2, sign=leaf.sign, label=leaf.label)

        return self._replace(terms=rebuilt(self.terms, double))

    def with_edge(self, edge: int) -> "Expression":
        """The first dice with advantage (1) or disadvantage (−1). The two cancel, and neither adds to itself."""
        waiting = bool(edge)

        def first(leaf: Node, rising: bool) -> Node:
            nonlocal waiting
            if not waiting or not isinstance(leaf, Term | Pool | Twice) or not any(dice_in([leaf])):
                return leaf
            waiting = False
            if isinstance(leaf, Twice):
                return leaf if leaf.advantage == (edge > 0) else changed(leaf.dice, leaf.sign, leaf.label)
            return Twice(changed(leaf, 1, ""), edge > 0, rising == (edge > 0), sign=leaf.sign, label=leaf.label)

        return self._replace(terms=rebuilt(self.terms, first, rising=not (self.verdict and self.verdict.under)))


def parse(typed: str, values: SheetValues | None = None) -> Expression:
    """Ready to roll. `values` are those of the sheet that it may draw on."""
    expression, names = _read(typed)
    if not names:
        return expression
    known = {_folded(name): number for name, number in (values or {}).items()}
    _require_known(typed, names, values or ())
    return _bound(typed, tuple(known[_folded(name)] for name in names))


def parse_open(typed: str, names: Collection[str] | None = None) -> Expression:
    """Dice to keep for later, not ready to roll. Given `names`, no value of those can then make `parse` refuse."""
    expression, used = _read(typed)
    if names is not None:
        _require_known(typed, used, names)
        _require_bounded(expression)
    return expression


def parse_amount(typed: str, values: SheetValues | None = None) -> Expression:
    """An amount of damage or healing. It may roll below zero, but must be able to reach it."""
    amount = parse(typed, values)
    _require_amount(typed)
    if not amount.comment or amount.terms[-1].label:
        return amount
    # An amount has no card of its own to show a comment on.
    return amount._replace(terms=(*amount.terms[:-1], changed(amount.terms[-1], label=amount.comment[: limits.NAME])))


def parse_open_amount(typed: str, names: Collection[str] | None = None) -> Expression:
    """An amount to keep for later, as in `parse_open`."""
    amount = parse_open(typed, names)
    _require_amount(typed)
    return amount


def require_whole(typed: str) -> None:
    """For dice whose card does not say how they were read: "2d6 fire +3" must not lose its 3 in silence."""
    comment = _read(typed)[0].comment
    # Stored dice come here too, so "2d6! fire +3" must still pass. `slips` refuses it when it is typed.
    if _STRANDED_NUMBER.search(comment) and not re.search("! |#|//", typed):
        raise Refusal(
            f"In {quote(typed)}, {quote(comment, 20)} would count for nothing. Put words last, as in 2d6+3 fire."
        )


def stored_amount(typed: str, values: SheetValues | None = None) -> str:
    """An amount as text that needs no sheet, for an effect to roll on later turns."""
    amount = parse(typed, values)
    _require_amount(typed)
    text = "".join(typed.split())
    if not amount.names:
        return text if not amount.comment and _reads_as(text, amount) else " ".join(typed.split())
    edges = [" adv" if leaf.advantage else " dis" for leaf in leaves(amount.terms) if isinstance(leaf, Twice)]
    text = explaining.written(amount.terms) + "".join(edges)
    parse_amount(text)
    return text


def without_words(typed: str) -> str:
    """The same dice, with no label and no comment."""
    text = " ".join(typed.split())
    if comment := _read(typed)[0].comment:
        before, found, after = text.rpartition(comment)
        text = re.sub(r"(?: ?#| !| ?//)? ?$", "", before) + after if found else text
    return re.sub(r" ?\[[^\[\]]*\]", "", text)


def _reads_as(text: str, expression: Expression) -> bool:
    try:
        return parse(text) == expression
    except Refusal:
        return False


@lru_cache(maxsize=_CACHED)
def _read(typed: str) -> tuple[Expression, tuple[str, ...]]:
    terms, verdict, repeats, comment, edge = reading.read(typed)
    expression = Expression(terms, verdict, repeats, comment).with_edge(edge)
    if edge and not expression.has_dice:
        raise Refusal(f"{quote(typed)} has no dice to roll twice. Try d20+5 adv.")
    rolled = sum(dice.number for dice in dice_in(expression._everything))
    if repeats > 1 and not rolled:
        raise Refusal(f"{quote(typed)} has no dice to repeat. To multiply, write * for the x.")
    if rolled * repeats > limits.DICE:
        raise reading.too_many(typed)
    if not expression.names:
        _require_bounded(expression)
    return expression, expression.names


@lru_cache(maxsize=_CACHED)
def _bound(typed: str, values: tuple[int, ...]) -> Expression:
    expression, names = _read(typed)
    known = dict(zip(names, values, strict=True))

    def bind(leaf: Node, _: bool) -> Node:
        return replace(leaf, number=known[leaf.name]) if isinstance(leaf, Value) else leaf

    verdict = expression.verdict and expression.verdict._replace(mark=rebuilt(expression.verdict.mark, bind))
    expression = expression._replace(terms=rebuilt(expression.terms, bind), verdict=verdict)
    _require_bounded(expression)
    return expression


def _folded(name: str) -> str:
    return name.lower().replace("_", "").replace(" ", "")


def _require_known(typed: str, used: tuple[str, ...], offered: Collection[str]) -> None:
    known = set(map(_folded, offered))
    for name in used:
        if _folded(name) not in known:
            instead = f"The values here are {listing(offered, most=12)}." if offered else EXAMPLE
            raise Refusal(
                f"I can't read {quote(typed)} as dice: {quote(name, 20)} is no value of a sheet that is in play. "
                f"{instead} A comment goes after the dice."
            )


def _require_bounded(expression: Expression) -> None:
    spans.span(expression.terms)
    if expression.verdict:
        spans.span(expression.verdict.mark)


@lru_cache(maxsize=_CACHED)
def _require_amount(typed: str) -> None:
    amount, names = _read(typed)
    require_whole(typed)
    if amount.verdict:
        raise Refusal(f"{quote(typed)} succeeds or fails, and is no amount. Give one such as 5, 2d6+1 or 6d10 t7.")
    if amount.repeats > 1:
        raise Refusal(f"{quote(typed)} is several rolls, and an amount is one. To multiply, write * for the x.")
    if not names and spans.span(amount.terms).most < 0:
        raise Refusal(f"{quote(typed)} is negative. Give an amount such as 5 or 2d6+1, as damage or as healing.")


def _average(node: Node, samples: int) -> float:
    if isinstance(node, Term) and not node.sides:
        return node.sign * node.number
    if isinstance(node, Term) and node.keep == node.number:
        return node.sign * node.number * (node.sides + 1) / 2
    return _sampled(node, samples)


@lru_cache(maxsize=_CACHED)
def _sampled(node: Node, samples: int) -> float:
    source = SampleDice()
    totals = [total(rolling.roll([node], source))]
    while 0 < source.rolled < samples - 4 * len(totals):
        totals.append(total(rolling.roll([node], source)))
    return sum(totals) / len(totals)
