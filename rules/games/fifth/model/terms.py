"""The game's vocabulary."""

from typing import Literal, get_args

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
CreatureType = Literal[
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
]  # fmt: skip
Condition = Literal[
    "Blinded", "Charmed", "Deafened", "Exhaustion", "Frightened", "Grappled", "Incapacitated", "Invisible",
    "Paralyzed", "Petrified", "Poisoned", "Prone", "Restrained", "Stunned", "Unconscious",
]  # fmt: skip

ABILITIES: tuple[Ability, ...] = get_args(Ability)
SIZES: tuple[Size, ...] = get_args(Size)
DAMAGE_TYPES: tuple[DamageType, ...] = get_args(DamageType)
CREATURE_TYPES: tuple[CreatureType, ...] = get_args(CreatureType)
CONDITIONS: tuple[Condition, ...] = get_args(Condition)
ANY_DAMAGE_TYPE = "|".join(DAMAGE_TYPES)  # as a pattern
WEAPON_TYPES: tuple[DamageType, ...] = ("bludgeoning", "piercing", "slashing")

ABILITY_NAMES: dict[Ability, str] = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
ABILITY_WORDS = {word: ability for ability, name in ABILITY_NAMES.items() for word in (ability, name)}
SCORE_FIELDS = {ability: name.lower() for ability, name in ABILITY_NAMES.items()}  # of a sheet
_SKILLS_BY_ABILITY: dict[Ability, tuple[str, ...]] = {
    "str": ("athletics",),
    "dex": ("acrobatics", "sleight of hand", "stealth"),
    "int": ("arcana", "history", "investigation", "nature", "religion"),
    "wis": ("animal handling", "insight", "medicine", "perception", "survival"),
    "cha": ("deception", "intimidation", "performance", "persuasion"),
}
SKILLS: dict[str, Ability] = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}

_XP_FROM_ONE = (
    200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000,
    15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000,
    135_000, 155_000,
)  # fmt: skip
XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(n): xp for n, xp in enumerate(_XP_FROM_ONE, 1)}

MELEE_FEET = 5
MINUTE = 10  # rounds
HIGHEST_SLOT = 9
HIGHEST_LEVEL = 20


def ability_modifier(score: int) -> int:
    return score // 2 - 5


def ability_named(word: str) -> Ability | None:
    """From 'dex' or 'Dexterity'."""
    word = word.lower()
    return next((ability for ability, name in ABILITY_NAMES.items() if word in (ability, name.lower())), None)


def checked_ability(name: str) -> Ability | None:
    """If a roll that adds this value of a sheet is an ability check, whose it is."""
    letters = name.lower().replace("_", "")
    return ability_named(letters) or next(
        (of for skill, of in SKILLS.items() if skill.replace(" ", "") == letters), None
    )


def damage_type(word: str | None) -> DamageType | None:
    return next((kind for kind in DAMAGE_TYPES if kind == word), None)


def ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
