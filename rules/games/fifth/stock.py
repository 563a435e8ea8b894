"""The listed monsters, and our own ready-made characters."""

import re
from collections.abc import Sequence
from functools import cache

from rules.dice import RandomDice
from rules.games.fifth import library
from rules.games.fifth.classes.levelling import choose, with_classes
from rules.games.fifth.model import terms
from rules.games.fifth.model.sheet import FifthSheet
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.parsing.values import read_values

_RATING = re.compile(r"(?:\bcr|\bchallenge|^|\s)\s*:?([0-9]{1,2}(?:/[248])?|0?\.(?:125|25|5))(?=\s|$)")
_DECIMALS = {"125": "1/8", "25": "1/4", "5": "1/2"}
# Offered first, until something is typed.
_COMMON = (
    *("Goblin", "Bandit", "Guard", "Wolf", "Kobold", "Orc", "Skeleton", "Zombie", "Cultist", "Giant Rat", "Thug"),
    *("Hobgoblin", "Gnoll", "Bugbear", "Ghoul", "Giant Spider", "Dire Wolf", "Bandit Captain", "Ogre", "Knight"),
    *("Veteran", "Owlbear", "Troll", "Mage", "Young Green Dragon"),
)


@cache
def monsters() -> tuple[FifthSheet, ...]:
    return tuple(library.load("monsters", list[FifthSheet]))


def find(typed: str, among: Sequence[Sheet]) -> list[Sheet]:
    """By words of the name, by type, by challenge rating, or by several: 'undead 1/4'."""
    text = typed[:100].lower()
    if not text.strip():
        rank = {monster.name: len(_COMMON) for monster in monsters()} | {name: n for n, name in enumerate(_COMMON)}
        return sorted(among, key=lambda sheet: rank.get(sheet.name, -1))  # a GM's own are ahead of all
    rating = _RATING.search(text)
    wanted = rating and (_DECIMALS[rating[1].partition(".")[2]] if "." in rating[1] else rating[1])
    words = (text.replace(rating[0], " ", 1) if rating else text).split()
    whole = key(typed)

    def matches(sheet: Sheet) -> bool:
        assert isinstance(sheet, FifthSheet)
        name = key(sheet.name)
        described = all(
            word in name or sheet.creature_type.startswith(word.removesuffix("s") or word) for word in words
        )
        return whole in name or (described and wanted in (None, sheet.challenge))

    found = [sheet for sheet in among if matches(sheet)]
    return sorted(found, key=lambda sheet: (not key(sheet.name).startswith(whole), whole not in key(sheet.name)))


def _character(name: str, weapons: str, spells: str, scores: str, **typed: object) -> FifthSheet:
    values = read_values(FifthSheet.columns, typed | dict(zip(terms.ABILITIES, scores.split(), strict=True)))
    sheet = FifthSheet.create(name, values, RandomDice())
    for weapon in weapons.split(", "):
        sheet = sheet.with_weapon({"weapon": weapon})
    return sheet.but(spells=tuple(sheet.new_spell(spell) for spell in spells.split(", ") if spell))


def _party(level: int, *names: str) -> tuple[FifthSheet, ...]:
    """Their figures are their own, and their features come from their classes."""
    grown = level > 1
    best, slots = (18, "4 3 2") if grown else (16, "2")
    fighter = _character(
        names[0], "Longsword, Javelin, Longbow", "", f"{best} 13 15 9 12 10",
        level=level, hp=4 + 8 * level, ac=19 if grown else 18, attacks=2 if grown else 1, hit_die=10,
        saves="str con", skills="athletics perception",
    )  # fmt: skip
    rogue = _character(
        names[1], "Rapier, Shortbow", "", f"9 {best} 14 13 12 11",
        level=level, hp=3 + 7 * level, ac=16 if grown else 14, hit_die=8,
        saves="dex int", skills="acrobatics perception stealth",
    )  # fmt: skip
    sneak = {"weapon": "Sneak Attack (rapier)", "damage": f"1d8+{(level + 1) // 2}d6+{terms.ability_modifier(best)}"}
    rogue = rogue.with_weapon(read_values(rogue.columns, sneak))
    prayers = "Sacred Flame, Guiding Bolt, Cure Wounds, Healing Word, Bless, Shield of Faith"
    cleric = _character(
        names[2], "Mace, Light Crossbow",
        f"{prayers}, Spiritual Weapon, Hold Person, Mass Healing Word, Revivify" if grown else prayers,
        f"14 9 14 10 {best} 12",
        level=level, hp=3 + 7 * level, ac=18, hit_die=8, casting="wis", slots=slots,
        saves="wis cha", skills="insight medicine",
    )  # fmt: skip
    book = "Fire Bolt, Ray of Frost, Magic Missile, Burning Hands, Sleep, Mage Armor"
    wizard = _character(
        names[3], "Dagger", f"{book}, Scorching Ray, Web, Fireball, Haste" if grown else book,
        f"8 14 14 {best} 12 10",
        level=level, hp=2 + 6 * level, ac=12, hit_die=6, casting="int", slots=slots,
        saves="int wis", skills="arcana history",
    )  # fmt: skip
    return (
        choose(with_classes(fighter, "Fighter"), "Fighting Style", ["Defense"]),
        with_classes(rogue, "Rogue"),
        with_classes(cleric, "Cleric"),
        with_classes(wizard, "Wizard"),
    )


FOES = library.Lazy(monsters)
READY_MADE = library.Lazy(
    lambda: (*_party(1, "Fighter", "Rogue", "Cleric", "Wizard"), *_party(5, "Captain", "Burglar", "Abbot", "Magus"))
)
