"""What the bot asks for by itself."""

from typing import Literal

from rules.actions import resolving
from rules.actions.base import EVERY_PHASE, Action
from rules.actions.table import tell_of_absence
from rules.core.autoplay import scheduler
from rules.core.flow import declared, waiting
from rules.core.play import Play, who
from rules.core.view import concerning
from rules.model.events import Paused, Reminded, SeatChanged
from rules.model.fight import Fighter
from rules.model.table import Tracker
from rules.refusal import Refusal

MISSES_UNTIL_AWAY = 2


class Alarm(Action):
    """The reminder or the deadline of one turn. If that turn has been taken meanwhile, it is refused."""

    verb = "missed deadline"
    phases = ("fighting",)
    rouses = False
    calls_everyone = True
    turn: int

    def perform(self, play: Play) -> None:
        clock, due, deadline = play.table.clock, play.before.turn_alarm, play.before.deadline
        if not clock or clock.turn != self.turn or due is None or deadline is None or play.now < due:
            raise Refusal("Nothing is due.")
        if play.now < deadline:
            play.change_table(clock=clock.but(reminded=True))
            play.emit(Reminded())
        elif play.table.question:  # its default is taken, and that is no missed turn
            waiting.answer(play, 0)
        else:
            self._expire(play)

    @staticmethod
    def _expire(play: Play) -> None:
        play.change_table(rewound=False, clock=None)
        if not declared.is_open(play.fight, play.table):
            _count_misses(play, scheduler.settle_overdue(play, tuple(fighter.id for fighter in play.fight.up)))
            return
        late = [f for f in declared.awaited(play.fight, play.table) if f.id not in play.table.declared]
        resolving.play_round(play, "deadline")
        story, play.events = play.events, []
        _count_misses(play, late)
        play.events += story  # or whoever is marked away would come under the next round's heading


def _count_misses(play: Play, late: list[Fighter]) -> None:
    for user, fighter in {fighter.player: fighter for fighter in late}.items():
        if user is not None and not play.table.seat(user).away:
            missed = play.table.seat(user).missed + 1
            play.change_seat(user, missed=missed, away=missed >= MISSES_UNTIL_AWAY)
            if missed >= MISSES_UNTIL_AWAY:
                play.emit(concerning(fighter, SeatChanged(user=user, change="missing", fighter=who(fighter))))


class CarryOn(Action):
    """The next part of automatic play that was too long for one log entry."""

    verb = "automatic play"
    phases = ("fighting",)
    rouses = False

    def perform(self, play: Play) -> None:
        if not play.table.unfinished or play.table.suspended:
            raise Refusal("Nothing is due.")
        scheduler.carry_on(play)


class ComeBack(Action):
    """Ends every absence whose time is up. A fight that had paused for want of them carries on."""

    verb = "automatic play"
    rouses = False

    def perform(self, play: Play) -> None:
        due = [user for user, seat in play.table.seats.items() if seat.until is not None and seat.until <= play.now]
        if not due:
            raise Refusal("Nothing is due.")
        for user in due:
            play.change_seat(user, away=False)
            tell_of_absence(play, user)
        if play.table.paused == "idle":
            play.change_table(paused=None, attended_round=play.fight.round - 1)
            play.called.update(fighter.id for fighter in play.fight.up)
            scheduler.carry_on(play)


class CutOff(Action):
    """The channel cannot be written to, so nobody would hear of their turn."""

    phases = EVERY_PHASE
    rouses = False
    why: Literal["unreachable", "gone"]

    def perform(self, play: Play) -> None:
        if play.fight.phase == "between":  # nobody is waiting, and its other channels may be well
            play.change_table(outbox=())
            return
        held_by_gm = play.table.paused == "gm" and self.why != "gone"
        play.change_table(paused="gm" if held_by_gm else self.why, outbox=())
        play.emit(Paused(why=self.why, secret=True))


class NoteTracker(Action):
    phases = ("setup", "fighting", "ended")
    rouses = False
    encounter: int
    tracker: Tracker

    def perform(self, play: Play) -> None:
        if self.encounter != play.before.id:
            raise Refusal("A newer fight has this channel.")
        play.change_table(tracker=self.tracker)


class NoteRoundCard(Action):
    phases = ("fighting",)
    rouses = False
    encounter: int
    entry: int
    message: int

    def perform(self, play: Play) -> None:
        card = play.table.round_card
        if self.encounter != play.before.id or card is None or card.entry != self.entry:
            raise Refusal("That round has been played.")
        play.change_table(round_card=card.but(message=self.message))
