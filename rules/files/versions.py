"""The four things that outlive a release, each with a version of its own and the steps that bring an old one up.

To change one, add a step to its `Format`, which raises its version, and freeze a sample in tests/samples. A step is
given what the version before wrote, unchecked, and must hand on whatever it does not recognise.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Format(Generic[T]):
    def __init__(self, *steps: Callable[[T], T]) -> None:
        self.steps = steps  # the first makes version 1 into version 2

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def upgraded(self, old: T, version: int) -> T:
        """As this release would have written it. A newer version has no steps to take: the caller refuses it."""
        for step in self.steps[max(version, 1) - 1 :]:
            old = step(old)
        return old


class Stored(NamedTuple):
    shape: str  # "fight", "table", "step", "entry" or "sheet"
    data: Any


class Request(NamedTuple):
    """What a button asks for."""

    verb: str
    argument: str


def _only_gained_keys(old: T) -> T:
    """Each new key has a default. The version rises so that an older release says "newer", not "damaged"."""
    return old


STORED_ROWS: Format[Stored] = Format(_only_gained_keys)
EXPORTS: Format[dict[str, Any]] = Format(_only_gained_keys)
SHEET_FILES: Format[dict[str, Any]] = Format(_only_gained_keys)
BUTTON_IDS: Format[Request] = Format()
