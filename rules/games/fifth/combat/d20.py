"""A d20 with its advantage, its bonuses and any further dice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.dice import Dice, Part, Parts, total
from rules.games.fifth.combat import active
from rules.model.fight import Fighter
from rules.model.rule import AddDie, Edge, Moment, Reroll

Edges = tuple[tuple[str, int], ...]  # each source of advantage (1) or disadvantage (−1)
ExtraDice = tuple[tuple[str, int], ...]  # each source of a die, and its sides: below 0 if it is taken off


class Test(NamedTuple):
    """All that is known of the roll before its dice."""

    bonus: Parts
    edges: Edges = ()
    dice: ExtraDice = ()
    rerolled: tuple[str, int] = ("", 0)  # what has a low d20 rolled again, and the most that it may show
    least_face: tuple[str, int] = ("", 0)
    least: tuple[str, int] = ("", 0)  # of the whole roll
    critical: int = 20  # the lowest face that always hits

    def with_edge(self, name: str, sign: int) -> "Test":
        return self if (name, sign) in self.edges else self._replace(edges=(*self.edges, (name, sign)))

    @property
    def edge(self) -> int:
        return sum({sign for _, sign in self.edges}) if self.edges else 0

    def notes(self) -> tuple[str, ...]:
        if not self.edges:
            return ()
        said = [
            f"{word}: {', '.join(names)}"
            for sign, word in ((1, "advantage"), (-1, "disadvantage"))
            if (names := [name for name, edge in self.edges if edge == sign])
        ]
        return (f"{said[0]}, cancelled by {said[1]}",) if len(said) > 1 else tuple(said)

    def roll(self, dice: Dice) -> Parts:
        """The first part is the natural roll."""
        edge = self.edge
        faces, label = [dice.roll(20), dice.roll(20)] if edge else [dice.roll(20)], "d20"
        if (low := min(faces)) <= self.rerolled[1]:
            faces[faces.index(low)], label = dice.roll(20), f"d20, after {self.rerolled[0]} on a {low}"
        face = max(faces) if edge > 0 else min(faces)
        if edge:
            label += f", {'higher' if edge > 0 else 'lower'} of {faces[0]} and {faces[1]}"
        if face < self.least_face[1]:
            label, face = f"{label}: {face}, raised by {self.least_face[0]}", self.least_face[1]
        more = (Part(f"d{abs(n)}, {name}", dice.roll(n) if n > 0 else -dice.roll(-n)) for name, n in self.dice)
        parts = Part(label, face), *self.bonus, *more
        if self.least[1] and total(parts) < self.least[1]:
            return *parts, Part(self.least[0], self.least[1] - total(parts))
        return parts

    def chances(self, mark: int) -> tuple[float, float, float]:
        """Of reaching the mark: at all; with a natural 1 always failing and a critical roll succeeding; and of that."""
        needed = mark - total(self.bonus)
        return _chances(self.edge, self.dice, needed, self.rerolled[1], self.critical)


def test(
    fighter: Fighter, at: Moment, facts: active.Facts, bonus: Parts = (), edges: Iterable[tuple[str, int]] = ()
) -> Test:
    """With all that the fighter's own rules add to it."""
    rules = active.on(fighter)
    if at not in rules and "d20" not in rules:
        return Test(bonus, tuple(edges))
    edges = *edges, *[(edge.told(), edge.rule.sign) for edge in active.find(fighter, Edge, at, facts)]
    dice = [(die.told(), die.rule.sides) for die in active.find(fighter, AddDie, at, facts)]
    lucky = next(((rule.told(), rule.rule.most) for rule in active.find(fighter, Reroll, "d20")), ("", 0))
    return Test(bonus + active.terms(fighter, at, facts), edges, tuple(dice), lucky)


@lru_cache(maxsize=16)
def _faces(edge: int, rerolled: int) -> dict[int, float]:
    """The chance that each is the natural roll."""
    faces: dict[int, float] = defaultdict(float)
    for low, high in map(sorted, product(range(1, 21), repeat=2)) if edge else ((n, n) for n in range(1, 21)):
        again = range(1, 21) if low <= rerolled else [low]
        for face in again:
            kept = face if not edge else max(face, high) if edge > 0 else min(face, high)
            faces[kept] += 1 / (400 if edge else 20) / len(again)
    return faces


@lru_cache(maxsize=512)
def _chances(edge: int, dice: ExtraDice, needed: int, rerolled: int, critical: int) -> tuple[float, float, float]:
    added: dict[int, float] = {0: 1}
    for _, sides in dice:
        after: dict[int, float] = defaultdict(float)
        for so_far, chance in added.items():
            for face in range(1, sides + 1) if sides > 0 else range(sides, 0):
                after[so_far + face] += chance / abs(sides)
        added = after
    faces = _faces(edge, rerolled)
    reaches = {
        face: share * sum(c for more, c in added.items() if face + more >= needed) for face, share in faces.items()
    }
    sure = sum(faces[face] for face in range(critical, 21))
    return sum(reaches.values()), sum(reaches[face] for face in range(2, critical)) + sure, sure
