"""A Spellcasting trait or action: the ability, the figures, the slots and the spells."""

import re
from typing import NamedTuple

from rules.games.fifth.library import spell_named
from rules.games.fifth.model import terms
from rules.games.fifth.model.terms import Ability
from rules.games.fifth.stat_blocks.sentences.scanner import normalise

_HEADING = re.compile(
    r"cantrips ?\(at will\) ?:|(?P<will>at will) ?:|(?P<uses>[1-9]\d?)e? ?/ ?day(?: each)? ?:"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?\((?P<slots>\d\d?) [\w -]*slots?\) ?:"
)


class Listed(NamedTuple):
    name: str
    uses: int | None
    innate: bool
    level: int | None = None  # where it is cast above its own


class SpellList(NamedTuple):
    ability: Ability | None
    dc: int | None
    attack: int | None
    level: int | None
    slots: dict[int, int]
    spells: list[Listed]
    unknown: list[str]  # named, and not in the library


def read_spell_list(text: str, uses: int | None = None) -> SpellList:
    """`uses` is from the heading, for a trait that casts a single spell."""
    text = normalise(text)
    ability = re.search(r"ability is (\w+)|using (\w+) as (?:the|its|her|his|their) spellcasting", text)
    dc, attack = re.search(r"save dc ?([1-9]\d?)", text), re.search(r"([-+]\d\d?) to hit", text)
    level = re.search(r"\b([1-9]\d?)(?:st|nd|rd|th)[ -]level spellcaster", text)
    slots, named = _slots_and_names(text, uses)
    spells, unknown = [], []
    for spell in named:
        typed = spell.name.strip(" -•")
        # A footnote can run on from the last name of a list.
        if name := spell_named(typed) or spell_named(typed.split(" the ")[0]):
            higher = re.search(rf"{re.escape(typed)} \(level ([1-9]) version\)", text)
            spells.append(spell._replace(name=name, level=int(higher[1]) if higher and spell.innate else None))
        elif typed:
            unknown.append(typed)
    return SpellList(
        terms.ability_named(ability[1] or ability[2]) if ability else None,
        int(dc[1]) if dc else None,
        int(attack[1]) if attack else None,
        min(int(level[1]), terms.HIGHEST_LEVEL) if level else None,
        slots,
        spells,
        unknown,
    )


def _slots_and_names(text: str, uses: int | None) -> tuple[dict[int, int], list[Listed]]:
    slots: dict[int, int] = {}
    named: list[Listed] = []
    headings = list(_HEADING.finditer(text))
    for heading, end in zip(headings, [*(h.start() for h in headings[1:]), len(text)], strict=False):
        if heading["level"]:
            slots[int(heading["level"])] = int(heading["slots"])
        names = re.sub(r"\([^)]*\)", "", text[heading.end() : end]).split(".")[0]
        each = int(heading["uses"]) if heading["uses"] else None
        named += [Listed(name, each, bool(each or heading["will"])) for name in names.split(",")]
    if not headings and (single := re.search(r"\bcasts? (?:the )?([\w'/ ]+?)(?: spell| on itself|,| \(|\.|$)", text)):
        named.append(Listed(single[1], uses, True))
    if at_will := re.search(r"can cast ([\w ,]+) at will and", text):
        named += [Listed(name, None, True) for name in re.split(r",| and ", at_will[1])]
    return slots, named
