"""A Quad character, and the gear that they have in a fight."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from rules import limits
from rules.dice import Dice, Part, Parts, nonzero
from rules.games.quad import gear
from rules.model.grid import Square
from rules.model.record import Count, Position, at_most, on_upload, within
from rules.model.sheet import Explained, Kit, Lying, Sheet, Weapon
from rules.parsing.answers import Phrase, Question
from rules.parsing.names import key, pick, suggest
from rules.parsing.values import Column, Values, life_column, means_nothing, one_of, whole, yes_or_no
from rules.refusal import Refusal

MOST_WEAPON_VALUE = 99
_SHORTEST_PART = 3
_GRADE_NAMES = {value: name for name, value in gear.GRADES.items()}
_GRADE_NUMBERS = {text: value for value in _GRADE_NAMES for text in (str(value), f"{value:+}", f"{value}.0")}
_read_grade = one_of(gear.GRADES | _GRADE_NUMBERS, list(gear.GRADES))


def _from_list(wanted: str, names: Collection[str], what: str) -> str:
    """By its beginning, or by any part that no other has, such as "axe"."""
    holding = suggest(wanted, names) if len(wanted) >= _SHORTEST_PART else []
    return holding[0] if len(holding) == 1 else pick(wanted, {name: name for name in names}, what)


def _read_armour(text: str) -> str:
    if means_nothing(text) or key(text) in ("unarmoured", "unarmored"):
        return "none"
    wanted = text.lower().removesuffix(" armour").removesuffix(" armor")
    return _from_list("plate" if wanted in ("full plate", "plate mail") else wanted, gear.ARMOUR, "Quad armour")


def _read_weapon(text: str) -> str | None:
    if means_nothing(text) or key(text) == "unarmed":
        return None
    wanted = text.lower().replace("-", " ").replace("two handed", "2 handed")
    return _from_list(wanted, gear.ARMS, "Quad weapon")


def _listed_weapon(text: str) -> str:
    if name := _read_weapon(text):
        return name
    raise Refusal("Name a weapon from Quad's list, or a class such as light.")


def _plus_readings(line: str) -> dict[str, str]:
    """The plus in "Mace +1" could be on top of the table's value, or in place of it."""
    if not (found := re.fullmatch(r"([^,]*[^, ]) ?\+([0-9])", line)):
        return {}
    try:
        name, plus = _listed_weapon(found[1]), int(found[2])
    except Refusal:
        return {}
    usual = QuadWeapon(name=name).bonus
    return {
        f"Worth +{usual + plus}: the table's {usual}, and {plus} more": f"{name} {usual + plus}",
        f"Worth +{plus} in all": f"{name} {plus}",
    }


def _grade(title: str, about: str, *aliases: str) -> Column:
    return Column(title, _read_grade, aliases, f"{about} Average if left out.", write=_GRADE_NAMES.__getitem__)


Role = Literal["melee", "shooting", "shot at"]
Grade = Annotated[int, within(-2, 2)]
_FROM_THE_LIST = "From the list, or just light, average or heavy."


class QuadWeapon(Weapon):
    name: Annotated[str, on_upload(_listed_weapon)]
    value: Annotated[int, within(0, MOST_WEAPON_VALUE)] | None = None  # replaces the table's

    @property
    def arm(self) -> gear.Arm:
        return gear.ARMS[self.name]

    @property
    def bonus(self) -> int:
        return gear.WEAPON_VALUES[self.arm.grade] if self.value is None else self.value

    def in_melee(self) -> Part:
        if self.arm.use == "ranged":
            return Part(f"{self.name}, improvised", gear.WEAPON_VALUES["improvised"])
        return Part(self.name, self.bonus)


class Dropped(NamedTuple):
    weapon: Count
    position: Position


