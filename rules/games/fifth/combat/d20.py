"""A d20 with its advantage, its bonuses and any d4s."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from rules.dice import Dice, Part, Parts, total


class Test(NamedTuple):
    """All that is known of the roll before its dice."""

    bonus: Parts
    edges: tuple[tuple[str, int], ...] = ()  # each source of advantage (1) or disadvantage (−1)
    fours: tuple[tuple[str, int], ...] = ()  # each d4 that is added (1) or taken off (−1)

    @property
    def edge(self) -> int:
        return sum({sign for _, sign in self.edges})

    def notes(self) -> tuple[str, ...]:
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
        fours = (Part(f"d4, {name}", sign * dice.roll(4)) for name, sign in self.fours)
        return Part(label, face), *self.bonus, *fours

    def chances(self, mark: int) -> tuple[float, float, float]:
        """Of reaching the mark: at all; with a natural 1 always failing and a 20 always succeeding; and of a 20."""
        needed = mark - total(self.bonus)
        return _chances(self.edge, tuple(sign for _, sign in self.fours), needed)


@lru_cache(maxsize=512)
def _chances(edge: int, fours: tuple[int, ...], needed: int) -> tuple[float, float, float]:
    added: dict[int, float] = {0: 1}
    for sign in fours:
        after: dict[int, float] = defaultdict(float)
        for so_far, chance in added.items():
            for face in range(1, 5):
                after[so_far + sign * face] += chance / 4
        added = after
    faces = {face: {0: 20, 1: 2 * face - 1, -1: 41 - 2 * face}[edge] / 400 for face in range(1, 21)}
    reaches = {
        face: share * sum(c for more, c in added.items() if face + more >= needed) for face, share in faces.items()
    }
    return sum(reaches.values()), sum(reaches[face] for face in range(2, 20)) + faces[20], faces[20]
