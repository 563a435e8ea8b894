"""The one road: (encounter, action, actor, dice, now) gives a new encounter and events, or raises a refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from rules import limits
from rules.actions import answering, declaring, resolving
from rules.actions.answering import Reply
from rules.actions.base import Action, FighterAction
from rules.actions.history import Rewind
from rules.actions.timers import Alarm, CarryOn
from rules.core.autoplay import scheduler
from rules.core.flow import pings, turns, undo_steps
from rules.core.movement import placement
from rules.core.play import Actor, Play
from rules.core.view import marked_for_veiling
from rules.dice import Dice
from rules.dice.recorded import RecordedDice
from rules.games.registry import SYSTEMS
from rules.model.events import Entry, FoughtOn, Reconnected
from rules.model.table import Encounter, Step


class Outcome(NamedTuple):
    encounter: Encounter
    entry: Entry
    step: Step | None  # if the fight changed, and so needs an undo snapshot


class Performed(NamedTuple):
    """An action and all that followed from it, not yet written up. The party's rules may still add to its play."""

    play: Play
    action: Action
    undoable: bool
    rolled: bool = False


def apply(encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> Outcome:
    return conclude(perform(encounter, action, actor, dice, now))


def perform(encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> Performed:
    watched = RecordedDice(dice)
    play = Play(encounter, SYSTEMS[encounter.fight.system], actor, watched, now)
    play.most_events = limits.ENTRY_EVENTS
    answering.withdraw_if_outdated(play)
    action = declaring.as_declared(play, answering.as_meant(play, action))
    answering.perform(play, action)
    stirred = action.rouses or play.fight is not encounter.fight
    stirred = _revisit_the_question(play, action, stirred) or stirred
    acted = play.fight is not encounter.fight or encounter.version == 0
    rewinds = isinstance(action, Rewind)
    if acted and not rewinds and _is_fought_on(play):
        play.emit(FoughtOn(number=play.fight.round))
    if play.table.unfinished:
        placement.settle(play)
    else:
        turns.advance(play)
    called = play.fight  # a change of the order setting calls up other fighters, which is nothing to undo
    if action.rouses:
        _note_attendance(play, action)
    if stirred or play.fight is not encounter.fight:
        scheduler.carry_on(play)
    resolving.carry_on(play)
    if not action.private:
        placement.tell_the_gm(play)
    return Performed(play, action, (acted or play.fight is not called) and not rewinds, bool(watched.recorded))


def conclude(performed: Performed) -> Outcome:
    """Calls whoever is awaited, and writes the log entry and the undo step."""
    play, action = performed.play, performed.action
    encounter = play.before
    told = pings.those_with_news(play)
    pinged = tuple(dict.fromkeys((*pings.call_the_awaited(play, action.calls_everyone), *told)))
    begun = _step_carried_on(play, action)
    step = _write_step(performed, begun)
    opens_a_round = play.table.round_card is not None and play.table.round_card.entry == play.version
    public = bool(pinged) or opens_a_round or any(not event.secret for event in play.events)
    if public:
        play.change_table(outbox=(*play.table.outbox, play.version))
    entry = Entry(
        number=play.version,
        at=play.now,
        user=play.actor.user,
        events=tuple(marked_for_veiling(play.events, encounter.fight, play.fight)),
        pings=pinged,
        public=public,
        channel=encounter.channel if encounter.table.camp else None,  # a party is used from several
        told=told,
        continues=begun.entry if begun else None,
    )
    return Outcome(encounter.but(version=play.version, fight=play.fight, table=play.table), entry, step)


def delivered(encounter: Encounter, receipts: Mapping[int, float]) -> Encounter:
    """Notes when these log entries were shown. A deadline counts from the ping that called its turn."""
    table, clock = encounter.table, encounter.table.clock
    if clock and clock.started is None and clock.turn in receipts:
        clock = clock.but(started=receipts[clock.turn])
    return encounter.but(table=table.but(clock=clock, outbox=tuple(n for n in table.outbox if n not in receipts)))


def _revisit_the_question(play: Play, action: Action, stirred: bool) -> bool:
    """After an answer, or anything else that may bear on it. True if it was run again, or has been withdrawn."""
    earlier, suspended = play.before.table.suspended, play.table.suspended
    if earlier and suspended and (stirred or suspended is not earlier):
        doer = play.doer
        answering.run_again(play, suspended)
        if not isinstance(action, Reply | Alarm):  # the step is named for the correction
            play.doer = doer
    return play.table.suspended is not earlier


def _step_carried_on(play: Play, action: Action) -> Step | None:
    """So that one undo takes back a step with all that came of it. A correction meanwhile is a step of its own."""
    unfinished = play.before.table.unfinished
    answers = isinstance(action, Reply | Alarm) and play.fight is not play.before.fight
    return unfinished.step if unfinished and (answers or isinstance(action, CarryOn)) else None


def _write_step(performed: Performed, begun: Step | None) -> Step | None:
    play, action, undoable, rolled = performed
    if not (begun or undoable):
        return None
    suspended, verb = play.before.table.suspended, action.verb
    answers = isinstance(action, Reply | Alarm)
    if suspended and answers:
        verb = suspended.action.verb if suspended.action else CarryOn.verb
    step = undo_steps.extend(play, begun) if begun else undo_steps.record(play, verb, action.private)
    step = step.but(undoable_by=() if rolled else undo_steps.free_to_undo(play))
    if play.table.unfinished:
        play.owe(step=None if suspended and not answers else step)
    return step


def _is_fought_on(play: Play) -> bool:
    fight = play.fight
    contested = fight.phase == "fighting" and not fight.decided
    return contested and play.before.fight.decided and fight.fought is not None and fight.fought < fight.round


def _note_attendance(play: Play, action: Action) -> None:
    """A person acted, so automatic play may run through the next whole round."""
    was = play.before.fight
    untouched = not isinstance(action, FighterAction | declaring.Declare) and all(
        f.turn != "done" for f in was.fighters
    )
    attended = max(was.round - untouched, play.fight.round - 1, 0)
    if play.before.table.paused in ("unreachable", "gone"):
        play.emit(Reconnected())
    play.change_table(
        attended_round=attended,
        rewound=play.table.rewound and not (action.wakes or play.took_turn),
        paused="gm" if play.table.paused == "gm" else None,
    )
