"""Editing a user's collection of sheets, which is given by name."""

from collections.abc import Mapping, Sequence

from rules.dice import Dice
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.parsing.names import clean_name, key, pick
from rules.parsing.values import read_values
from rules.refusal import Refusal

Kept = Mapping[str, Sheet]


def find(kept: Kept, typed: str) -> Sheet:
    return pick(typed, kept, "sheet of yours", "" if kept else "Make one first, with /character.")


def _namesake(kept: Kept, name: str) -> Sheet | None:
    return next((sheet for sheet in kept.values() if key(sheet.name) == key(name)), None)


def write(kept: Kept, kind: str, name: str, typed: Mapping[str, object], dice: Dice) -> Sheet:
    """A new sheet, or an existing one with only the given values changed."""
    name, values = clean_name(name), read_values(SHEET_KINDS[kind].columns, typed)
    old = _namesake(kept, name)
    if old is None:
        return SHEET_KINDS[kind].create(name, values, dice)
    if old.kind != kind:
        raise Refusal(f"{old.name} is a {old.kind} sheet. Change it with /character {old.kind}, or use another name.")
    return old.revised(values)


def arm(kept: Kept, character: str, typed: Mapping[str, object]) -> Sheet:
    sheet = find(kept, character)
    return sheet.with_weapon(read_values(sheet.columns, typed))


def disarm(kept: Kept, character: str, weapon: str) -> Sheet:
    sheet = find(kept, character)
    return sheet.without_weapon(pick(weapon, {w.name: n for n, w in enumerate(sheet.weapons)}, "weapon on that sheet"))


def adopt(kept: Kept, imported: Sequence[Sheet]) -> Sequence[Sheet]:
    """Imported sheets replace their namesakes, but never one for another game."""
    for sheet in imported:
        if (old := _namesake(kept, sheet.name)) and old.system != sheet.system:
            raise Refusal(f"You have a {old.kind} sheet called {old.name}. Rename one of them. Nothing was imported.")
    return imported
