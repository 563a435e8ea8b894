"""The quint game's two kinds of sheet: a character's attributes, and a stat block's ready totals."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from rules import limits
from rules.dice import Dice, Part, Parts, nonzero
from rules.model.record import Modifier, at_most, within
from rules.model.sheet import Explained, Kit, Sheet, Weapon
from rules.model.table import STANCE_NAMES, DamageType, Stance
from rules.parsing.names import clean_name, key
from rules.parsing.values import DAMAGE_TYPES, Column, Values, damage_type, means_nothing, whole, yes_or_no
from rules.refusal import Refusal, listing, quote

MOST = 999
DEFAULT_REACTION = 4

Score = Annotated[int, within(0, MOST)]
Ratings = tuple[Score, Score, Score]


def _read_armour(text: str) -> tuple[int, ...]:
    if means_nothing(text):
        return 0, 0, 0
    if re.fullmatch(r"[0-9]{1,3}(\.00?)?", text.strip()):
        return (int(float(text)),) * 3
    pieces = re.split(r"\s*[/,;|]\s*|\s+|(?<=[0-9])-(?=[0-9])", text.strip())
    if len(pieces) == 3 and all(re.fullmatch(r"[0-9]{1,3}|[-–—]", piece) for piece in pieces):
        return tuple(int(piece) if piece.isdigit() else 0 for piece in pieces)
    date = " A spreadsheet may have turned it into a date, which spaces prevent." * bool(re.search("[0-9]{4}", text))
    raise Refusal(f"{quote(text)} is not one rating, or three for P, S and C such as 2/4/3 or 2 4 3.{date}")


def _read_weapon(text: str) -> str | None:
    return None if means_nothing(text) else clean_name(text)


_SHARED_COLUMNS = {
    "dp": Column("DP", whole(1, limits.LIFE), ("damage points",)),
    "reaction": Column("Reaction", whole(-99, 99), ("react",)),
    "armour": Column("Armour P/S/C", _read_armour, ("armour", "armor", "armor P/S/C", "P/S/C")),
    "attacks": Column("Attacks", whole(1, limits.ATTACKS), ("number of attacks", "att")),
}
_WEAPON = Column("Weapon", _read_weapon)
_TYPE = Column("Type", damage_type, ("damage type",))


class Armament(NamedTuple):
    """What one way of striking brings to the rolls."""

    chance: Parts
    bonus: Part
    damage_type: str


class QuintKit(Kit):
    kind: Literal["quint"] = "quint"
    stance: Stance = "normal"
    booked: Stance | None = None  # for the next quint
    keep: bool = False
    stance_used: bool = False  # it has affected a roll this quint
    defended: bool = False

    def next_round(self) -> Self:
        return type(self)(stance=self.booked or "normal", booked=self.booked if self.keep else None, keep=self.keep)

    @property
    def bars_turn(self) -> str | None:
        return STANCE_NAMES["defend"] if self.stance == "defend" else None

    @property
    def bars_every_turn(self) -> bool:
        return self.keep and self.booked == "defend"

    @property
    def bars_other_actions(self) -> str | None:
        return STANCE_NAMES["attack"] if self.stance == "attack" else None

    def tags(self) -> list[str]:
        if self.keep and self.booked == self.stance:
            return [f"{STANCE_NAMES[self.stance]}, kept"]
        tags = [STANCE_NAMES[self.stance]] * (self.stance != "normal")
        return tags + ([f"{STANCE_NAMES[self.booked]} next quint"] if self.booked else [])

    def suits(self, sheet: Sheet) -> bool:
        return isinstance(sheet, QuintSheet)


class QuintWeapon(Weapon):
    damage_type: DamageType = "S"


class QuintSheet(Sheet):
    system = "quint"

    reaction: Annotated[int, within(-99, 99)] = DEFAULT_REACTION
    armour: Ratings = (0, 0, 0)
    attacks: Annotated[int, within(1, limits.ATTACKS)] = 1

    def armament(self, weapon: int | None) -> Armament:
        raise NotImplementedError

    def defense_parts(self) -> Parts:
        raise NotImplementedError

    @classmethod
    def _require(cls, values: Values) -> None:
        if missing := [cls.columns[column].title for column in cls.required if column not in values]:
            raise Refusal(
                f"A new sheet still needs {listing(missing)}. Give {'it' if len(missing) == 1 else 'them'} too."
            )

    def revised(self, values: Values) -> Self:
        own = {
            "life" if column == "dp" else column: v for column, v in values.items() if column not in self.weapon_columns
        }
        sheet = self.but(**own)
        if not any(column in values for column in self.weapon_columns):
            return sheet
        name = values.get("weapon", "")
        if self.fights_unarmed and (name is None or key(name) == "unarmed"):
            if any(column in values for column in self.weapon_columns if column != "weapon"):
                raise Refusal("Those numbers need a weapon. For bare hands, give only unarmed_rank.")
            return sheet.without_weapon(0)
        return sheet._changing_weapon(self.weapon_index(name or "") or (0 if self.weapons else None), values)

    def with_weapon(self, values: Values) -> Self:
        if not values.get("weapon") or (self.fights_unarmed and key(values["weapon"]) == "unarmed"):
            raise Refusal("Give the weapon a name. Bare hands are always there, and improve with unarmed_rank.")
        return self._changing_weapon(self.weapon_index(values["weapon"]), values)

    def _changing_weapon(self, index: int | None, values: Values) -> Self:
        base = self._new_weapon() if index is None else self.weapons[index]
        changes = {column: v for column, v in values.items() if column in self.weapon_columns and column != "weapon"}
        return self.putting_weapon(index, base.but(name=values.get("weapon") or base.name, **changes))

    def _new_weapon(self) -> Weapon:
        raise NotImplementedError

    def cells(self) -> list[dict[str, str]]:
        def text(value: object) -> str:
            if isinstance(value, tuple):
                return " ".join(map(str, value))  # a spreadsheet would take 2/4/3 for a date
            return ("no", "yes")[value] if isinstance(value, bool) else str(value)

        def of(holder: object, columns: list[str]) -> dict[str, str]:
            fields = {"dp": "life", "weapon": "name"}
            return {column: text(getattr(holder, fields.get(column, column))) for column in columns}

        own = [column for column in self.columns if column not in self.weapon_columns]
        return [of(self, own), *(of(weapon, list(self.weapon_columns)) for weapon in self.weapons)]

    @property
    def quickness(self) -> Part:
        return Part("Reaction", self.reaction)

    def armour_against(self, damage_type: str) -> Part:
        return Part(f"{DAMAGE_TYPES[damage_type]} armour", self.armour["PSC".index(damage_type)])

    def new_kit(self) -> QuintKit:
        return QuintKit()

    def explain(self) -> list[Explained]:
        ways: dict[str, int | None] = {weapon.name: n for n, weapon in enumerate(self.weapons)}
        totals = []
        for name, weapon in (ways | ({"Unarmed": None} if self.fights_unarmed else {})).items():
            chance, bonus, type_ = self.armament(weapon)
            totals.append(Explained(name, "To hit", chance, "%"))
            totals.append(Explained(name, f"Damage (d10, {DAMAGE_TYPES[type_]})", (bonus,)))
        return [*totals, Explained("Defense", "Chance", self.defense_parts(), "%")]

    def _common_summary(self) -> list[str]:
        armour = f"armour {'/'.join(map(str, self.armour))}" if any(self.armour) else "no armour"
        return [f"Reaction {self.reaction}", armour, *[f"{self.attacks} attacks"] * (self.attacks > 1)]


class TrainedWeapon(QuintWeapon):
    rank: Score = 0
    db: Modifier = 0
    ha: Score = 0
    unfamiliar: bool = False


class Character(QuintSheet):
    columns: ClassVar[Mapping[str, Column]] = {
        "dx": Column("DX", whole(0, MOST)),
        "ag": Column("AG", whole(0, MOST)),
        "st": Column("ST", whole(0, MOST)),
        **_SHARED_COLUMNS,
        "unarmed_rank": Column("Unarmed rank", whole(0, MOST)),
        "weapon": _WEAPON,
        "rank": Column("Rank", whole(0, MOST)),
        "db": Column("DB", whole(-MOST, MOST)),
        "damage_type": _TYPE,
        "ha": Column("HA", whole(0, MOST)),
        "unfamiliar": Column("Unfamiliar", yes_or_no),
    }
    weapon_columns = ("weapon", "rank", "db", "damage_type", "ha", "unfamiliar")
    telltale_columns = ("dx", "ag", "st")
    required = ("dx", "ag", "st", "dp")

    kind: Literal["quint"] = "quint"
    weapons: Annotated[tuple[TrainedWeapon, ...], at_most(limits.WEAPONS)] = ()
    dx: Score
    ag: Score
    st: Score
    unarmed_rank: Score = 0

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        cls._require(values)
        return cls(name=name, life=values["dp"], dx=values["dx"], ag=values["ag"], st=values["st"]).revised(values)

    def _new_weapon(self) -> Weapon:
        return TrainedWeapon(name="Weapon")

    def armament(self, weapon: int | None) -> Armament:
        if weapon is None:
            skill = nonzero(Part(f"unarmed rank {self.unarmed_rank}×6", 6 * self.unarmed_rank))
            bonus = Part(f"unarmed DB, ST {self.st}", -3 + max(0, self.st - 16) // 3)
            return Armament((Part("AG", self.ag), Part("DX", self.dx), *skill), bonus, "C")
        held = self.weapons[weapon]
        skill = nonzero(Part(f"rank {held.rank}×6", 6 * held.rank), Part("HA, unfamiliar", -held.ha * held.unfamiliar))
        return Armament((Part(f"DX {self.dx}×3", 3 * self.dx), *skill), Part("DB", held.db), held.damage_type)

    def defense_parts(self) -> Parts:
        return (Part(f"AG {self.ag}: 4 a point above 12", max(0, self.ag - 12) * 4),)

    def summary(self) -> str:
        arms = [weapon.name for weapon in self.weapons] or ["unarmed"]
        return ", ".join([*arms, f"DX {self.dx}", f"AG {self.ag}", f"ST {self.st}", *self._common_summary()])


class StatWeapon(QuintWeapon):
    hit: Score
    dm: Modifier = 0


class StatBlock(QuintSheet):
    columns: ClassVar[Mapping[str, Column]] = {
        "weapon": _WEAPON,
        "hit": Column("Hit %", whole(0, MOST, percent=True), ("to hit", "hit chance")),
        "dm": Column("DM", whole(-MOST, MOST), ("db", "damage modifier")),
        "damage_type": _TYPE,
        "dp": _SHARED_COLUMNS["dp"],
        "defense": Column("Defense", whole(0, MOST, percent=True), ("defence", "def")),
        **_SHARED_COLUMNS,
    }
    weapon_columns = ("weapon", "hit", "dm", "damage_type")
    telltale_columns = ("hit",)
    required = ("hit", "dp")

    kind: Literal["statblock"] = "statblock"
    weapons: Annotated[tuple[StatWeapon, ...], at_most(limits.WEAPONS, least=1)] = field()
    defense: Score = 0

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        cls._require(values)
        return cls(name=name, life=values["dp"], weapons=(StatWeapon(name="Weapon", hit=0),)).revised(values)

    def _new_weapon(self) -> Weapon:
        return self.weapons[0]

    @property
    def fights_unarmed(self) -> bool:
        """Bare hands need attributes, and a stat block has none."""
        return False

    def armament(self, weapon: int | None) -> Armament:
        held = self.weapons[weapon or 0]
        return Armament((Part("", held.hit),), Part("DM", held.dm), held.damage_type)

    def defense_parts(self) -> Parts:
        return (Part("", self.defense),)

    def summary(self) -> str:
        arms = [f"{weapon.name} {weapon.hit}% d10{weapon.dm:+} {weapon.damage_type}" for weapon in self.weapons]
        return ", ".join([*arms, f"Defense {self.defense}%", *self._common_summary()])
