"""A Spellcasting trait or action: the ability, the figures, the slots and the spells."""

import re
from itertools import takewhile
from typing import NamedTuple

from rules.games.fifth.library import spell_named
from rules.games.fifth.model import terms
from rules.games.fifth.model.spell import FifthSpell, Range
from rules.games.fifth.model.terms import Ability
from rules.games.fifth.stat_blocks.sentences.scanner import normalise

_HEADING = re.compile(
    r"cantrips ?\(at will\) ?:|(?P<will>at will) ?:|(?P<uses>[1-9]\d?)e? ?/ ?day(?: each)? ?:"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)[ -]level ?\((?P<slots>\d\d?) [\w -]*slots?\) ?:"
)
_NAME = re.compile(r"(?:\([^)]*\)|[^,.(])+|\.")
_SINGLE = re.compile(r"\bcasts? (?:the )?([\w'/ ]+?)(?: spell)?(?:( \([^)]*\))| spell| on itself|,|\.|$)")
_HIGHER = re.compile(r"(?:cast )?(?:as an? |at )?(?:([1-9])(?:st|nd|rd|th)[ -]level|level ([1-9]))(?: spell| version)?")
# What is so of any casting here.
_IDLE = re.compile(
    r"(?:requir\w+ )?no [\w ]*components(?: required)?|(?:spell save )?dc \d+|[-+]\d+ to hit[\w ]*"
    r"|ritual|included in ac"
)


class Listed(NamedTuple):
    name: str
    uses: int | None
    innate: bool
    level: int | None = None  # where it is cast above its own
    unread: str = ""  # what else its brackets say
    self_only: bool = False

    @property
    def saved(self) -> FifthSpell:
        reach = Range(0) if self.self_only else None
        return FifthSpell(name=self.name, uses=self.uses, innate=self.innate, level=self.level, range=reach)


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
            spells.append(spell._replace(name=name))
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
        names = takewhile(lambda name: name != ".", _NAME.findall(text[heading.end() : end]))
        each = int(heading["uses"]) if heading["uses"] else None
        named += [_listed(name, each, bool(each or heading["will"])) for name in names]
    if not headings and (single := _SINGLE.search(text)):
        named.append(_listed(single[1] + (single[2] or ""), uses, True))
    if at_will := re.search(r"can cast ([\w ,]+) at will and", text):
        named += [Listed(name, None, True) for name in re.split(r",| and ", at_will[1])]
    return slots, named


def _listed(entry: str, uses: int | None, innate: bool) -> Listed:
    """With a slot, the level is chosen as it is cast."""
    level, unread = None, []
    notes = [note.strip() for note in re.split("[,;]", ",".join(re.findall(r"\(([^)]*)\)", entry)))]
    for note in notes:
        if innate and (higher := _HIGHER.fullmatch(note)):
            level = int(higher[1] or higher[2])
        elif note not in ("", "self only") and not _IDLE.fullmatch(note):
            unread.append(note)
    return Listed(re.sub(r"\([^)]*\)", "", entry), uses, innate, level, ", ".join(unread), "self only" in notes)
