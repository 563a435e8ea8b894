"""A filled-in character sheet, on its way from a file to a sheet of ours."""

from collections.abc import Sequence
from typing import Protocol

from rules.model.sheet import Sheet

FormFields = Sequence[tuple[str, str]]  # those that are filled in, by name, in the file's order. A name can repeat


class Transcript(Protocol):
    """What a game has made of the fields."""

    @property
    def name(self) -> str: ...

    def sheet(self, old: Sheet | None, notes: list[str]) -> Sheet:
        """With whatever its owner has added to `old`. `notes` is told of each figure that is in doubt."""
