"""Saving and removing spells by the names that people type, which may be a list or a slip."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from rules import limits
from rules.campaign import collection
from rules.campaign.collection import Kept
from rules.model.sheet import Sheet
from rules.parsing.names import key
from rules.refusal import Meaning, Refusal, Slip, quote

_LONGEST_LIST = limits.SPELLS * (limits.NAME + 2)
_FIGURE = re.compile(r"[-+]?[0-9]|d[0-9]")
_NEARLY = 0.88  # "Firball" is that near to Fireball, and "Fire Bolt" is not


def _is_known(sheet: Sheet, name: str) -> bool:
    return bool(sheet.spell(name)) or sheet.new_spell(name).name in sheet.listed_spells()


def names_in(sheet: Sheet, typed: str, with_figures: bool = False) -> list[str]:
    """The spells of a list. A name can have a comma too, as in "Ward, greater" when that is given its figures."""
    if len(typed) > _LONGEST_LIST:
        raise Refusal(f"That list is too long. A sheet holds at most {limits.SPELLS} spells.")
    if _is_known(sheet, typed):
        return [typed]
    names: list[str] = []
    pieces = [piece.strip() for piece in re.split("[,;]", typed) if piece.strip()]
    for number, piece in enumerate(pieces, 1):
        ends_the_list = number == len(pieces) > 1 and not piece.startswith("and ") and not _is_known(sheet, piece)
        pair = (piece := piece.removeprefix("and ")).split(" and ")
        names += pair if ends_the_list or all(_is_known(sheet, name) for name in pair) else [piece]
    figures = next((name for name in names[1:] if _FIGURE.match(name)), None)
    if figures and not with_figures:
        raise Refusal(f"{quote(figures)} is no spell's name. Give figures in their own options, such as damage.")
    in_lower_case = any(name[0].islower() and not _is_known(sheet, name) for name in names[1:])
    if not names or figures or (with_figures and in_lower_case):
        return [typed]
    return list({key(name): name for name in names}.values())


def teach(kept: Kept, character: str, typed: str, figures: Mapping[str, object]) -> Sheet:
    """Every spell of the list, each with these figures."""
    sheet = collection.find(kept, character)
    with_figures = any(value is not None for value in figures.values())
    names = names_in(sheet, typed, with_figures)
    if not with_figures:
        _require_spelling(sheet, names)
    for name in names:
        sheet = collection.teach({sheet.name: sheet}, sheet.name, name, figures)
    return sheet


def _require_spelling(sheet: Sheet, names: list[str]) -> None:
    """A listed spell that is misspelt would be saved as one that does nothing."""
    listed = {key(name): name for name in sheet.listed_spells()}
    meant = {
        name: listed[near]
        for name in names[: limits.SPELLS]
        if not _is_known(sheet, name)
        for near in get_close_matches(key(name), listed, 1, _NEARLY)
    }
    if meant:
        wrong, right = next(iter(meant.items()))
        mended = ", ".join(meant.get(name, name) for name in names)
        raise Slip(
            f"{quote(wrong)} is not a listed spell, but {right} is. For one of your own, give its figures too.",
            Meaning(f"Save {mended}", {"spell": mended}),
        )


def forget(kept: Kept, character: str, typed: str) -> Sheet:
    sheet = collection.find(kept, character)
    for name in names_in(sheet, typed):
        sheet = collection.forget({sheet.name: sheet}, sheet.name, name)
    return sheet
