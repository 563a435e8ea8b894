"""What a kind of sheet answers if its game has classes. /character class and its menus follow from this."""

from collections.abc import Sequence
from typing import NamedTuple, Self


class Pick(NamedTuple):
    """A choice that a class or a species leaves to the player."""

    name: str
    options: Sequence[tuple[str, str]]  # each with what it does
    most: int
    chosen: Sequence[str]


class Training(NamedTuple):
    """What is asked for. Whatever is left out stays as it is."""

    classes: str | None = None  # as typed: "Monk", or "Fighter 3, Rogue 2"
    level: int | None = None
    species: str | None = None


class Curriculum(NamedTuple):
    classes: Sequence[tuple[str, str]]  # each with a few words on it
    species: Sequence[str]
    highest_level: int


class Classed:
    """For a subclass of `Sheet`."""

    @classmethod
    def curriculum(cls) -> Curriculum:
        raise NotImplementedError

    @classmethod
    def from_training(cls, name: str, training: Training) -> Self:
        """A whole character."""
        raise NotImplementedError

    def trained(self, training: Training) -> Self:
        raise NotImplementedError

    def training(self) -> Training | None:
        """What they have had, or nothing for a sheet that takes no class."""
        raise NotImplementedError

    def picks(self) -> list[Pick]:
        raise NotImplementedError

    def choosing(self, pick: str, options: Sequence[str]) -> Self:
        raise NotImplementedError

    def gains_since(self, old: Self) -> list[str]:
        """Lines of plain text, on what is not among its columns or its spells."""
        raise NotImplementedError
