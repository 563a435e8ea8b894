"""A fighter's stance, which is all that the quint game keeps of its own."""

from typing import Literal, Self

from rules.model.sheet import Kit
from rules.model.table import Stance

STANCE_NAMES: dict[str, str] = {"normal": "normal", "defend": "Defend Only", "attack": "Attack Only"}


class QuintKit(Kit):
    kind: Literal["quint"] = "quint"
    stance: Stance = "normal"
    booked: Stance | None = None  # for the next quint
    keep: bool = False
    stance_used: bool = False  # it has affected a roll this quint
    defended: bool = False
    guarding: bool = False  # Defend Only was taken in place of an action, and lasts until the next turn starts

    def next_round(self) -> Self:
        if self.guarding:
            return self.but(stance_used=False, defended=False)
        if not (self.booked or self.defended or self.stance_used) and self.stance == "normal":
            return self
        return type(self)(stance=self.booked or "normal", booked=self.booked if self.keep else None, keep=self.keep)

    @property
    def bars_turn(self) -> str | None:
        return STANCE_NAMES["defend"] if self.stance == "defend" and not self.guarding else None

    @property
    def bars_coming_turn(self) -> bool:
        return (self.booked if self.guarding else self.stance) == "defend"

    @property
    def bars_every_turn(self) -> bool:
        return self.keep and self.booked == "defend"

    @property
    def bars_other_actions(self) -> str | None:
        return STANCE_NAMES["attack"] if self.stance == "attack" else None

    def tags(self) -> list[str]:
        if self.keep and self.booked == self.stance:
            return [f"{STANCE_NAMES[self.stance]}, kept"]
        tags = [] if self.stance == "normal" else [STANCE_NAMES[self.stance]]
        return tags + ([f"{STANCE_NAMES[self.booked]} next quint"] if self.booked else [])
