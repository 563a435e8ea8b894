"""What every game's character sheet, and every game's share of a fighter's state, can answer."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, fields
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from rules import limits
from rules.dice import Dice, Part, Parts
from rules.model.picture import PictureKey
from rules.model.record import AnyKind, FullLife, Name, Record, at_most, on_upload
from rules.model.spell import Spell
from rules.parsing.answers import Question
from rules.parsing.names import key
from rules.parsing.values import Column, Columns, Values, Whole, as_cells, as_fields, name_or_none
from rules.refusal import Refusal, listing

WEAPON = Column("Weapon", name_or_none, about="The weapon's name.", field="name")


class Explained(NamedTuple):
    """A total on a sheet's card, and how it is reached."""

    heading: str
    label: str
    parts: Parts
    unit: str = ""


class Weapon(Record):
    name: Name


def _distinct(spells: tuple[Spell, ...]) -> tuple[Spell, ...]:
    if len({key(spell.name) for spell in spells}) < len(spells):
        raise Refusal("two spells have the same name")
    return spells


SPELL_BOUNDS = (at_most(limits.SPELLS), on_upload(_distinct))


class Incomplete(Refusal):
    def __init__(self, what: str, missing: Sequence[str]) -> None:
        them = "it" if len(missing) == 1 else "them"
        super().__init__(f"A new {what} still needs {listing(missing)}. Give {them} too.")
        self.what, self.missing = what, missing


def _require(what: str, shape: Any, columns: Columns, values: Values, also: Iterable[str] = ()) -> None:
    """A value is needed if its field has no default."""
    bare = {field.name for field in fields(shape) if field.default is MISSING and field.default_factory is MISSING}
    needed = [option for option, column in columns.items() if option in also or (column.field or option) in bare]
    if missing := [columns[option].title for option in needed if option not in values]:
        raise Incomplete(what, missing)


