"""Arithmetic with a hidden effect in it, as players see it: the dice, and everything else as one term."""

import re
from typing import Any

from rules.dice import Part, total
from rules.model.fight import SECRET_MARK
from rules.model.record import Record

MARGIN = "margin"  # the label of a term that anyone can work out from the rolls above it
_DIE = re.compile(r"[0-9]*d[0-9%F]")


def veiled(value: Any) -> Any:
    """The same object, if nothing in it is a secret. It looks through records and tuples, so it serves any game."""
    if isinstance(value, Record):
        changes = {name: new for name, old in vars(value).items() if (new := veiled(old)) is not old}
        return value.but(**changes) if changes else value
    if not isinstance(value, tuple):
        return value
    if any(isinstance(item, Part) and item.label.startswith(SECRET_MARK) for item in value):
        dice = [part for part in value if _DIE.match(part.label) or part.label == MARGIN]
        return *dice, Part("everything else" if dice else "", total(value) - total(dice))
    items = tuple(map(veiled, value))
    if all(new is old for new, old in zip(items, value, strict=True)):
        return value
    return items if type(value) is tuple else type(value)(*items)
