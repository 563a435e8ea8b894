"""Editing a user's collection of sheets, which is given by name."""

import hashlib
from collections.abc import Mapping, Sequence

from rules.core import vocabulary
from rules.dice import Dice
from rules.dice.notation import parse_amount
from rules.games.registry import SHEET_KINDS, SYSTEMS
from rules.model.sheet import Sheet
from rules.model.spell import DICE_OPTIONS, Spell
from rules.parsing.names import clean_name, key, pick
from rules.parsing.values import Reader, coded, read_values
from rules.refusal import Refusal

Kept = Mapping[str, Sheet]


def find(kept: Kept, typed: str) -> Sheet:
    return pick(typed, kept, "sheet of yours", "" if kept else "Make one first, with /character.")


def digest(name: str) -> str:
    """A name may not fit in the id of a button or a form."""
    return hashlib.blake2s(key(name).encode(), digest_size=8).hexdigest()


def by_digest(kept: Kept, wanted: str) -> Sheet:
    for sheet in kept.values():
        if digest(sheet.name) == wanted:
            return sheet
    raise Refusal("That sheet is gone. /character list shows those that you have.")


def namesake(kept: Kept, name: str) -> Sheet | None:
    return next((sheet for sheet in kept.values() if key(sheet.name) == key(name)), None)


def require_new_name(kept: Kept, name: str) -> None:
    if taken := namesake(kept, name):
        raise Refusal(f"You already have a sheet called {taken.name}. Choose another name.")


def write(kept: Kept, kind: str, name: str, typed: Mapping[str, object], dice: Dice) -> Sheet:
    """A new sheet, or an existing one with only the given values changed."""
    name, values = clean_name(name), read_values(SHEET_KINDS[kind].columns, typed)
    old = namesake(kept, name)
    if old is None:
        return SHEET_KINDS[kind].create(name, values, dice)
    require_kind(old, kind)
    return old.revised(values)


def require_kind(old: Sheet, kind: str) -> None:
    if old.kind != kind:
        raise Refusal(f"{old.name} is a {old.kind} sheet. Change it with /character {old.kind}, or use another name.")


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
    if isinstance(does := typed.get("does"), str):
        vocabulary.require_known(SYSTEMS[sheet.system], does, foreign=["hidden"])
    as_options = {option: column._replace(title=option) for option, column in spell.columns.items()}
    return with_spell(sheet, spell.revised(read_values(as_options, typed)))


def with_spell(sheet: Sheet, spell: Spell) -> Sheet:
    """The one way that a spell is saved. It replaces its namesake."""
    if not isinstance(spell, sheet.spell_kind):
        spell = sheet.spell_kind(name=spell.name).revised(spell.given())
    return sheet.putting_spell(_suited(sheet, spell))


def _suited(sheet: Sheet, spell: Spell) -> Spell:
    """Only the sheet can say which damage types there are, and which values its dice may name."""
    vocabulary.require_known(SYSTEMS[sheet.system], spell.does)
    readers: dict[str, Reader] = dict.fromkeys(DICE_OPTIONS, lambda text: _dice_of(sheet, text))
    readers["damage_type"] = lambda text: _damage_type(sheet, text)
    for option, read in readers.items():
        if (text := getattr(spell, option)) is not None:
            try:
                spell = spell.but(**{option: read(text)})
            except Refusal as refusal:
                raise Refusal(f"{option}: {refusal}") from None
    return spell


def _dice_of(sheet: Sheet, text: str) -> str:
    parse_amount(text, sheet.numbers())
    return text


def _damage_type(sheet: Sheet, text: str) -> str:
    if not (types := SYSTEMS[sheet.system].damage_types):
        return clean_name(text)  # any word lets armour count
    return str(coded(types)(text))


def forget(kept: Kept, character: str, name: str) -> Sheet:
    sheet = find(kept, character)
    gone = pick(name, {spell.name: spell for spell in sheet.spells}, "spell on that sheet")
    return sheet.but(spells=tuple(spell for spell in sheet.spells if spell is not gone))


def adopt(kept: Kept, imported: Sequence[Sheet]) -> Sequence[Sheet]:
    """Imported sheets replace their namesakes, but never one for another game."""
    for sheet in imported:
        if (old := namesake(kept, sheet.name)) and old.system != sheet.system:
            raise Refusal(f"You have a {old.kind} sheet called {old.name}. Rename one of them. Nothing was imported.")
    return [_with_old_portrait(kept, _checked(sheet)) for sheet in imported]


def _with_old_portrait(kept: Kept, sheet: Sheet) -> Sheet:
    """A spreadsheet cannot hold one."""
    old = namesake(kept, sheet.name)
    return sheet.but(portrait=old.portrait) if old and not sheet.portrait else sheet


def _checked(sheet: Sheet) -> Sheet:
    spells = []
    for spell in sheet.spells:
        try:
            spells.append(_suited(sheet, spell))
        except Refusal as refusal:
            raise Refusal(f"At {sheet.name}'s spell {spell.name}, {refusal} Nothing was imported.") from None
    return sheet.but(spells=tuple(spells))
