"""Dice notation: 2d6+3, d%, 4d6kh3."""

import re
from typing import NamedTuple

from rules import limits
from rules.dice import Dice, Part, Parts
from rules.refusal import Refusal, quote

LONGEST = 200
LARGEST_NUMBER = 99_999
_EXAMPLE = "Try something like 2d6+3, d% or 4d6kh3."
_SIGN = re.compile(r"\s*([-+−–])")
_TERM = re.compile(
    r"\s*(?:(?P<count>[0-9]+)?\s*d\s*(?P<sides>[0-9]+|%)"
    r"(?:\s*(?P<rule>kh|kl|k|dh|dl)\s*(?P<some>[0-9]+)?)?|(?P<number>[0-9]+))",
    re.IGNORECASE | re.ASCII,
)


class Term(NamedTuple):
    """`number` dice, of which `keep` are summed. With no sides, it is a plain number."""

    sign: int
    number: int
    sides: int = 0
    keep: int = 0
    highest: bool = True

    @property
    def most(self) -> int:
        if not self.sides:
            return self.sign * self.number
        return self.keep * self.sides if self.sign > 0 else -self.keep

    def roll(self, dice: Dice) -> Part:
        if not self.sides:
            return Part("", self.sign * self.number)
        faces = [dice.roll(self.sides) for _ in range(self.number)]
        ranked = sorted(range(self.number), key=faces.__getitem__, reverse=self.highest)
        kept = [faces[index] for index in sorted(ranked[: self.keep])]
        dropped = [faces[index] for index in sorted(ranked[self.keep :])]
        label = f"d{self.sides}" if self.number == 1 else f"{self.number}d{self.sides}: {', '.join(map(str, kept))}"
        if dropped:
            label += f"; dropped {', '.join(map(str, dropped))}"
        return Part(label, self.sign * sum(kept))


class Expression(NamedTuple):
    terms: tuple[Term, ...]

    def roll(self, dice: Dice) -> Parts:
        return tuple(term.roll(dice) for term in self.terms)


def parse(typed: str) -> Expression:
    if len(typed) > LONGEST:
        raise Refusal(f"Dice can be written in at most {LONGEST} characters. {_EXAMPLE}")
    text = " ".join(typed.split())
    terms: list[Term] = []
    at = 0
    while at < len(text) or not terms:
        sign = _SIGN.match(text, at)
        if terms and not sign:
            raise _fault(text, at, "+ or -")
        at = sign.end() if sign else at
        found = _TERM.match(text, at)
        if not found:
            raise _fault(text, at, "dice or a number")
        terms.append(_term(found, -1 if sign and sign[1] != "+" else 1))
        at = found.end()
    if sum(term.number for term in terms if term.sides) > limits.DICE:
        raise Refusal(f"{quote(text)} is too many dice: one roll can have at most {limits.DICE}.")
    return Expression(tuple(terms))


def parse_amount(typed: str) -> Expression:
    """An amount of damage or healing. It may roll below zero, but must be able to reach it."""
    amount = parse(typed)
    if sum(term.most for term in amount.terms) < 0:
        raise Refusal(f"{quote(typed)} is negative. Give an amount such as 5 or 2d6+1, as damage or as healing.")
    return amount


def _term(found: re.Match[str], sign: int) -> Term:
    shown = quote(found[0])
    if found["number"]:
        if int(found["number"]) > LARGEST_NUMBER:
            raise Refusal(f"{shown} is too large: a number can be at most {LARGEST_NUMBER:,}.")
        return Term(sign, int(found["number"]))
    count = int(found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"])
    if count < 1:
        raise Refusal(f"{shown} rolls no dice. {_EXAMPLE}")
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"{shown} is no die that I have: they go from 1 to {limits.SIDES:,} sides.")
    rule, some = (found["rule"] or "").lower(), int(found["some"] or 1)
    keep = count if not rule else some if rule[0] == "k" else count - some
    if not 1 <= keep <= count:
        raise Refusal(f"{shown} must keep at least one of its dice, and no more than it rolls.")
    return Term(sign, count, sides, keep, highest=rule not in ("kl", "dh"))


def _fault(text: str, at: int, expected: str) -> Refusal:
    rest = text[at:].lstrip()
    where = f"at {quote(rest, 15)} (character {len(text) - len(rest) + 1})" if rest else "at the end"
    return Refusal(f"I can't read {quote(text)} as dice: I expected {expected} {where}. {_EXAMPLE}")
