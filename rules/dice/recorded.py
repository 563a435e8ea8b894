"""Dice that can be rolled again, and fall as they did."""

from collections.abc import Iterable

from rules.dice import Dice


class RecordedDice:
    """Each kind of die repeats its own faces in order, so a die of another kind may come between them."""

    def __init__(self, fresh: Dice, recorded: Iterable[tuple[int, int]] = ()) -> None:
        self._fresh, self._unused = fresh, list(recorded)
        self._used: list[tuple[int, int]] = []

    def roll(self, sides: int) -> int:
        for place, (recorded_sides, face) in enumerate(self._unused):
            if recorded_sides == sides:
                self._used.append(self._unused.pop(place))
                return face
        face = self._fresh.roll(sides)
        self._used.append((sides, face))
        return face

    @property
    def recorded(self) -> tuple[tuple[int, int], ...]:
        """The sides and face of each, with any that were not needed again."""
        return (*self._used, *self._unused)