class Sheet(Record):
    """A subclass declares its `system`, its `columns`, a field for each, and its `kind`, which names its /character
    command. The command, the form, the spreadsheet and everything below follow from those."""

    system: ClassVar[str]
    columns: ClassVar[Columns]
    noun: ClassVar[str] = "sheet"  # as in "a stat block"
    about: ClassVar[str] = ""  # the command's description
    option_names: ClassVar[tuple[str, ...]] = ()  # the command's options, if not all the columns in their order
    form: ClassVar[tuple[Question, ...]] = ()  # up to four. That with the id "weapon" is answered once for each weapon
    usual_form: ClassVar[bool] = False  # the form that opens where no game is being played
    required: ClassVar[tuple[str, ...]] = ()
    telltale_columns: ClassVar[tuple[str, ...]] = ()  # a spreadsheet with one of these holds this kind
    weapon_kind: ClassVar[type[Weapon]] = Weapon
    weapon_columns: ClassVar[tuple[str, ...]] = ()  # those of `columns` that describe a weapon; "weapon" names it
    listed_weapons: ClassVar[Sequence[str]] = ()
    bare_hands: ClassVar[str] = "Bare hands are always there."
    spell_kind: ClassVar[type[Spell]] = Spell

    kind: Any
    name: Name
    life: FullLife
    weapons: Annotated[tuple[Weapon, ...], at_most(limits.WEAPONS)] = ()
    spells: Annotated[tuple[Spell, ...], *SPELL_BOUNDS] = ()
    portrait: PictureKey | None = None

    def __hash__(self) -> int:
        """Quick, so that what follows from a sheet can be cached by it."""
        return hash(self.name)

    @classmethod
    def own_columns(cls) -> Columns:
        return {option: column for option, column in cls.columns.items() if option not in cls.weapon_columns}

    @classmethod
    def columns_of_a_weapon(cls) -> Columns:
        return {option: cls.columns[option] for option in cls.weapon_columns}

    @classmethod
    def check_complete(cls, values: Values) -> None:
        asked = {o: column for o, column in cls.columns.items() if o not in cls.weapon_columns or o in cls.required}
        _require("sheet", cls, asked, values, cls.required)

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        cls.check_complete(values)
        return cls(name=name, **as_fields(cls.own_columns(), values)).revised(values)

    def revised(self, values: Values) -> Self:
        """With only the given values changed. Those of a weapon go to the one that is named, or else to the first."""
        sheet = self.but(**as_fields(self.own_columns(), values))
        of_weapon = values.keys() & set(self.weapon_columns)
        if not of_weapon:
            return sheet
        name = values.get("weapon", "")
        if self.fights_unarmed and (name is None or key(name) == "unarmed"):
            if of_weapon != {"weapon"}:
                raise Refusal(f"Those numbers need a weapon. {self.bare_hands}")
            return sheet.without_weapon(0)
        return sheet._changing_weapon(self.weapon_index(name or "") or (0 if self.weapons else None), values)

    def with_weapon(self, values: Values) -> Self:
        """With a further weapon, or new numbers for one that it has."""
        if not self.weapon_columns:
            raise Refusal("This kind of sheet has no weapons.")
        if not values.get("weapon") or (self.fights_unarmed and key(values["weapon"]) == "unarmed"):
            raise Refusal(f"Give the weapon a name. {self.bare_hands}")
        return self._changing_weapon(self.weapon_index(values["weapon"]), values)

    def _changing_weapon(self, index: int | None, values: Values) -> Self:
        name = values.get("weapon") or ("Weapon" if index is None else self.weapons[index].name)
        values = {**values, "weapon": name}
        if index is None:
            return self.putting_weapon(None, self.new_weapon(values))
        return self.putting_weapon(index, self.weapons[index].but(**as_fields(self.columns_of_a_weapon(), values)))

    def new_weapon(self, values: Values) -> Weapon:
        _require("weapon", self.weapon_kind, self.columns_of_a_weapon(), values)
        return self.weapon_kind(**as_fields(self.columns_of_a_weapon(), values))

    def cells(self) -> list[dict[str, str]]:
        """Its values as text, by column: the sheet's own first, then one mapping a weapon."""
        return [as_cells(self.own_columns(), self), *(as_cells(self.columns_of_a_weapon(), w) for w in self.weapons)]

    def numbers(self) -> Mapping[str, int]:
        """The values that dice may name, as in DX*3."""
        counted = {o: getattr(self, c.field or o) for o, c in self.own_columns().items() if isinstance(c.read, Whole)}
        return {option: value for option, value in counted.items() if value is not None}

    def explain(self) -> list[Explained]:
        return []

    def owners_text(self) -> list[tuple[str, str]]:
        """Headings and passages that came with it, such as a pasted stat block's traits."""
        return []

    def notes(self) -> Mapping[str, list[str]]:
        """Plain lines for its card, by heading. They give the figures of each weapon that `explain` passes over."""
        explained = {line.heading for line in self.explain()}
        return {
            weapon.name: [", ".join(figures)]
            for weapon, cells in zip(self.weapons, self.cells()[1:], strict=True)
            if weapon.name not in explained and (figures := self._in_words(cells))
        }

    def summary(self) -> str:
        return ", ".join([*(weapon.name for weapon in self.weapons), *self._in_words(self.cells()[0])])

    def _in_words(self, cells: Mapping[str, str]) -> list[str]:
        return [
            self.columns[option].title + ("" if text == "yes" else f" {text}")
            for option, text in cells.items()
            if text not in ("", "0", "no") and (self.columns[option].field or option) not in ("life", "name")
        ]

    @property
    def rating(self) -> str:
        """A few words on how strong it is, to go beside its name in a list."""
        return ""

    def warnings(self) -> list[str]:
        return []

    @property
    def quickness(self) -> Part:
        """Added to initiative, and the first tie-break."""
        return Part("", 0)

    @property
    def span(self) -> int:
        """How many squares wide their token is."""
        return 1

    def armour_against(self, damage_type: str) -> Part:
        """What armour takes off damage of this type."""
        return Part("armour", 0)

    @property
    def fights_unarmed(self) -> bool:
        return True

    def new_kit(self) -> "Kit":
        return PlainKit()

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

    def spell(self, name: str) -> Spell | None:
        return next((spell for spell in self.spells if key(spell.name) == key(name)), None)

    def listed_spells(self) -> Iterable[str]:
        """The names that `new_spell` knows."""
        return ()

    def new_spell(self, name: str) -> Spell:
        """What a spell of this name is before any value is given."""
        return self.spell_kind(name=name)

    def spell_words(self, spell: Spell) -> str | None:
        """What it does, in plain text and apart from its uses, if its columns do not say."""
        return None

    def putting_spell(self, spell: Spell) -> Self:
        """With its namesake replaced, or with one more."""
        if old := self.spell(spell.name):
            return self.but(spells=tuple(spell if kept is old else kept for kept in self.spells))
        if len(self.spells) >= limits.SPELLS:
            raise Refusal(f"A sheet holds at most {limits.SPELLS} spells. Take one off first, with remove:True.")
        return self.but(spells=(*self.spells, spell))


class Lying(NamedTuple):
    """A weapon on the ground."""

    weapon: int
    position: int
    square: str | None


class Kit(Record):
    """The part of a fighter's state that only their game understands: a stance, a horse, a thrown spear."""

    kind: Any

    def carried_into(self, fresh: "Kit") -> "Kit":
        """A new kit, with whatever of this one outlasts a fight."""
        return fresh

    def next_round(self) -> Self:
        return self

    def carries(self, weapon: int) -> bool:
        return True

    @property
    def will_rise(self) -> bool:
        """They have fallen, and will get up by themselves, so their side has not yet lost."""
        return False

    @property
    def wounds_of_shape(self) -> int | None:
        """What another body has lost, while it takes their damage and their healing."""
        return None

    @property
    def lying(self) -> tuple[Lying, ...]:
        return ()

    def lying_on(self, squares: Sequence[str | None]) -> Self:
        """With what is `lying` on these squares, in order."""
        return self

    @property
    def riding(self) -> bool:
        return False

    @property
    def bars_turn(self) -> str | None:
        """The name of whatever uses up this round's turn."""
        return None

    @property
    def bars_coming_turn(self) -> bool:
        """As it will be once their turn has started."""
        return bool(self.bars_turn)

    @property
    def bars_every_turn(self) -> bool:
        return False

    @property
    def action_spent(self) -> bool:
        """In a game whose turns can go on after their action."""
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
        return type(sheet.new_kit()) is type(self)


class PlainKit(Kit):
    """For a game that keeps nothing of its own about a fighter."""

    kind: Literal["plain"] = "plain"


AnySheet = Annotated[Sheet, AnyKind()]
AnyKit = Annotated[Kit, AnyKind()]
