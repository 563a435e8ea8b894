"""The listed weapons, spells and monsters: names and figures, each file read when it is first needed.

They come from the System Reference Document 5.1, under the licence in NOTICE.md. `tests.library` writes the files.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, overload

from pydantic import TypeAdapter

from rules.games.fifth.model.powers import Arm, Power
from rules.parsing.names import key

T = TypeVar("T")


class Lazy(Sequence[T]):
    """A sequence that is not made until it is looked into."""

    def __init__(self, make: Callable[[], Sequence[T]]) -> None:
        self._items = cache(make)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._items()[index]

    def __len__(self) -> int:
        return len(self._items())

    def __iter__(self) -> Iterator[T]:
        return iter(self._items())


def load(name: str, shape: Any) -> Any:
    return TypeAdapter(shape).validate_json(files(__package__).joinpath(f"{name}.json").read_bytes())


@cache
def weapons() -> tuple[Arm, ...]:
    return tuple(load("weapons", list[Arm]))


@cache
def spells() -> dict[str, Power]:
    return dict(load("spells", dict[str, Power]))


@cache
def _spell_names() -> dict[str, str]:
    return {key(name): name for name in spells()}


def spell_named(typed: str) -> str | None:
    """A listed spell's own name. A wizard's name in front of it, which other books have, is ignored."""
    names = _spell_names()
    return names.get(key(typed)) or names.get(key(typed).partition("'s")[2])


WEAPON_NAMES = Lazy(lambda: [arm.name for arm in weapons()])