class QuadKit(Kit):
    kind: Literal["quad"] = "quad"
    mounted: bool = False
    dropped: Annotated[tuple[Dropped, ...], at_most(limits.WEAPONS)] = ()
    squares: Annotated[tuple[Square | None, ...], at_most(limits.WEAPONS)] = ()  # on a map, where each of those lies

    def carries(self, weapon: int) -> bool:
        return not self.dropped or all(lying.weapon != weapon for lying in self.dropped)

    @property
    def lying(self) -> tuple[Lying, ...]:
        if not self.dropped:
            return ()
        squares = (*self.squares, *[None] * len(self.dropped))
        return tuple(Lying(*dropped, square) for dropped, square in zip(self.dropped, squares, strict=False))

    def leaving(self, lying: Sequence[Lying]) -> Self:
        """With just these on the ground."""
        kit = self.but(dropped=tuple(Dropped(weapon, position) for weapon, position, _ in lying))
        return kit.lying_on([square for _, _, square in lying])

    def lying_on(self, squares: Sequence[str | None]) -> Self:
        return self.but(squares=tuple(squares) if any(squares) else ())

    @property
    def riding(self) -> bool:
        return self.mounted

    def tags(self) -> list[str]:
        lying = [f"weapon lying at {lying.position} ft" for lying in self.dropped]
        return ["mounted", *lying] if self.mounted else lying

    def suits(self, sheet: Sheet) -> bool:
        if not isinstance(sheet, QuadSheet):
            return False
        return sheet.mounted >= self.mounted and all(lying.weapon < len(sheet.weapons) for lying in self.dropped)


