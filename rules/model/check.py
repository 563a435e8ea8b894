"""A roll that the GM has asked of several fighters, and how far they have got."""

from typing import Self

from rules.model.record import Record


class CheckRow(Record):
    fighter: int
    name: str
    headline: str | None = None  # none until it is rolled
    working: str = ""
    success: bool | None = None

    def total_alone(self) -> Self:
        """A headline starts with its total, and its verdict follows a dot."""
        return self.but(headline=self.headline and self.headline.partition(" · ")[0], working="", success=None)


class RollCall(Record):
    number: int  # the log entry that called it
    dice: str
    reason: str | None = None
    secret: bool = False  # the dice are the GM's secret, and each roller learns only their own total
    rows: tuple[CheckRow, ...] = ()

    @property
    def waiting(self) -> list[CheckRow]:
        return [row for row in self.rows if row.headline is None]
