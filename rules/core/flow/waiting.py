"""Whom the fight waits for, and on what. An action that needs an answer is suspended here."""

import importlib.metadata
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rules.core.flow import declared
from rules.core.play import Play, Unanswered, who
from rules.core.system import System
from rules.core.view import in_sight
from rules.dice.recorded import RecordedDice
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.offer import Offer
from rules.model.order_events import WordsKept, WordsReturned
from rules.model.question import Answered, Question, StoredAction, Suspended
from rules.model.question_events import Withdrawal, Withdrawn
from rules.model.reaction_events import Interposed, Released
from rules.model.table import Table


def awaited(fight: Fight, table: Table) -> list[Fighter]:
    """Those for whom play is held up. Pings, the clock, /myturns and the cards all go by this."""
    if question := table.question:
        return [fighter for fighter in fight.fighters if fighter.id == question.fighter]
    if table.unfinished:
        return []
    return declared.awaited(fight, table) if declared.is_open(fight, table) else fight.up


def people_awaited(fight: Fight, table: Table) -> tuple[int, ...]:
    """As the channel knows them. A round that has stopped at a stunt waits for a GM, and for no fighter."""
    if declared.stunt(fight, table) and not table.unfinished:
        return table.gms
    return tuple(dict.fromkeys(user for fighter in awaited(fight, table) for user in table.users_for(fighter)))


def left_open(system: System, fight: Fight) -> Iterator[Question]:
    """The questions that play goes on without. They are part of the fight, so only an undo takes them back."""
    for call in fight.checks:
        roll = Offer(f"Roll: {call.reason or 'the check'}", "🎲", "check", f"{call.number} apart")
        yield from (Question(entry=call.number, fighter=row.fighter, answers=(roll,)) for row in call.waiting)
    yield from system.rulings(fight)


@cache
def release() -> str:
    return importlib.metadata.version("quintain")


def attempt(
    play: Play,
    work: Callable[[], None],
    what: Callable[[Fighter | None], StoredAction] | tuple[Fighter, str],
    earlier: Suspended | None = None,
) -> bool:
    """Whether the work was done. If it stopped at a question instead, it is taken back and suspended.

    `what` stores the action, given its doer; or it is a fighter, and why their turn is automatic.
    """
    savepoint, outer = play.savepoint(), (play.dice, play.bots_dice, play.answered)
    play.dice = play.bots_dice = dice = RecordedDice(
        play.dice, earlier.dice if earlier else (), lambda: play.rolling_for
    )
    play.answered = answered = earlier.answered if earlier else ()
    try:
        work()
    except Unanswered as stop:
        doer, reason, action = (*what, None) if isinstance(what, tuple) else (play.doer, None, what(play.doer))
        stop.asked = stop.asked.but(lead_up=tuple(_lead_up(play.events[len(savepoint["events"]) :])))
        play.restore(savepoint)
        play.owe(
            suspended=Suspended(
                question=_ask(play, stop, earlier),
                release=release(),
                doer=doer.id if doer else None,
                action=action,
                reason=reason,
                dice=dice.recorded,
                answered=answered,
            )
        )
        return False
    finally:
        play.dice, play.bots_dice, play.answered = outer
    return True


def _lead_up(events: Sequence[Event]) -> Iterator[str]:
    """What others have done in the action so far. It is taken back with the rest, so only this tells of it."""
    for event in events:
        if isinstance(event, Interposed) and not event.secret:
            yield f"{event.who.name} has stepped in front of {event.ally.name}."
        elif isinstance(event, Released) and not event.secret:
            yield f"{event.who.name}'s readied action comes first, and is told with the answer."


def _ask(play: Play, stop: Unanswered, earlier: Suspended | None) -> Question:
    """One that is still unanswered, and comes up again as it was, is not asked twice."""
    asked, old = stop.asked, earlier.question if earlier else None
    unanswered = earlier is not None and earlier == play.before.table.suspended
    if old and unanswered and (old.fighter, old.text, _labels(old)) == (asked.who.id, asked.text, stop.answers):
        return old
    play.emit(asked)
    play.called.add(asked.who.id)
    answers = tuple(Offer(label, "", "reply", f"{play.version} {n}") for n, label in enumerate(stop.answers))
    return Question(entry=play.version, fighter=asked.who.id, answers=answers, text=asked.text)


def _labels(question: Question) -> tuple[str, ...]:
    return tuple(answer.label for answer in question.answers)


def answer(play: Play, choice: int) -> None:
    """The engine then runs what is suspended again."""
    suspended = play.table.suspended
    assert suspended is not None
    offered = _labels(suspended.question)
    given = Answered(suspended.question.fighter, offered, offered[choice])
    play.owe(suspended=suspended.but(answered=(*suspended.answered, given)))


def withdraw(play: Play, suspended: Suspended, why: Withdrawal) -> None:
    """Tells of it, and hands back its prose."""
    doer = play.fight.get(suspended.doer)
    play.emit(Withdrawn(doer=who(doer) if doer and in_sight(doer) else None, why=why))
    if doer and suspended.action and suspended.action.words:
        play.emit(WordsKept(who=who(doer)))
        play.emit(WordsReturned(who=who(doer), words=suspended.action.words, secret=True, confidant=doer.player))
