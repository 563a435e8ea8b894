"""The quint game's two kinds of sheet: a character's attributes, and a stat block's ready totals."""

import re
from collections.abc import Mapping
from dataclasses import field
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from rules import limits
from rules.dice import Dice, Part, Parts, nonzero
from rules.games.quint.damage import DAMAGE_TYPES, damage_type
from rules.games.quint.kit import QuintKit
from rules.model.record import Modifier, at_most, within
from rules.model.sheet import WEAPON, Explained, Sheet, Weapon
from rules.model.table import DamageType
from rules.parsing.answers import AFTER_WORDS, NUMBER, Phrase, Question
from rules.parsing.values import Column, Values, as_fields, life_column, means_nothing, whole, yes_or_no
from rules.refusal import Refusal, quote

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
    date = " A spreadsheet may have turned it into a date, which spaces prevent." if re.search("[0-9]{4}", text) else ""
    raise Refusal(f"{quote(text)} is not one rating, or three for P, S and C such as 2/4/3 or 2 4 3.{date}")


_SHARED_COLUMNS = {
    "dp": life_column("DP", "damage points"),
    "reaction": Column("Reaction", whole(-99, 99), ("react",), "Adds to initiative. 4 if left out."),
    "armour": Column(
        "Armour P/S/C",
        _read_armour,
        ("armour", "armor", "armor P/S/C", "P/S/C"),
        "Piercing/slashing/crushing, such as 2/4/3, or one for all.",
        pieces=tuple(DAMAGE_TYPES.items()),
    ),
    "attacks": Column(
        "Attacks", whole(1, limits.ATTACKS), ("number of attacks", "att"), "Attacks a turn. 1 if left out."
    ),
}
_TYPE = Column(
    "Type", damage_type, ("damage type",), "The weapon's damage. Slashing if left out.", suggest=DAMAGE_TYPES.values
)
_DP_QUESTION = Question("dp", "DP", ("dp",), example="30")
_ARMOUR_QUESTION = Question("armour", "Armour against P, S and C", ("armour",), example="2/4/3")


def _damage_phrases(option: str) -> tuple[Phrase, ...]:
    """`option` is what the sheet calls the number that is added to the d10."""
    bonus = f"(?P<{option}>{NUMBER})"
    return (
        Phrase(rf"damage \(d10, (?P<damage_type>\w+)\):? {bonus}"),
        Phrase(rf"{AFTER_WORDS}1?d10 ?(?=[-+−]){bonus}(?: (?P<damage_type>\w+))?"),
    )


class Armament(NamedTuple):
    """What one way of striking brings to the rolls."""

    chance: Parts
    bonus: Part
    damage_type: str


class QuintWeapon(Weapon):
    damage_type: DamageType = "S"


class QuintSheet(Sheet):
    system = "quint"
    bare_hands = "Bare hands are always there, and improve with unarmed_rank."

    reaction: Annotated[int, within(-99, 99)] = DEFAULT_REACTION
    armour: Ratings = (0, 0, 0)
    attacks: Annotated[int, within(1, limits.ATTACKS)] = 1

    def armament(self, weapon: int | None) -> Armament:
        raise NotImplementedError

    def defense_parts(self) -> Parts:
        raise NotImplementedError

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
        return [f"Reaction {self.reaction}", armour, *([f"{self.attacks} attacks"] if self.attacks > 1 else [])]


class TrainedWeapon(QuintWeapon):
    rank: Score = 0
    db: Modifier = 0
    ha: Score = 0
    unfamiliar: bool = False


