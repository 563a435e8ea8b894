"""Dice that can be rolled again, and fall as they did."""

from collections.abc import Callable, Iterable

from rules.dice import Dice

Rolled = tuple[int, int, str]  # a die's sides, its face, and the deed that it was for


class RecordedDice:
    """Each kind of die repeats its own faces in order, so a die of another kind may come between them.

    So may a whole deed, if `deed` tells them apart: each gets back only the dice that were rolled for it.
    """

    def __init__(self, fresh: Dice, recorded: Iterable[Rolled] = (), deed: Callable[[], str] = str) -> None:
        self._fresh, self._unused, self._deed = fresh, list(recorded), deed
        self._used: list[Rolled] = []

    def roll(self, sides: int) -> int:
        deed = self._deed()
        for place, (recorded_sides, face, recorded_deed) in enumerate(self._unused):
            if recorded_sides == sides and recorded_deed == deed:
                self._used.append(self._unused.pop(place))
                return face
        face = self._fresh.roll(sides)
        self._used.append((sides, face, deed))
        return face

    @property
    def recorded(self) -> tuple[Rolled, ...]:
        """With any that were not needed again."""
        return (*self._used, *self._unused)
