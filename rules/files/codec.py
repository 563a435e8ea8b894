"""Stored shapes to and from JSON. Each carries a format number, and a newer one is refused, not guessed at."""

from functools import cached_property
from typing import Any, Generic, TypeVar

import orjson
from pydantic import TypeAdapter

import rules.games.registry  # noqa: F401  (the games' sheets must be defined before a schema lists them)
from rules.insight.forecast import Forecast
from rules.model.events import Entry
from rules.model.fight import Fight
from rules.model.sheet import AnySheet, Sheet
from rules.model.table import Encounter, Step, Table

FORMAT = 1
T = TypeVar("T")


class Unreadable(Exception):
    """Stored data that is damaged, or that a newer release wrote."""

    def __init__(self, why: str, newer: bool = False) -> None:
        super().__init__(why)
        self.newer = newer


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:
        self._shape = shape

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._shape)

    def dump(self, value: T) -> str:
        """The same JSON as `adapter` would write, in a tenth of the time. `default` is for named tuples."""
        return orjson.dumps({"format": FORMAT, "data": value}, default=list, option=orjson.OPT_NON_STR_KEYS).decode()

    def load(self, stored: str) -> T:
        try:
            envelope = orjson.loads(stored)
            if envelope["format"] > FORMAT:
                raise Unreadable(f"format {envelope['format']} is newer than {FORMAT}", newer=True)
            return self.adapter.validate_python(envelope["data"])
        except (ValueError, KeyError, TypeError) as error:
            raise Unreadable(type(error).__name__) from error


ENCOUNTER: Codec[Encounter] = Codec(Encounter)
FIGHT: Codec[Fight] = Codec(Fight)
TABLE: Codec[Table] = Codec(Table)
STEP: Codec[Step] = Codec(Step)
ENTRY: Codec[Entry] = Codec(Entry)
SHEET: Codec[Sheet] = Codec(AnySheet)
FORECAST: Codec[Forecast] = Codec(Forecast)
