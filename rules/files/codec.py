"""Stored shapes to and from JSON. An older version is upgraded, and a newer one is refused, not guessed at."""

from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec
from pydantic import TypeAdapter

import rules.games.registry  # noqa: F401  (the games' sheets must be defined before a schema lists them)
from rules.files.versions import STORED_ROWS, Stored
from rules.insight.forecast import Forecast
from rules.model.events import Entry
from rules.model.fight import Fight
from rules.model.plan import Plan
from rules.model.sheet import AnySheet, Sheet
from rules.model.table import Encounter, Step, Table

FORMAT = STORED_ROWS.version
T = TypeVar("T")


class Unreadable(Exception):
    """Stored data that is damaged, or that a newer release wrote."""

    def __init__(self, why: str, newer: bool = False) -> None:
        super().__init__(why)
        self.newer = newer


class Codec(Generic[T]):
    def __init__(self, shape: Any, name: str = "") -> None:
        self._shape = shape
        self._name = name  # by which an upgrade knows what it is given

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._shape)

    def dump(self, value: T) -> str:
        """The same JSON as `adapter` would write, in a tenth of the time."""
        return msgspec.json.encode({"format": FORMAT, "data": value}).decode()

    def load(self, stored: str) -> T:
        try:
            envelope = msgspec.json.decode(stored)
            version = envelope["format"]
            if version > STORED_ROWS.version:
                raise Unreadable(f"format {version} is newer than {STORED_ROWS.version}", newer=True)
            present = STORED_ROWS.upgraded(Stored(self._name, envelope["data"]), version)
            return self.adapter.validate_python(present.data)
        except (ValueError, KeyError, TypeError) as error:
            raise Unreadable(type(error).__name__) from error


FIGHT: Codec[Fight] = Codec(Fight, "fight")
TABLE: Codec[Table] = Codec(Table, "table")
STEP: Codec[Step] = Codec(Step, "step")
ENTRY: Codec[Entry] = Codec(Entry, "entry")
SHEET: Codec[Sheet] = Codec(AnySheet, "sheet")
PLAN: Codec[Plan] = Codec(Plan, "plan")
# These two only pass between processes of one release.
ENCOUNTER: Codec[Encounter] = Codec(Encounter)
FORECAST: Codec[Forecast] = Codec(Forecast)
