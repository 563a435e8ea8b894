"""The four things that outlive a release, each with a version of its own and the steps that bring an old one up.

To change one, add a step to its `Format`, which raises its version, and freeze a sample in tests/samples. A step is
given what the version before wrote, unchecked, and must hand on whatever it does not recognise.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeVar

from rules import limits
from rules.parsing.names import looks_blank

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


def _with_visible_names(old: Any) -> Any:
    """Version 1 let a name look blank, which an upload now may not. Such a one is spelt out."""
    if isinstance(old, dict):
        return {key: _with_visible_names(value) for key, value in old.items()}
    if isinstance(old, list):
        return [_with_visible_names(item) for item in old]
    if isinstance(old, str) and old.strip() and looks_blank(old):
        return " ".join(f"U+{ord(character):X}" for character in old)[: limits.NAME]
    return old


def _with_reactions_off(old: Stored) -> Stored:
    """A fight that was open before there were reactions goes on as it began."""
    table = old.data
    if old.shape != "table" or not isinstance(table, dict) or table.get("camp"):
        return old
    settings = {"reactions": "off"} | table.get("settings", {})
    return old._replace(data=table | {"settings": settings, "predates_reactions": True})


STORED_ROWS: Format[Stored] = Format(_only_gained_keys, _with_reactions_off)
EXPORTS: Format[dict[str, Any]] = Format(_with_visible_names, _only_gained_keys)
SHEET_FILES: Format[dict[str, Any]] = Format(_with_visible_names, _only_gained_keys)
BUTTON_IDS: Format[Request] = Format()
