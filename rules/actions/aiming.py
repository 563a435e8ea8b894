"""Whom a deed is aimed at. Every deed keeps that in one of a few fields, so any of them can be aimed again."""

from collections.abc import Sequence
from contextlib import suppress

from rules.actions.base import FighterAction
from rules.core.view import View
from rules.model.fight import Fighter
from rules.refusal import Refusal

_FIELDS = ("picked", "target", "toward")


def targets_of(action: FighterAction, seen: View) -> list[Fighter]:
    """None if it leaves that to the rules, or names a place."""
    if field := _field(action):
        named = getattr(action, field)
        with suppress(Refusal):
            return [seen.find(named)] if isinstance(named, int) else seen.find_one_or_many(named)
    return []


def aimed_at(action: FighterAction, targets: Sequence[Fighter]) -> FighterAction:
    """In the form that it was given in, since rules may treat a typed target differently from a picked one."""
    field = _field(action) or "target"
    if not hasattr(action, field):
        return action
    named = getattr(action, field)
    aim: object = targets[0].id
    if isinstance(named, tuple):
        aim = tuple(target.id for target in targets)
    elif isinstance(named, str):
        aim = ", ".join(target.name for target in targets)
    return action.but(**{field: aim})


def _field(action: FighterAction) -> str | None:
    return next((field for field in _FIELDS if vars(action).get(field) not in (None, ())), None)
