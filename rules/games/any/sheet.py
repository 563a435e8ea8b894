"""A fighter of any game: a name and life, and whatever dice the table brings."""

import re
from collections.abc import Callable
from typing import Annotated, ClassVar, Literal

from rules import limits
from rules.dice import Part
from rules.dice.notation import Expression, parse_open, parse_open_amount, require_whole
from rules.dice.slips import require_one_roll
from rules.model.record import Count, Record, at_most, on_upload, within
from rules.model.sheet import WEAPON, Kit, Sheet, Weapon
from rules.parsing.answers import Phrase, Question
from rules.parsing.values import Column, Columns, life_column, means_nothing, whole
from rules.refusal import Refusal, quote

MARGIN = "margin"
MOST_BONUS = 99
MOST_OPEN_BLOWS = 20
_AS_A_SPREADSHEET_WRITES = re.compile(r"([0-9]+)[.,]00?")
_BONUS = re.compile(r"[-+−][0-9]+")
_RUN_TOGETHER = re.compile(r"[-+−<>=] ?[0-9]+ d[0-9%]", re.IGNORECASE)  # d20+5 d8 would read as d20+5d8
_OWN_VALUES = ("life", "armour", "initiative_bonus", "attacks")


def _one_roll(text: str) -> Expression:
    dice = parse_open(text, _OWN_VALUES)
    require_whole(text)
    if dice.repeats > 1:
        raise Refusal(f"{quote(text)} is several rolls. Give one, and say how many a turn with attacks.")
    return dice


def _dice(check: Callable[[str], object]) -> Callable[[str], str | None]:
    def read(text: str) -> str | None:
        if means_nothing(text):
            return None
        if number := _AS_A_SPREADSHEET_WRITES.fullmatch(text.strip()):
            text = number[1]
        check(text)
        if _RUN_TOGETHER.search(text := " ".join(text.split())):
            raise Refusal(f"{quote(text)} looks like two rolls. Give one, with no space before a d.")
        return text

    return read


def read_attack(text: str) -> str | None:
    """A bare bonus, as stat blocks print it, belongs to a d20."""
    return read_defense(f"d20{text.strip()}" if _BONUS.fullmatch(text.strip()) else text)


read_defense = _dice(_one_roll)
read_damage = _dice(lambda text: parse_open_amount(text, (MARGIN, *_OWN_VALUES)))

ATTACK = Column(
    "Attack",
    read_attack,
    ("to hit",),
    "Dice to hit. Such as d20+5, d100<=45 or 6d10>=7. None always hits.",
    slip=require_one_roll,
)
DAMAGE = Column("Damage", read_damage, ("dmg",), "Damage dice. Such as d8+3, or 2+margin.", slip=require_one_roll)


class DiceWeapon(Weapon):
    attack: Annotated[str | None, on_upload(lambda text: text and read_attack(text))] = None
    damage: Annotated[str | None, on_upload(lambda text: text and read_damage(text))] = None

    @property
    def has_dice(self) -> bool:
        return bool(self.attack or self.damage)


class OpenBlow(Record):
    """An attack on this fighter that had nothing to roll against, until the GM rules on it."""

    entry: Count
    attacker: Count
    damage: Count


class DiceKit(Kit):
    kind: Literal["any"] = "any"
    open_blows: Annotated[tuple[OpenBlow, ...], at_most(MOST_OPEN_BLOWS)] = ()


