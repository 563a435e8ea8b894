"""A d20 with its advantage, its bonuses and any further dice."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.dice import Dice, Part, Parts, total
from rules.games.fifth.combat import active
from rules.model.fight import Fighter
from rules.model.rule import AddDie, Edge, Moment

Edges = tuple[tuple[str, int], ...]  # each source of advantage (1) or disadvantage (−1)


class Test(NamedTuple):
    """All that is known of the roll before its dice."""

    bonus: Parts
    edges: Edges = ()
    dice: tuple[tuple[str, int], ...] = ()  # each source of a die, and its sides: below 0 if it is taken off

    def with_edge(self, name: str, sign: int) -> "Test":
        return self if (name, sign) in self.edges else self._replace(edges=(*self.edges, (name, sign)))

    @property
    def edge(self) -> int:
        return sum({sign for _, sign in self.edges})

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
        face, label = dice.roll(20), "d20"
        if self.edges and (edge := self.edge):
            other = dice.roll(20)
            label = f"d20, {'higher' if edge > 0 else 'lower'} of {face} and {other}"
            face = max(face, other) if edge > 0 else min(face, other)
        more = (Part(f"d{abs(n)}, {name}", dice.roll(n) if n > 0 else -dice.roll(-n)) for name, n in self.dice)
        return Part(label, face), *self.bonus, *more

    def chances(self, mark: int) -> tuple[float, float, float]:
        """Of reaching the mark: at all; with a natural 1 always failing and a 20 always succeeding; and of a 20."""
        needed = mark - total(self.bonus)
        return _chances(self.edge, tuple(sides for _, sides in self.dice), needed)


def test(
    fighter: Fighter, at: Moment, facts: active.Facts, bonus: Parts = (), edges: Iterable[tuple[str, int]] = ()
) -> Test:
    """With all that the fighter's own rules add to it."""
    if not active.on(fighter):
        return Test(bonus, tuple(edges))
    edges = *edges, *[(edge.told(), edge.rule.sign) for edge in active.find(fighter, Edge, at, facts)]
    dice = [(die.told(), die.rule.sides) for die in active.find(fighter, AddDie, at, facts)]
    return Test(bonus + active.terms(fighter, at, facts), edges, tuple(dice))


@lru_cache(maxsize=512)
def _chances(edge: int, dice: tuple[int, ...], needed: int) -> tuple[float, float, float]:
    added: dict[int, float] = {0: 1}
    for sides in dice:
        after: dict[int, float] = defaultdict(float)
        for so_far, chance in added.items():
            for face in range(1, sides + 1) if sides > 0 else range(sides, 0):
                after[so_far + face] += chance / abs(sides)
        added = after
    faces = {face: {0: 20, 1: 2 * face - 1, -1: 41 - 2 * face}[edge] / 400 for face in range(1, 21)}
    reaches = {
        face: share * sum(c for more, c in added.items() if face + more >= needed) for face, share in faces.items()
    }
    return sum(reaches.values()), sum(reaches[face] for face in range(2, 20)) + faces[20], faces[20]
