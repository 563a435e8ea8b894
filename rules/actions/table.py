"""Changes to the table: settings, GMs, pausing and absence. None is an undo step by itself."""

from collections.abc import Mapping
from dataclasses import field

from rules import limits
from rules.actions.base import ANY_TIME, EVERY_PHASE, Action, read_own, require_gm
from rules.core.autoplay import scheduler
from rules.core.play import Play, who
from rules.model.events import Paused, SeatChanged, SettingChanged
from rules.refusal import Refusal


class Configure(Action):
    verb = "automatic play"
    gm_only = True
    changes: Mapping[str, bool | int | str]
    options: Mapping[str, object] = field(default_factory=dict)  # the game's own settings, not yet read

    def perform(self, play: Play) -> None:
        settings, columns = play.table.settings, play.system.setting_columns
        own = {name: columns[name].write(value) for name, value in read_own(play, columns, self.options).items()}
        play.change_table(settings=settings.but(game=settings.game | own, **self.changes))
        if "order" in self.changes:
            play.sort()
        play.change_table(chosen=tuple(dict.fromkeys((*play.table.chosen, *self.changes))))
        for setting, value in {**self.changes, **own}.items():
            play.emit(SettingChanged(setting=setting, value=value))


class Pause(Action):
    gm_only = True
    rouses = False

    def perform(self, play: Play) -> None:
        if play.table.paused == "gm":
            raise Refusal("The fight is already paused. /encounter resume carries on.")
        play.change_table(paused="gm")
        play.emit(Paused(why="gm"))


class Resume(Action):
    verb = "automatic play"
    gm_only = True
    wakes = True
    calls_everyone = True

    def perform(self, play: Play) -> None:
        if not (play.table.paused or play.table.rewound):
            raise Refusal("The fight is not paused. /encounter status shows who is awaited.")
        self.require_latest_step(play)
        play.change_table(paused=None)
        play.emit(Paused(why=None))


class AppointGm(Action):
    verb = "automatic play"
    phases = EVERY_PHASE
    rouses = False
    member: int
    remove: bool = False

    def perform(self, play: Play) -> None:
        gms = play.table.gms
        if not (play.actor.manages_server and self.member == play.actor.user and not self.remove):
            require_gm(play.view)
        if (self.member in gms) != self.remove:
            raise Refusal("They are not a GM of this fight." if self.remove else "They are already a GM of this fight.")
        if self.remove and len(gms) == 1:
            raise Refusal("A fight needs a GM. Add another first, or use /encounter end.")
        if not self.remove and len(gms) >= limits.GMS and play.is_gm:
            raise Refusal(f"A fight has at most {limits.GMS} GMs. Remove one first.")
        play.change_table(gms=tuple(gm for gm in gms if gm != self.member) if self.remove else (*gms, self.member))
        play.emit(SeatChanged(user=self.member, change="not_gm" if self.remove else "gm"))
        if self.remove:  # those who are left may all be away
            scheduler.carry_on(play)


def tell_of_absence(play: Play, user: int) -> None:
    """That it has begun, or ended."""
    seat = play.table.seat(user)
    theirs = next((who(fighter) for fighter in play.public.fighters if fighter.player == user), None)
    play.emit(SeatChanged(user=user, change="away" if seat.away else "back", fighter=theirs, until=seat.until))


class SetAway(Action):
    verb = "automatic play"
    phases = ANY_TIME
    away: bool
    member: int | None = None
    seconds: int | None = None

    def perform(self, play: Play) -> None:
        user = self.member or play.actor.user
        assert user is not None
        own = user == play.actor.user
        if not own:
            require_gm(play.view)
        if user not in play.table.gms and all(fighter.player != user for fighter in play.fight.fighters):
            raise Refusal(f"{'You have' if own else 'They have'} no fighter here, so nobody is waiting. See /join.")
        seat, until = play.table.seat(user), None if self.seconds is None else play.now + self.seconds
        if (seat.away, seat.until) == (self.away, until):
            advice = "already marked away. /back ends that" if self.away else "not marked away. Just play on"
            raise Refusal(f"{'You are' if own else 'They are'} {advice}.")
        play.change_seat(user, away=self.away, until=until, missed=0)
        tell_of_absence(play, user)
        if play.table.rewound and not play.table.paused:
            scheduler.call_the_gm_if_deserted(play)
