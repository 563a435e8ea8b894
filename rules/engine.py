"""The one road: (encounter, action, actor, dice, now) gives a new encounter and events, or raises a refusal."""

from collections.abc import Mapping
from typing import NamedTuple

from rules import limits
from rules.actions.base import Action, FighterAction
from rules.actions.history import Rewind
from rules.actions.timers import CarryOn
from rules.core import automatic, placement, turns
from rules.core.play import Actor, Play
from rules.core.view import in_sight, marked_for_veiling
from rules.dice import Dice
from rules.games.registry import SYSTEMS
from rules.model.events import Entry, FighterEvent, FoughtOn, Reconnected, SeatChanged
from rules.model.table import Clock, Encounter, Gist, History, Step


class Outcome(NamedTuple):
    encounter: Encounter
    entry: Entry
    step: Step | None  # if the fight changed, and so needs an undo snapshot


class Performed(NamedTuple):
    """An action and all that followed from it, not yet written up. The party's rules may still add to its play."""

    play: Play
    action: Action
    undoable: bool


def apply(encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> Outcome:
    return conclude(perform(encounter, action, actor, dice, now))


def perform(encounter: Encounter, action: Action, actor: Actor, dice: Dice, now: float) -> Performed:
    play = Play(encounter, SYSTEMS[encounter.fight.system], actor, dice, now)
    play.most_events = limits.ENTRY_EVENTS
    action.authorise(play)
    action.perform(play)
    acted = play.fight is not encounter.fight or encounter.version == 0
    if acted and _is_fought_on(play) and not isinstance(action, Rewind):
        play.emit(FoughtOn(number=play.fight.round))
    if play.table.unfinished:
        placement.settle(play)
    else:
        turns.advance(play)
    called = play.fight  # a change of the order setting calls up other fighters, which is nothing to undo
    if action.rouses:
        _note_attendance(play, action)
    if action.rouses or play.fight is not encounter.fight:
        automatic.carry_on(play)
    if not action.private:
        placement.tell_the_gm(play)
    return Performed(play, action, (acted or play.fight is not called) and not isinstance(action, Rewind))


def conclude(performed: Performed) -> Outcome:
    """Calls whoever is awaited, and writes the log entry and the undo step."""
    play, action, undoable = performed
    encounter = play.before
    told = _those_with_news(play)
    pings = tuple(dict.fromkeys((*_call_the_awaited(play, action), *told)))
    unfinished = encounter.table.unfinished
    begun = unfinished.step if unfinished and isinstance(action, CarryOn) else None
    step = _extend_step(play, begun) if begun else _record_step(play, action) if undoable else None
    if step and play.table.unfinished:
        play.change_table(unfinished=play.table.unfinished.but(step=step))
    public = bool(pings) or any(not event.secret for event in play.events)
    if public:
        play.change_table(outbox=(*play.table.outbox, play.version))
    events = tuple(marked_for_veiling(play.events, encounter.fight, play.fight))
    entry = Entry(
        number=play.version, at=play.now, user=play.actor.user, events=events, pings=pings, public=public, told=told
    )
    if encounter.table.camp:  # a party's log is of all its channels
        entry = entry.but(channel=encounter.channel)
    if begun:
        entry = entry.but(continues=begun.entry)
    return Outcome(encounter.but(version=play.version, fight=play.fight, table=play.table), entry, step)


def delivered(encounter: Encounter, receipts: Mapping[int, float]) -> Encounter:
    """Notes when these log entries were shown. A deadline counts from the ping that called its turn."""
    table, clock = encounter.table, encounter.table.clock
    if clock and clock.started is None and clock.turn in receipts:
        clock = clock.but(started=receipts[clock.turn])
    return encounter.but(table=table.but(clock=clock, outbox=tuple(n for n in table.outbox if n not in receipts)))


def _is_fought_on(play: Play) -> bool:
    fight = play.fight
    contested = fight.phase == "fighting" and not fight.decided
    return contested and play.before.fight.decided and fight.fought is not None and fight.fought < fight.round


def _note_attendance(play: Play, action: Action) -> None:
    """A person acted, so automatic play may run through the next whole round."""
    was = play.before.fight
    untouched = not isinstance(action, FighterAction) and all(f.turn != "done" for f in was.fighters)
    attended = max(was.round - untouched, play.fight.round - 1, 0)
    if play.before.table.paused in ("unreachable", "gone"):
        play.emit(Reconnected())
    play.change_table(
        attended_round=attended,
        rewound=play.table.rewound and not (action.wakes or play.took_turn),
        paused="gm" if play.table.paused == "gm" else None,
    )


def _those_with_news(play: Play) -> tuple[int, ...]:
    """The summoned, and players whose fighter has fallen, who are away or due back, or whose fight is decided."""
    was = play.before.fight
    won = play.fight.decided and was.phase == "fighting" and not was.decided
    stood = {fighter.id for fighter in was.fighters if fighter.standing}
    users = [
        fighter.player
        for fighter in play.fight.fighters
        if fighter.player
        and in_sight(fighter)
        and (won or (fighter.id in stood and fighter.status in ("down", "dead")))
    ]
    seats = (event for event in play.events if isinstance(event, SeatChanged) and not event.secret)
    users += [event.user for event in seats if event.change in ("away", "missing") or play.actor.user is None]
    return tuple(user for user in dict.fromkeys((*users, *play.summoned)) if user != play.actor.user)


def _call_the_awaited(play: Play, action: Action) -> tuple[int, ...]:
    """Renews buttons and the clock for whoever has just come up, and says whom to ping."""
    fight, table, before = play.fight, play.table, play.before
    if table.unfinished and fight.phase == "fighting":  # nobody is awaited yet
        play.change_table(clock=None, tokens={fighter.id: play.version + 1 for fighter in fight.up})
        return ()
    up = fight.up
    called = [fighter for fighter in up if fighter.id in play.called]
    tokens = {f.id: play.version if f.id in play.called | play.renewed else table.tokens.get(f.id, 0) for f in up}
    if len(called) < len(up) and not any(map(in_sight, called)):
        called = []  # a hidden fighter slips into a block unannounced

    timed = bool(up and table.settings.deadline) and not (table.paused or fight.decided)
    clock = table.clock if timed else None
    new, old = table.settings, before.table.settings
    if timed and (clock is None or (new.deadline, new.weekends) != (old.deadline, old.weekends)):
        called = up
    if timed and called:
        clock = Clock(turn=play.version)
    play.change_table(tokens=tokens, clock=clock)

    if fight.decided:
        return () if before.fight.decided and not before.table.unfinished else table.gms
    if action.calls_everyone or before.fight.decided or before.table.unfinished:
        called = up
    return tuple(dict.fromkeys(user for fighter in called for user in table.users_for(fighter)))


def _extend_step(play: Play, begun: Step) -> Step:
    play.change_table(history=play.table.history.but(changed=play.version))
    given, used = begun.given, dict(play.used_orders)
    if given and not given.standing and used.pop(given.fighter, None):
        given = given.but(used=True)
    return begun.but(used_orders=used | begun.used_orders, given=given)


def _record_step(play: Play, action: Action) -> Step:
    history = play.table.history
    number = history.current + 1 if play.before.version else 0
    oldest = max(history.oldest, number - limits.UNDO_STEPS)
    play.change_table(history=History(oldest=oldest, current=number, newest=number, changed=play.version))
    doer = (play.fight.get(play.doer.id) or play.doer) if play.doer else None
    name = doer.name if doer else None
    told = not action.private and any(not event.secret for event in play.events[:1]) and (not doer or in_sight(doer))
    about = tuple(dict.fromkeys(e.who.name for e in play.events if isinstance(e, FighterEvent) and e.secret))
    was, given = play.before.table, play.given
    missed = tuple(user for user, seat in play.table.seats.items() if seat.missed > was.seat(user).missed)
    return Step(
        entry=play.version,
        verb=action.verb if told else "step",
        doer=name if told else None,
        used_orders={id_: order for id_, order in play.used_orders.items() if was.queued.get(id_) is order},
        left_orders={id_: order for id_, order in play.table.queued.items() if id_ in play.used_orders},
        given=given and given.but(used=play.used_orders.get(given.fighter) is given.order),
        missed=missed,
        marked_away=tuple(user for user in missed if play.table.seat(user).away),
        gist=Gist(verb=action.verb, doer=name, about=about) if about or not told else None,
    )
