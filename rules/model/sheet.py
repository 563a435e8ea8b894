"""What every game's character sheet, and every game's share of a fighter's state, can answer."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from rules import limits
from rules.dice import Dice, Part, Parts
from rules.model.record import AnyKind, FullLife, Name, Record
from rules.parsing.names import key
from rules.parsing.values import Column, Values
from rules.refusal import Refusal


class Explained(NamedTuple):
    """A total on a sheet's card, and how it is reached."""

    heading: str
    label: str
    parts: Parts
    unit: str = ""


class Weapon(Record):
    name: Name


class Sheet(Record):
    """A subclass declares its `kind`, which is also the name of its /character command."""

    system: ClassVar[str]
    columns: ClassVar[Mapping[str, Column]]
    weapon_columns: ClassVar[tuple[str, ...]]
    telltale_columns: ClassVar[tuple[str, ...]]  # a spreadsheet with one of these holds this kind
    required: ClassVar[tuple[str, ...]] = ()
    listed_weapons: ClassVar[tuple[str, ...]] = ()

    kind: Any
    name: Name
    life: FullLife
    weapons: tuple[Weapon, ...] = ()

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        raise NotImplementedError

    def revised(self, values: Values) -> Self:
        """With only the given values changed."""
        raise NotImplementedError

    def with_weapon(self, values: Values) -> Self:
        """With a further weapon, or new numbers for one that it has."""
        raise NotImplementedError

    def cells(self) -> list[dict[str, str]]:
        """Its values as text, by column: the sheet's own first, then one mapping a weapon."""
        raise NotImplementedError

    def explain(self) -> list[Explained]:
        raise NotImplementedError

    def summary(self) -> str:
        raise NotImplementedError

    def warnings(self) -> list[str]:
        return []

    @property
    def quickness(self) -> Part:
        """Added to initiative, and the first tie-break."""
        raise NotImplementedError

    def armour_against(self, damage_type: str) -> Part:
        """What armour takes off damage of this type."""
        raise NotImplementedError

    @property
    def fights_unarmed(self) -> bool:
        return True

    def new_kit(self) -> "Kit":
        raise NotImplementedError

    def weapon_index(self, name: str) -> int | None:
        return next((n for n, weapon in enumerate(self.weapons) if key(weapon.name) == key(name)), None)

    def putting_weapon(self, index: int | None, weapon: Weapon) -> Self:
        """With the weapon at `index` replaced, or with one more."""
        if index is not None:
            return self.but(weapons=(*self.weapons[:index], weapon, *self.weapons[index + 1 :]))
        if len(self.weapons) >= limits.WEAPONS:
            raise Refusal(f"A sheet holds at most {limits.WEAPONS} weapons. Take one off first, with remove:True.")
        return self.but(weapons=(*self.weapons, weapon))

    def without_weapon(self, index: int) -> Self:
        if len(self.weapons) == 1 and not self.fights_unarmed:
            raise Refusal(f"{self.name} needs one weapon. Add another first.")
        return self.but(weapons=(*self.weapons[:index], *self.weapons[index + 1 :]))


class Kit(Record):
    """The part of a fighter's state that only their game understands: a stance, a horse, a thrown spear."""

    kind: Any

    def next_round(self) -> Self:
        return self

    def carries(self, weapon: int) -> bool:
        return True

    @property
    def bars_turn(self) -> str | None:
        """The name of whatever uses up this round's turn."""
        return None

    @property
    def bars_every_turn(self) -> bool:
        return False

    @property
    def bars_other_actions(self) -> str | None:
        """The name of whatever allows nothing but attacks."""
        return None

    def tags(self) -> list[str]:
        """A word or two each, for the tracker."""
        return []

    def suits(self, sheet: Sheet) -> bool:
        """Whether a fighter with this sheet could have come to this state."""
        raise NotImplementedError


AnySheet = Annotated[Sheet, AnyKind()]
AnyKit = Annotated[Kit, AnyKind()]
