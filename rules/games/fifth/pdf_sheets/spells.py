"""A form's spells, slots and figures for casting."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rules import limits
from rules.dice import total
from rules.games.fifth import library
from rules.games.fifth.model import terms
from rules.games.fifth.model.entries import write_damage
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell, Roll, read_range, read_roll
from rules.games.fifth.pdf_sheets.attacks import Row, read_typed_damage
from rules.games.fifth.pdf_sheets.boxes import Boxes, as_name, fault, leading_number, one_line
from rules.parsing.names import key
from rules.refusal import Refusal, counted, listing

# The official form numbers its lines for spells. These start each level from the 1st, but for one stray line.
_FIRST_LINES, _STRAY_LINE = (1023, 1034, 1047, 1060, 1073, 1082, 1091, 10100, 10107), 1015
_FIRST_SLOTS = 19
_MOST_LINES = 400


class Line(NamedTuple):
    """A spell as the form lists it."""

    name: str
    level: int
    about: dict[str, str]  # D&D Beyond's other columns

    @property
    def uses(self) -> int | None:
        """For one that a species or a feat gives, which takes no slot."""
        found = re.match(r"([1-9])/[LS]R\b", self.about.get("notes", ""))
        return int(found[1]) if found else None


def spell_name(text: str) -> str | None:
    """From 'Detect Magic [R]<C>', or 'Charm Person (WIS DC 12)'."""
    bare = re.sub(r"\[.*?\]|<.*?>|\(.*?\)|\*", "", text).strip("-• ")
    words = re.split(r" - |:|,| [0-9+]", bare)[0].strip()
    return library.spell_named(bare) or library.spell_named(words) or as_name(words)


def _level_of(heading: str) -> int:
    found = re.search("[1-9]", heading)
    return int(found[0]) if found else 0


def _lines(boxes: Boxes) -> Iterator[Line]:
    level, waiting = 0, ""
    about: dict[str, str] = {}
    for box, text in boxes.in_order:
        if not (found := re.fullmatch(r"spell([a-z]+)([0-9]{1,6})", box)):
            continue
        column, number, text = found[1], int(found[2]), one_line(text)
        if column == "header":
            level = _level_of(text)
        elif column == "prepared":  # which comes just before its spell's name
            waiting = text
        elif column == "name" and (name := spell_name(text)):
            about, waiting = {"prepared": waiting}, ""
            yield Line(name, level, about)
        elif column == "s" and (name := spell_name(text)):
            yield Line(name, 1 if number == _STRAY_LINE else bisect_right(_FIRST_LINES, number), {})
        else:
            about.setdefault(column, text)


def lines_on(boxes: Boxes, rows: list[Row]) -> list[Line]:
    """Each spell once, with any listed one that has only a row of attack. One that takes a slot wins."""
    lines = list(islice(_lines(boxes), _MOST_LINES))
    lines += [Line(name, 0, {}) for row in rows if (name := library.spell_named(spell_name(row.name) or ""))]
    found: dict[str, Line] = {}
    for line in lines:
        first = found.setdefault(key(line.name), line)
        if first.uses and line.about and not line.uses:
            found[key(line.name)] = line
    return list(found.values())


def _printed_slots(boxes: Boxes) -> dict[int, str]:
    printed = {level: boxes.text(f"slotstotal{_FIRST_SLOTS + level - 1}") for level in range(1, 10)}
    level = 0
    for box, text in boxes.in_order:
        if re.fullmatch("spellheader[0-9]+", box):
            level = _level_of(one_line(text))
        elif level and re.fullmatch("spellslotheader[0-9]+", box):
            printed[level] = printed[level] or one_line(text)
    return {level: text for level, text in printed.items() if text}


def with_slots(sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None, notes: list[str]) -> FifthSheet:
    """`sheet` has those of its classes."""
    usual, printed = sheet.slots, _printed_slots(boxes)
    if not printed:
        slots = usual or (old.slots if old else ())
        if slots:
            notes.append(f"The sheet gives no spell slots, so I took {_counts(slots)}.")
        return sheet.but(slots=slots)
    counts = [0] * max(printed)
    for level, text in printed.items():
        kinds = re.findall(r"(?i)\b([0-9]) (?:slot|pact)", text)  # a warlock's come on top of another class's
        count = sum(map(int, kinds)) if kinds else leading_number(text.rpartition("/")[2].strip(), 0, 9)
        if count is None:
            count = usual[level - 1] if level <= len(usual) else 0
            notes.append(f"{fault(f'slots of {terms.ordinal(level)} level', text)}, so I took {count}.")
        counts[level - 1] = min(count, limits.FIGHTERS)
    while counts and not counts[-1]:
        counts.pop()
    if usual and tuple(counts) != usual:
        notes.append(f"I kept the slots at {_counts(tuple(counts))}, though the class gives {_counts(usual)}.")
    return sheet.but(slots=tuple(counts))


def _counts(slots: tuple[int, ...]) -> str:
    return " ".join(map(str, slots)) or "none"


def with_casting(
    sheet: FifthSheet, boxes: Boxes, old: FifthSheet | None, notes: list[str]
) -> tuple[FifthSheet, int, int]:
    """With what its bonus to hit and its DC have beyond those that the scores give."""
    text = boxes.text("spellcastingability0", "spellcastingability2")
    abilities = list(filter(None, map(terms.ability_named, re.findall("[A-Za-z]+", text))))
    best = max(abilities, key=lambda ability: sheet.modifier(ability).value, default=None)
    sheet = sheet.but(casting=best or sheet.casting or (old.casting if old else None))
    if best and len(set(abilities)) > 1:
        notes.append(f"A sheet has one ability for casting, so every spell uses {terms.ABILITY_NAMES[best]}.")
    beyond = []
    for what, text, usual, sign in (
        ("spell attack bonus", boxes.text("spellatkbonus0", "spellatkbonus2"), total(sheet.spell_attack), "+"),
        ("spell save DC", boxes.text("spellsavedc0", "spellsavedc2"), sheet.spell_dc, ""),
    ):
        each = re.findall("[-+]?[0-9]+", text)  # mixed classes have a figure for each ability
        own = each[abilities.index(best)] if best and len(each) == len(abilities) > 1 else text
        printed = leading_number(own, usual - 6, usual + 6)
        if text and printed is None:
            notes.append(f"{fault(what, text)}, so I took {usual:{sign}}.")
        elif printed not in (None, usual):
            notes.append(f"I kept the {what} at {printed:{sign}}, though the scores give {usual:{sign}}.")
        beyond.append(0 if printed is None else printed - usual)
    return sheet, beyond[0], beyond[1]


def _values(sheet: FifthSheet, line: Line, row: Row | None, notes: list[str]) -> dict[str, Any]:
    values: dict[str, Any] = {"uses": line.uses} if line.uses else {}
    damage = read_typed_damage(row.damage, sheet) if row else None
    if library.spell_named(line.name):
        listed = library.spells()[line.name]
        dice = write_damage(part._replace(type=None) for part in listed.at(sheet.level).damage)
        if damage and listed.level == 0 and damage[0].dice != dice:
            notes.append(
                f"{line.name}'s row gives {damage[0].dice}. It plays as listed, for {dice or 'no damage'}, "
                "and with any automated feature that adds to it."
            )
        return values
    values["level"] = line.level
    roll = _roll(line.about.get("savehit") or (row.bonus if row else ""))
    if damage and roll and line.level == 0:
        values |= {"damage": write_damage(damage), "roll": roll}
        with suppress(Refusal):
            values |= {"range": read_range(line.about["range"])} if "range" in line.about else {}
        notes.append(f"{line.name} is not a listed spell, so it does only what its row gives: {values['damage']}.")
    return values


def _roll(text: str) -> Roll | None:
    """'+5' is an attack, and 'WIS 13' a save."""
    if re.fullmatch(r"[-+] ?[0-9]+", text):
        return Roll()
    with suppress(Refusal):
        return read_roll(re.sub("[0-9]", "", text).strip())
    return None


def _spell(sheet: FifthSheet, line: Line, row: Row | None, old: FifthSheet | None, notes: list[str]) -> FifthSpell:
    """Figures that its owner gave it stay, where the form has none."""
    spell = (old.spell(line.name) if old else None) or FifthSpell(name=line.name)
    assert isinstance(spell, FifthSpell)
    spell = spell.revised(_values(sheet, line, row, notes))
    return spell.but(short_rest=True) if "/SR" in line.about.get("notes", "")[:4] else spell


def with_spells(
    sheet: FifthSheet, lines: list[Line], rows: list[Row], old: FifthSheet | None, notes: list[str]
) -> tuple[FifthSheet, list[str]]:
    """With the names of those that the form gave. `sheet` has only those of its features, which keep their room."""
    row_of = {key(spell_name(row.name) or ""): row for row in rows}
    spells = {line.name: _spell(sheet, line, row_of.get(key(line.name)), old, notes) for line in lines}
    named = set(map(key, spells))
    given_before = set(map(key, old.imported.spells)) if old and old.imported else set()
    own = [spell for spell in (old.spells if old else ()) if key(spell.name) not in named | given_before]
    room = limits.SPELLS - len({key(spell.name) for spell in (*own, *sheet.spells)} - named)

    def worth(line: Line) -> tuple[bool, ...]:
        """A cleric's sheet lists every spell of the class."""
        ready = line.level == 0 or line.about.get("prepared") == "P" or sheet.spell(line.name) is not None
        power = spells[line.name].power
        return not ready, power.automated == "no", power.time == "long"

    kept = {line.name for line in sorted(lines, key=worth)[: max(0, room)]}
    if left_out := [name for name in spells if name not in kept]:
        notes.append(
            f"A sheet holds {limits.SPELLS} spells, so I kept the prepared and the automated first, and left out "
            f"{counted(len(left_out), 'spell')}: {listing(left_out, most=8)}. /character spell swaps them."
        )
    given = [spell for name, spell in spells.items() if name in kept]
    return sheet.but(spells=(*given, *own)), [spell.name for spell in given]
