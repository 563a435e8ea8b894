"""Where random numbers come from, and how a sum keeps its working."""

import re
import secrets
from collections import deque
from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Protocol

from rules import limits
from rules.refusal import Refusal, quote


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class RandomDice:
    """The system's own randomness, unless a seeded source is given."""

    def __init__(self, source: Random | None = None) -> None:
        self._source = source or secrets.SystemRandom()

    def roll(self, sides: int) -> int:
        return self._source.randrange(sides) + 1


class SampleDice(RandomDice):
    """For estimates: the same dice every time, and a count of them, so that costly dice can be tried less often."""

    def __init__(self) -> None:
        super().__init__(Random(0))
        self.rolled = 0

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return super().roll(sides)


class QuickDice:
    """For simulations, which roll by the million. No face is likelier than another by more than 1 in 2**53."""

    def __init__(self, source: Random) -> None:
        self._fraction = source.random

    def roll(self, sides: int) -> int:
        return int(self._fraction() * sides) + 1


class EnteredDice:
    """Dice rolled by hand, used in order. The bot rolls any that are missing."""

    def __init__(self, typed: str, rest: Dice) -> None:
        words = typed.replace(",", " ").split()
        if not 1 <= len(words) <= 2 * limits.DICE + 1 or not all(re.fullmatch(r"[0-9]{1,4}", w) for w in words):
            raise Refusal(f"I can't read {quote(typed)} as dice. Give the numbers in order, like rolled:34 71 8.")
        self._left = deque(100 if word == "00" else int(word) for word in words)
        self._rest = rest
        self.used: list[int] = []

    def roll(self, sides: int) -> int:
        if not self._left:
            return self._rest.roll(sides)
        number = self._left.popleft()
        if not 1 <= number <= sides:
            raise Refusal(
                f"Number {len(self.used) + 1} of your dice is a d{sides}, which cannot show {number}. "
                f"Give 1 to {sides}; /rules topic:Dice by hand has the order."
            )
        self.used.append(number)
        return number


class Part(NamedTuple):
    """One term of a sum, such as ('DB', 3)."""

    label: str
    value: int


Parts = tuple[Part, ...]


def total(parts: Iterable[Part]) -> int:
    value = 0
    for part in parts:  # for the two or three that there are, twice as fast as `sum`
        value += part.value
    return value


def nonzero(*parts: Part) -> Parts:
    return tuple([part for part in parts if part.value])


def rolled(dice: Dice, sides: int) -> Part:
    return Part(f"d{sides}", dice.roll(sides))