class QuadSheet(Sheet):
    system = "quad"
    noun = "Quad character"
    columns: ClassVar = {
        "strength": _grade("Strength", "Adds to every combat roll.", "str"),
        "agility": _grade("Agility", "Adds to every combat roll, and to initiative.", "agi"),
        "body": _grade("Body", "Adds to rolled life."),
        "life": life_column("Life", "lp", "life points", "hp", about="Life points. 2d6 + Body is rolled if left out."),
        "armour": Column("Armour", _read_armour, ("armor",), _FROM_THE_LIST, suggest=lambda: gear.ARMOUR),
        "shield": Column("Shield", yes_or_no, about="Carries a shield (+1)."),
        "two_weapons": Column("Two weapons", yes_or_no, ("two-weapon style",), "Two-weapon style (+2 in melee)."),
        "mounted": Column("Mounted", yes_or_no, ("horse", "on horseback"), "Has a horse, and starts on it (+2)."),
        "weapon": Column("Weapon", _read_weapon, (), _FROM_THE_LIST, "name", suggest=lambda: [*gear.ARMS, "unarmed"]),
        "weapon_value": Column(
            "Weapon value",
            whole(0, MOST_WEAPON_VALUE),
            about="The weapon's own bonus, in place of the table's.",
            field="value",
            takes=whole(0, 999),
        ),
    }
    option_names = (
        *("strength", "agility", "body", "life", "armour", "shield"),
        *("weapon", "weapon_value", "two_weapons", "mounted"),
    )
    form = (
        Question(
            "grades",
            "Strength, Agility and Body",
            ("strength", "agility", "body"),
            example="good, average, poor",
            choices=tuple(gear.GRADES),
        ),
        Question("life", "Life (rolled if left out)", ("life",), example="9"),
        Question(
            "weapon",
            "Weapons, one a line",
            ("weapon", "weapon_value"),
            example="Mace, or with a value of its own: Mace 3",
            named=True,
            phrases=(Phrase(r"(?P<weapon_value>[0-9]+) \((?P<weapon>[^,]+)\)"),),
            choices=tuple(arm.name for arm in gear.LISTED_ARMS),
            readings=_plus_readings,
        ),
        Question(
            "gear",
            "Armour, and any shield, two weapons or horse",
            ("armour",),
            ("shield", "two_weapons", "mounted"),
            "Leather and shield",
            choices=tuple(armour.name for armour in gear.LISTED_ARMOUR),
        ),
    )
    weapon_kind = QuadWeapon
    listed_weapons = tuple(gear.ARMS)
    weapon_columns = ("weapon", "weapon_value")
    telltale_columns = ("life", "strength", "agility", "body", "shield")

    kind: Literal["quad"] = "quad"
    weapons: Annotated[tuple[QuadWeapon, ...], at_most(limits.WEAPONS)] = ()
    strength: Grade = 0
    agility: Grade = 0
    body: Grade = 0
    armour: Annotated[str, on_upload(_read_armour)] = "none"
    shield: bool = False
    two_weapons: bool = False
    mounted: bool = False  # has a horse, and starts a fight on it

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        life = values.get("life") or max(1, dice.roll(6) + dice.roll(6) + values.get("body", 0))
        return cls(name=name, life=life).revised(values)

    def revised(self, values: Values) -> Self:
        sheet = self.but(**{field: value for field, value in values.items() if field not in self.weapon_columns})
        name = values.get("weapon", self.weapons[0].name if self.weapons else None)
        if name is None:
            if "weapon_value" in values:
                raise Refusal("A weapon value needs a weapon. Name one too.")
            return sheet.without_weapon(0)
        index = self.weapon_index(name)
        kept_value = None if index is None else self.weapons[index].value
        weapon = QuadWeapon(name=name, value=values.get("weapon_value", kept_value))
        return sheet.putting_weapon(index or (0 if self.weapons else None), weapon)

    def with_weapon(self, values: Values) -> Self:
        """Naming one that is there already adds a second like it, to throw."""
        weapon = QuadWeapon(name=_listed_weapon(values.get("weapon") or "none"), value=values.get("weapon_value"))
        return self.putting_weapon(None, weapon)

    def numbers(self) -> dict[str, int]:
        return {"life": self.life, "strength": self.strength, "agility": self.agility, "body": self.body}

    @property
    def quickness(self) -> Part:
        return Part("Agility", self.agility)

    def armour_against(self, damage_type: str = "") -> Part:
        label = f"{self.armour} armour" if self.armour in gear.ARMOUR_VALUES else self.armour
        return Part(label, gear.ARMOUR[self.armour].value)

    def new_kit(self) -> QuadKit:
        return QuadKit(mounted=self.mounted)

    def modifiers(self, role: Role, weapon: int | None, mounted: bool) -> Parts:
        """The CRM. At a distance the attacker leaves out armour, and the defender the weapon."""
        parts = [Part("Strength", self.strength), self.quickness]
        if role != "shooting":
            parts += [self.armour_against(), Part("shield", gear.SHIELD * self.shield)]
        if weapon is not None and role == "melee":
            parts += [self.weapons[weapon].in_melee(), Part("two weapons", gear.TWO_WEAPONS * self.two_weapons)]
        if weapon is not None and role == "shooting":
            parts.append(Part(self.weapons[weapon].name, self.weapons[weapon].bonus))
        return nonzero(*parts, Part("horse", gear.HORSE * mounted))

    def explain(self) -> list[Explained]:
        totals = []
        for index, weapon in enumerate(self.weapons):
            totals.append(Explained(weapon.name, "CRM in melee", self.modifiers("melee", index, self.mounted)))
            if weapon.arm.use != "melee":
                label = f"CRM up to {gear.RANGES[weapon.arm.use]} ft"
                totals.append(Explained(weapon.name, label, self.modifiers("shooting", index, self.mounted)))
        return [
            *totals,
            Explained("Unarmed", "CRM in melee", self.modifiers("melee", None, self.mounted)),
            Explained("Defense", "CRM when shot at", self.modifiers("shot at", None, self.mounted)),
        ]

    def summary(self) -> str:
        grades = [f"{_GRADE_NAMES[value]} {label}" for label, value in self._grades() if value]
        kit = [weapon.name for weapon in self.weapons] or ["unarmed"]
        worn = {self.armour_against().label: self.armour != "none", "shield": self.shield, "horse": self.mounted}
        return ", ".join([*grades, *kit, *(name for name, has in worn.items() if has)])

    def _grades(self) -> Parts:
        return Part("Strength", self.strength), self.quickness, Part("Body", self.body)

    def warnings(self) -> list[str]:
        extras = [name for name, has in (("a shield", self.shield), ("a second weapon", self.two_weapons)) if has]
        crowded = [
            weapon.name
            for weapon in self.weapons
            if (1 if weapon.arm.one_hand_mounted and self.mounted else weapon.arm.hands) + len(extras) > 2
        ]
        return [
            f"{name} with {' and '.join(extras)} is too much for two hands. It all still counts, if the GM allows."
            for name in dict.fromkeys(crowded)
        ]
