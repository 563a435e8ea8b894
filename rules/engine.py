"""The one road: (encounter, action, actor, dice, now) gives a new encounter and events, or raises a refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from rules import limits
from rules.actions.base import Action, FighterAction
from rules.actions.history import Rewind
from rules.core import automatic, turns
from rules.core.play import Actor, Play
from rules.dice import Dice
from rules.games.registry import SYSTEMS
from rules.model.events import Entry, Reconnected
from rules.model.table import Clock, Encounter, History, Step


class Outcome(NamedTuple):
    encounter: Encounter
    entry: Entry
    step: Step | None  # if the fight changed, and so needs an undo snapshot


def apply(encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> Outcome:
    play = Play(encounter, SYSTEMS[encounter.fight.system], actor, dice, now)
    action.authorise(play)
    action.perform(play)
    acted = play.fight is not encounter.fight or encounter.version == 0
    turns.advance(play)
    called = play.fight  # a change of the order setting calls up other fighters, which is nothing to undo
    if action.rouses:
        _note_attendance(play, action)
    if action.rouses or play.fight is not encounter.fight:
        automatic.carry_on(play)
    pings = _call_the_awaited(play, action)
    undoable = (acted or play.fight is not called) and not isinstance(action, Rewind)
    step = _record_step(play, action) if undoable else None
    public = bool(pings) or any(not event.secret for event in play.events)
    if public:
        play.change_table(outbox=(*play.table.outbox, play.version))
    entry = Entry(number=play.version, at=now, user=actor.user, events=tuple(play.events), pings=pings, public=public)
    return Outcome(encounter.but(version=play.version, fight=play.fight, table=play.table), entry, step)


def delivered(encounter: Encounter, receipts: Mapping[int, float]) -> Encounter:
    """Notes when these log entries were shown. A deadline counts from the ping that called its turn."""
    table, clock = encounter.table, encounter.table.clock
    if clock and clock.started is None and clock.turn in receipts:
        clock = clock.but(started=receipts[clock.turn])
    return encounter.but(table=table.but(clock=clock, outbox=tuple(n for n in table.outbox if n not in receipts)))


def _note_attendance(play: Play, action: Action) -> None:
    """A person acted, so automatic play may run through the next whole round."""
    was = play.before.fight
    untouched = not isinstance(action, FighterAction) and all(f.turn != "done" for f in was.fighters)
    attended = max(was.round - untouched, play.fight.round - 1, 0)
    if play.before.table.paused in ("unreachable", "gone"):
        play.emit(Reconnected())
    play.change_table(attended_round=attended, rewound=False, paused="gm" if play.table.paused == "gm" else None)


def _call_the_awaited(play: Play, action: Action) -> tuple[int, ...]:
    """Renews buttons and the clock for whoever has just come up, and says whom to ping."""
    fight, table, before = play.fight, play.table, play.before
    up = fight.up
    called = [fighter for fighter in up if fighter.id in play.called]
    tokens = {f.id: play.version if f.id in play.called | play.renewed else table.tokens.get(f.id, 0) for f in up}
    if len(called) < len(up) and all(fighter.hidden for fighter in called):
        called = []  # a hidden fighter slips into a block unannounced

    timed = bool(up and table.settings.deadline) and not (table.paused or fight.decided)
    clock = table.clock if timed else None
    if timed and (clock is None or table.settings.deadline != before.table.settings.deadline):
        called = up
    if timed and called:
        clock = Clock(turn=play.version)
    play.change_table(tokens=tokens, clock=clock)

    if fight.decided and not before.fight.decided:
        return table.gms
    if action.calls_everyone or before.fight.decided > fight.decided:
        called = up
    awaited = called + [fighter for fighter in up if fighter.id in play.renewed and not fighter.hidden]
    return tuple(dict.fromkeys(user for fighter in awaited for user in table.users_for(fighter)))


def _record_step(play: Play, action: Action) -> Step:
    history = play.table.history
    number = history.current + 1 if play.before.version else 0
    oldest = max(history.oldest, number - limits.UNDO_STEPS)
    play.change_table(history=History(oldest=oldest, current=number, newest=number, changed=play.version))
    doer = play.fight.get(play.doer.id) if play.doer else None
    told = not action.private and any(not event.secret for event in play.events[:1]) and not (doer and doer.hidden)
    return Step(
        entry=play.version,
        verb=action.verb if told else "step",
        doer=doer.name if doer and told else None,
        used_orders=play.used_orders,
    )
