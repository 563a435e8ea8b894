"""Answering the question that holds up play, and running again what it suspended."""

import sys
from collections.abc import Iterator
from functools import cache
from typing import Any, cast

from pydantic import TypeAdapter

from rules.actions.base import Action, FighterAction, own_fighter
from rules.actions.casting import Cast
from rules.core.autoplay import scheduler
from rules.core.flow import turns, waiting
from rules.core.play import Actor, Play
from rules.model.events import Reason
from rules.model.fight import Fighter
from rules.model.question import StoredAction, Suspended
from rules.parsing.names import key
from rules.refusal import Refusal


class Reply(Action):
    """By the asked fighter's player, or a GM."""

    phases = ("fighting",)
    entry: int  # which asked it
    choice: int

    def perform(self, play: Play) -> None:
        question = play.table.question
        if question is None and play.before.table.question:
            return  # it has just been withdrawn, which the card will say
        if question is None or question.entry != self.entry or not 0 <= self.choice < len(question.answers):
            raise Refusal("That has been answered, or withdrawn. /encounter status shows who is awaited.")
        own_fighter(play.view, question.fighter)
        waiting.answer(play, self.choice)


def as_meant(play: Play, action: Action) -> Action:
    """Casting the very reaction that one is being asked about is an answer."""
    question = play.table.question
    if question is None or not isinstance(action, Cast) or action.given or action.say:
        return action
    for choice, answer in enumerate(question.answers):
        if key(answer.label.partition(" (")[0]) == key(action.spell):
            return Reply(entry=question.entry, choice=choice)
    return action


def perform(play: Play, action: Action, earlier: Suspended | None = None) -> None:
    action.authorise(play)
    if action.is_deed and play.fight.phase == "fighting":
        waiting.attempt(play, lambda: action.perform(play), lambda doer: _stored(play, action, doer), earlier)
    else:
        action.perform(play)


def withdraw_if_outdated(play: Play) -> None:
    """An action is never run again by rules other than those that began it."""
    if (suspended := play.table.suspended) and suspended.release != waiting.release():
        play.owe(suspended=None)
        waiting.withdraw(play, suspended, "upgrade")


def run_again(play: Play, suspended: Suspended) -> None:
    """With its dice and the answers so far. It may finish, stop at a question once more, or have become impossible."""
    play.owe(suspended=None)
    turns.settle(play)
    savepoint, doer = play.savepoint(), play.fight.get(suspended.doer)
    try:
        if stored := suspended.action:
            play.actor = Actor(stored.user)
            perform(play, _adapter(stored.kind).validate_json(stored.fields), suspended)
            play.actor = savepoint["actor"]
            return
        if doer and scheduler.retake_turn(play, doer, cast(Reason, suspended.reason), suspended):
            return
    except Refusal:
        play.restore(savepoint)
    waiting.withdraw(play, suspended, "impossible")


def _stored(play: Play, action: Action, doer: Fighter | None) -> StoredAction:
    """It has been accepted, so its button can no longer go stale, nor come to mean another fighter."""
    if action.button:
        action = action.but(button=action.button._replace(version=sys.maxsize, fighter=doer.id if doer else None))
    words = None
    if isinstance(action, FighterAction) and doer:
        action, words = action.but(by=action.by or doer.name), action.say
    kind = _kind(type(action))
    return StoredAction(kind, _adapter(kind).dump_json(action).decode(), play.actor.user, action.verb, words)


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
