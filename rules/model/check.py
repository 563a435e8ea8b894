"""A roll that the GM has asked of several fighters, and how far they have got."""

from rules.model.record import Record


class CheckRow(Record):
    fighter: int
    name: str
    headline: str | None = None  # none until it is rolled
    working: str = ""
    success: bool | None = None


class RollCall(Record):
    number: int  # the log entry that called it
    dice: str
    reason: str | None = None
    secret: bool = False  # the dice are the GM's secret, and each result is shared only with its roller
    rows: tuple[CheckRow, ...] = ()

    @property
    def waiting(self) -> list[CheckRow]:
        return [row for row in self.rows if row.headline is None]
