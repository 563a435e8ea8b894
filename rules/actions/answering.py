"""Answering the question that holds up play, and running again what it suspended."""

from functools import partial
from typing import cast

from rules.actions import stored
from rules.actions.base import Action, own_fighter
from rules.actions.casting import Cast
from rules.core.autoplay import scheduler
from rules.core.flow import turns, waiting
from rules.core.play import Actor, Play
from rules.model.events import Reason
from rules.model.question import Suspended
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
    asked = play.view.find(question.fighter)
    if action.by is not None and play.view.find(action.by) is not asked:
        return action
    if not (play.is_gm or asked.player == play.actor.user):
        return action
    names = play.system.offered_reactions(play.fight, asked)
    for choice, answer in enumerate(question.answers):
        if key(_reaction_in(answer.label, names)) == key(action.spell):
            return Reply(entry=question.entry, choice=choice)
    return action


def _reaction_in(label: str, names: list[str]) -> str:
    """A label is a name and then its cost in brackets, but a name may have brackets of its own."""
    return max((name for name in names if f"{label} (".startswith(f"{name} (")), key=len, default=label)


def perform(play: Play, action: Action, earlier: Suspended | None = None) -> None:
    action.authorise(play)
    if action.is_deed and play.fight.phase == "fighting":
        waiting.attempt(play, lambda: action.perform(play), partial(stored.store, action, play.actor.user), earlier)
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
        if action := suspended.action:
            play.actor = Actor(action.user)
            perform(play, stored.revive(action), suspended)
            play.actor = savepoint["actor"]
            return
        if doer and scheduler.retake_turn(play, doer, cast(Reason, suspended.reason), suspended):
            return
    except Refusal:
        play.restore(savepoint)
    waiting.withdraw(play, suspended, "impossible")
