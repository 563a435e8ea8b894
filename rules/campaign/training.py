"""Giving a class to one of a user's sheets, or making a new character from one."""

from collections.abc import Sequence

from rules.campaign.collection import Kept, namesake
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.model.training import Classed, Curriculum, Training
from rules.parsing.names import clean_name
from rules.refusal import Refusal

KIND, _SHEET = next((kind, sheet) for kind, sheet in SHEET_KINDS.items() if issubclass(sheet, Classed))


def curriculum() -> Curriculum:
    return _SHEET.curriculum()


def _no_classes(sheet: Sheet) -> Refusal:
    return Refusal(f"{sheet.name} is a {sheet.kind} sheet, and only a {KIND} character has a class. Use another name.")


def training_of(sheet: Sheet) -> Training:
    if isinstance(sheet, Classed) and (training := sheet.training()):
        return training
    raise _no_classes(sheet)


def train(kept: Kept, name: str, training: Training) -> Sheet:
    old = namesake(kept, name := clean_name(name))
    if old is None:
        return _SHEET.from_training(name, training)
    if not isinstance(old, Classed):
        raise _no_classes(old)
    return old.trained(training)


def choose(sheet: Sheet, pick: str, options: Sequence[str]) -> Sheet:
    if not isinstance(sheet, Classed):
        raise _no_classes(sheet)
    return sheet.choosing(pick, options)
