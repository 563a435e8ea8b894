"""A sheet's values, by the names of the options and a spreadsheet's headings."""

import re
from collections.abc import Iterable

from rules import limits
from rules.dice.slips import require_one_roll
from rules.games.fifth import library
from rules.games.fifth.model import entries, headings, terms
from rules.model.sheet import WEAPON
from rules.parsing.values import Column, OneOf, Reader, life_column, means_nothing, one_of, whole, yes_or_no

HIT_DICE = (6, 8, 10, 12)

_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
read_challenge = one_of(
    {text: cr for cr in terms.XP for text in (cr, f"{cr}.0")} | _FRACTIONS, ["0", "1/8", "1/4", "1/2", "1 to 30"]
)
read_ability = one_of(terms.ABILITY_WORDS, terms.ABILITIES)
_hit_die = one_of({word: n for n in HIT_DICE for word in (str(n), f"d{n}", f"1d{n}")}, [f"d{n}" for n in HIT_DICE])
_feet = whole(0, limits.FEET)


def _word(words: tuple[str, ...]) -> OneOf:
    return one_of({word: word for word in words}, words)


def _or_nothing(read: Reader) -> Reader:
    return lambda text: None if means_nothing(text) else read(text)


def _speed(text: str) -> int:
    return _feet(text.lower().rstrip(". ").removesuffix("ft").removesuffix("feet"))


def _bonus(text: str) -> int:
    return whole(-limits.MODIFIER, limits.MODIFIER)(re.sub(r"(?i)^\s*1?d20(?=\s*[-+−])", "", text))


def require_one_roll_each(damage: str) -> None:
    for part in entries.split_damage(damage):
        require_one_roll(part.dice)


def _listed(entries: Iterable[object]) -> str:
    return ", ".join(map(str, entries))


WEAPON_COLUMNS = {
    "weapon": WEAPON._replace(
        about="A listed weapon, or any name with its damage.", suggest=lambda: library.WEAPON_NAMES
    ),
    "attack": Column("Attack", _bonus, ("to hit", "attack bonus"), "The whole bonus to hit, such as +5."),
    "damage": Column("Damage", entries.read_damage, about="Such as 1d8+3.", slip=require_one_roll_each),
    "damage_type": Column("Damage type", _word(terms.DAMAGE_TYPES), ("type",), "Such as slashing."),
    "range": Column("Range", entries.read_ranges, ("reach",), "A reach (10), or ranges (80/320)."),
    "magical": Column("Magical", yes_or_no, ("magic",), "It is a magic weapon."),
}
COLUMNS: dict[str, Column] = {
    "hp": life_column("HP", "hit points", "max hp", about="Hit points."),
    "ac": Column("AC", whole(0, 99), ("armour class", "armor class"), "Armour class."),
    "level": Column("Level", whole(1, terms.HIGHEST_LEVEL), ("lvl",), "1 if left out."),
    **{
        str(ability): Column(
            ability.title(),
            whole(1, 30),
            (name.lower(),),
            f"{name}.",
            field=name.lower(),
            adopts=headings.score_from(ability),
        )
        for ability, name in terms.ABILITY_NAMES.items()
    },
    "saves": Column("Saves", entries.read_saves, ("saving throws",), "Such as: str, con +6.", write=_listed),
    "skills": Column("Skills", entries.read_skills, about="Such as: perception, stealth +7.", write=_listed),
    "speed": Column("Speed", _speed, about="In feet.", takes=_feet, adopts=headings.speeds),
    "attacks": Column("Attacks", whole(1, limits.ATTACKS), about="2 with Extra Attack."),
    "casting": Column("Casting", _or_nothing(read_ability), about="The ability for spells.", takes=read_ability),
    "slots": Column("Slots", entries.read_slots, ("spell slots",), "By level, such as 4 3 2."),
    "hit_die": Column(
        "Hit die", _hit_die, about="For short rests.", write=lambda sides: f"d{sides}", adopts=headings.hit_dice
    ),
    "resistances": Column(
        "Resistances",
        entries.read_wards,
        ("damage resistances",),
        about="Such as: fire, cold.",
        write=entries.write_wards,
    ),
    "immunities": Column(
        "Immunities", entries.read_immunities, ("damage immunities",), about="Damage types and conditions."
    ),
    "vulnerabilities": Column(
        "Vulnerabilities",
        entries.read_wards,
        ("damage vulnerabilities",),
        about="Damage types.",
        write=entries.write_wards,
    ),
    "size": Column("Size", _word(terms.SIZES)),
    "creature_type": Column("Creature type", _word(terms.CREATURE_TYPES), adopts=headings.creature_types),
    "challenge": Column(
        "CR", _or_nothing(read_challenge), ("challenge rating",), adopts=headings.unused("challengexp")
    ),
} | WEAPON_COLUMNS