class Character(QuintSheet):
    noun = "quint character"
    about = "Make a quint game sheet (it needs DX, AG, ST and DP), or change one."
    columns: ClassVar[Mapping[str, Column]] = {
        "dx": Column("DX", whole(0, MOST), about="Each point is 3% to hit."),
        "ag": Column("AG", whole(0, MOST), about="Each point above 12 is 4% Defense."),
        "st": Column("ST", whole(0, MOST), about="Adds to unarmed damage."),
        **_SHARED_COLUMNS,
        "unarmed_rank": Column("Unarmed rank", whole(0, MOST), about="Rank in unarmed combat."),
        "weapon": WEAPON,
        "rank": Column("Rank", whole(0, MOST), about="Rank with the weapon. Each is 6% to hit."),
        "db": Column("DB", whole(-MOST, MOST), about="Added to the weapon's d10 of damage."),
        "damage_type": _TYPE,
        "ha": Column("HA", whole(0, MOST), about="Taken off the chance to hit, if unfamiliar."),
        "unfamiliar": Column("Unfamiliar", yes_or_no, about="The weapon is unfamiliar."),
    }
    option_names = (
        *("dx", "ag", "st", "dp", "reaction", "weapon", "rank", "db", "damage_type", "ha", "unfamiliar"),
        *("unarmed_rank", "armour", "attacks"),
    )
    usual_form = True
    form = (
        Question(
            "attributes",
            "DX, AG, ST and Reaction",
            ("dx", "ag", "st", "reaction"),
            ("attacks", "unarmed_rank"),
            "15 17 14 5",
            phrases=(Phrase("unarmed rank (?P<unarmed_rank>[0-9]+)×6"),),
        ),
        _DP_QUESTION,
        Question(
            "weapon",
            "Weapon, rank, DB and type (P, S or C)",
            ("weapon", "rank", "db", "damage_type"),
            ("ha", "unfamiliar"),
            "Sabre, 3, 2, S",
            named=True,
            phrases=(Phrase("rank (?P<rank>[0-9]+)×6"), *_damage_phrases("db")),
        ),
        _ARMOUR_QUESTION,
    )
    weapon_kind = TrainedWeapon
    weapon_columns = ("weapon", "rank", "db", "damage_type", "ha", "unfamiliar")
    telltale_columns = ("dx", "ag", "st")
    required = ("dx", "ag", "st", "dp")

    kind: Literal["quint"] = "quint"
    weapons: Annotated[tuple[TrainedWeapon, ...], at_most(limits.WEAPONS)] = ()
    dx: Score
    ag: Score
    st: Score
    unarmed_rank: Score = 0

    def armament(self, weapon: int | None) -> Armament:
        if weapon is None:
            skill = nonzero(Part(f"unarmed rank {self.unarmed_rank}×6", 6 * self.unarmed_rank))
            bonus = Part(f"unarmed DB, ST {self.st}", -3 + max(0, self.st - 16) // 3)
            return Armament((Part("AG", self.ag), Part("DX", self.dx), *skill), bonus, "C")
        held = self.weapons[weapon]
        skill = nonzero(Part(f"rank {held.rank}×6", 6 * held.rank), Part("HA, unfamiliar", -held.ha * held.unfamiliar))
        return Armament((Part(f"DX {self.dx}×3", 3 * self.dx), *skill), Part("DB", held.db), held.damage_type)

    def defense_parts(self) -> Parts:
        label = f"(AG {self.ag} − 12)×4" if self.ag > 12 else f"AG {self.ag}, not above 12"
        return (Part(label, max(0, self.ag - 12) * 4),)

    def summary(self) -> str:
        arms = [weapon.name for weapon in self.weapons] or ["unarmed"]
        return ", ".join([*arms, f"DX {self.dx}", f"AG {self.ag}", f"ST {self.st}", *self._common_summary()])


class StatWeapon(QuintWeapon):
    hit: Score
    dm: Modifier = 0


class StatBlock(QuintSheet):
    noun = "stat block"
    about = "Make a quint game foe from its totals (it needs hit and DP), or change one."
    columns: ClassVar[Mapping[str, Column]] = {
        "weapon": WEAPON,
        "hit": Column("Hit %", whole(0, MOST, percent=True), ("to hit", "hit chance"), "Percent chance to hit."),
        "dm": Column("DM", whole(-MOST, MOST), ("db", "damage modifier"), "Added to its d10 of damage."),
        "damage_type": _TYPE,
        "dp": _SHARED_COLUMNS["dp"],
        "defense": Column("Defense", whole(0, MOST, percent=True), ("defence", "def"), "Percent chance to defend."),
        **_SHARED_COLUMNS,
    }
    option_names = ("hit", "dm", "damage_type", "dp", "defense", "reaction", "armour", "attacks", "weapon")
    form = (
        Question(
            "weapon",
            "Weapon, hit %, DM and type (P, S or C)",
            ("weapon", "hit", "dm", "damage_type"),
            (),
            "Axe, 60, 4, S",
            named=True,
            phrases=_damage_phrases("dm"),
        ),
        _DP_QUESTION,
        Question("totals", "Defense %, Reaction and attacks", ("defense", "reaction", "attacks"), example="20 4 1"),
        _ARMOUR_QUESTION,
    )
    weapon_kind = StatWeapon
    weapon_columns = ("weapon", "hit", "dm", "damage_type")
    telltale_columns = ("hit",)
    required = ("hit", "dp")

    kind: Literal["statblock"] = "statblock"
    weapons: Annotated[tuple[StatWeapon, ...], at_most(limits.WEAPONS, least=1)] = field()
    defense: Score = 0

    @classmethod
    def create(cls, name: str, values: Values, dice: Dice) -> Self:
        cls.check_complete(values)
        return cls(name=name, life=values["dp"], weapons=(StatWeapon(name="Weapon", hit=0),)).revised(values)

    def new_weapon(self, values: Values) -> Weapon:
        """It is like the first in whatever is not given."""
        if not self.weapons:
            return super().new_weapon(values)
        return self.weapons[0].but(**as_fields(self.columns_of_a_weapon(), values))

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
