"""A table that several cogs add to."""

from collections.abc import Iterator, Mapping
from typing import Self, TypeVar

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """A name that is taken is refused, so the bot does not start with one handler hiding another."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._entries: dict[str, T] = {}

    def __setitem__(self, name: str, entry: T) -> None:
        if name in self._entries:
            raise ValueError(f"The {self._what} {name!r} is already taken. Choose another.")
        self._entries[name] = entry

    def __ior__(self, entries: Mapping[str, T]) -> Self:
        for name, entry in entries.items():
            self[name] = entry
        return self

    def __getitem__(self, name: str) -> T:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
