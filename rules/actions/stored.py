"""An action that is kept to be run later: one that a question has suspended, or one that has been declared."""

import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from rules.actions.base import Action, FighterAction
from rules.model.fight import Fighter
from rules.model.question import StoredAction
from rules.refusal import Refusal


def store(action: Action, user: int | None, doer: Fighter | None) -> StoredAction:
    """It has been accepted, so its button can no longer go stale, nor come to mean another fighter."""
    if action.button:
        action = action.but(button=action.button._replace(version=sys.maxsize, fighter=doer.id if doer else None))
    words = None
    if isinstance(action, FighterAction) and doer:
        action, words = action.but(by=action.by or doer.name), action.words
    kind = _kind(type(action))
    return StoredAction(kind, _adapter(kind).dump_json(action).decode(), user, action.verb, words)


def revive(stored: StoredAction) -> Action:
    try:
        action: Action = _adapter(stored.kind).validate_json(stored.fields)
    except ValidationError:
        raise Refusal("That action has changed since it was given.") from None
    return action


def _kind(action: type[Action]) -> str:
    return f"{action.__module__}.{action.__qualname__}"


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    for action in _subclasses(Action):
        if _kind(action) == kind:
            return TypeAdapter(action)
    raise Refusal("That action no longer exists.")


def _subclasses(base: type[Action]) -> Iterator[type[Action]]:
    for subclass in base.__subclasses__():
        yield subclass
        yield from _subclasses(subclass)
