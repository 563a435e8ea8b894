"""Editing a user's collection of sheets, which is given by name."""

from collections.abc import Mapping, Sequence

from rules.dice import Dice
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.parsing.names import clean_name, key, pick
from rules.parsing.values import damage_type, read_values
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


def teach(kept: Kept, character: str, name: str, typed: Mapping[str, object]) -> Sheet:
    """With a new spell, or with only the given values of one changed."""
    sheet, name = find(kept, character), clean_name(name)
    spell = sheet.spell(name) or sheet.new_spell(name)
    return with_spell(sheet, spell.revised(read_values(spell.columns, typed)))


def with_spell(sheet: Sheet, spell: Spell) -> Sheet:
    """The one way that a spell is saved. It replaces its namesake."""
    if spell.damage_type is not None:
        try:
            spell = spell.but(damage_type=damage_type(spell.damage_type))
        except Refusal as refusal:
            raise Refusal(f"damage_type: {refusal}") from None
    if not isinstance(spell, sheet.spell_kind):
        spell = sheet.spell_kind(name=spell.name).revised(spell.given())
    return sheet.putting_spell(spell)


def forget(kept: Kept, character: str, name: str) -> Sheet:
    sheet = find(kept, character)
    gone = pick(name, {spell.name: spell for spell in sheet.spells}, "spell on that sheet")
    return sheet.but(spells=tuple(spell for spell in sheet.spells if spell is not gone))


def adopt(kept: Kept, imported: Sequence[Sheet]) -> Sequence[Sheet]:
    """Imported sheets replace their namesakes, but never one for another game."""
    for sheet in imported:
        if (old := _namesake(kept, sheet.name)) and old.system != sheet.system:
            raise Refusal(f"You have a {old.kind} sheet called {old.name}. Rename one of them. Nothing was imported.")
    return imported