class DiceSheet(Sheet):
    system = "any"
    noun = "fighter for any game"
    about = "Save a fighter for any game: a name, life, and the dice that your game uses."
    bare_hands = "To fight with bare hands, save them as a weapon, such as Fists."
    columns: ClassVar[Columns] = {
        "life": life_column("Life", "hp", "hit points", "health"),
        "defense": Column(
            "Defense",
            read_defense,
            ("defence", "ac"),
            "A number to reach, such as 14. Or dice, such as d100<=30.",
            slip=require_one_roll,
        ),
        "attack": ATTACK,
        "damage": DAMAGE,
        "weapon": WEAPON,
        "armour": Column("Armour", whole(0, limits.MODIFIER), ("armor",), "Taken off the damage of each hit."),
        "initiative_bonus": Column(
            "Initiative bonus", whole(-MOST_BONUS, MOST_BONUS), ("init", "initiative"), "Added to initiative."
        ),
        "attacks": Column("Attacks", whole(1, limits.ATTACKS), about="Attacks a turn."),
    }
    form = (
        Question("life", "Life", ("life",), example="20"),
        Question("defense", "Defense: a number, or dice", ("defense",), example="14"),
        Question(
            "weapon",
            "Weapon, attack, damage: with commas",
            ("weapon", "attack", "damage"),
            (),
            "Axe, d20+5, d8+3",
            named=True,
            phrases=(
                Phrase(r"(?P<weapon>[^,]+ \+[0-9]) (?P<attack>[0-9]*d[0-9][^,]*) for (?P<damage>[^,]+)"),
                Phrase("(?P<rest>[^,]+) for (?P<damage>[^,]+)"),
                Phrase("(?P<damage>[0-9]*d[0-9][^, ]*) damage"),
                # With no other roll to hit, this plus is the attack's and not the name's.
                Phrase(r"(?P<weapon>[^,]+) (?P<attack>\+[0-9]),? (?P<damage>[0-9]*d(?!20|100|%)[^, <>=]+)"),
            ),
        ),
        Question("others", "Anything else", (), ("armour", "initiative_bonus", "attacks"), "armour 1, attacks 2"),
    )
    weapon_kind = DiceWeapon
    weapon_columns = ("weapon", "attack", "damage")
    telltale_columns = ("attack", "damage", "defense", "initiative_bonus")

    kind: Literal["any"] = "any"
    weapons: Annotated[tuple[DiceWeapon, ...], at_most(limits.WEAPONS)] = ()
    defense: Annotated[str | None, on_upload(lambda text: text and read_defense(text))] = None
    armour: Annotated[int, within(0, limits.MODIFIER)] = 0
    initiative_bonus: Annotated[int, within(-MOST_BONUS, MOST_BONUS)] = 0
    attacks: Annotated[int, within(1, limits.ATTACKS)] = 1

    def numbers(self) -> dict[str, int]:
        return {name: getattr(self, name) for name in _OWN_VALUES}

    @property
    def quickness(self) -> Part:
        return Part("bonus", self.initiative_bonus)

    def armour_against(self, damage_type: str = "") -> Part:
        return Part("armour", self.armour)

    def new_kit(self) -> DiceKit:
        return DiceKit()

    def notes(self) -> dict[str, list[str]]:
        """Each roll, with how it was read."""

        def told(label: str, dice: str | None, otherwise: str) -> str:
            return f"{label} {dice}. {parse_open(dice).explain(dice)}".strip() if dice else otherwise

        return {
            weapon.name: [told("Attack", weapon.attack, "It always hits."), told("Damage", weapon.damage, "No damage.")]
            for weapon in self.weapons
        } | {"Defense": [told("Defense", self.defense, "None: the GM rules on an attack that has no verdict.")]}

    def summary(self) -> str:
        told = [" ".join(filter(None, (w.name, w.attack, w.damage and f"for {w.damage}"))) for w in self.weapons]
        figures = {
            f"defense {self.defense}": self.defense,
            f"armour {self.armour}": self.armour,
            f"initiative {self.initiative_bonus:+}": self.initiative_bonus,
            f"{self.attacks} attacks": self.attacks > 1,
        }
        return ", ".join([*(told or ["no weapon"]), *(text for text, holds in figures.items() if holds)])

    def warnings(self) -> list[str]:
        warnings = [
            f"No die is rolled for an attack of {n}. To roll, write d20+{n}, or d100<={n} for a percentage."
            for n in dict.fromkeys(weapon.attack for weapon in self.weapons)
            if n and n.isdecimal()
        ]
        if not any(weapon.damage for weapon in self.weapons):
            warnings.append("It has no damage yet. Give attack and damage here, or on /attack each time.")
        return warnings
