"""Undo and redo: a snapshot comes back as a new version. Old actions are never replayed."""

from dataclasses import field

from rules.actions import lapsing
from rules.actions.base import EVERY_PHASE, Action, require_gm
from rules.core.autoplay.orders import tell_of_loss, tell_player
from rules.core.flow import waiting
from rules.core.play import Play, who
from rules.core.view import in_sight, vitals
from rules.limits import UNDO_STEPS
from rules.model.events import LifeChanged, OrderReturned, Rewound, UndoAsked
from rules.model.fight import Fight
from rules.model.table import Encounter, History, Pause, Step
from rules.refusal import Meaning, Refusal, Slip, listing

_MOVED_ON = "Play has moved on since that was asked. /undo takes back the latest step, whatever it is."


class NeedsTheGm(Refusal):
    """A player's undo, of a step that they may ask to have taken back."""

    def __init__(self, encounter: Encounter) -> None:
        whose = "the party's" if encounter.table.camp else "this fight's"
        super().__init__(
            f"Only {whose} GM can undo that. You can take back the latest step yourself "
            "only if it was your own, rolled no die and revealed nothing."
        )
        self.encounter = encounter


class Rewind(Action):
    """The store fills in the `snapshots` that `needs` names, and whether anyone has spoken since the latest step."""

    phases = EVERY_PHASE
    rouses = False
    calls_everyone = True
    redo: bool = False
    allowing: int | None = None  # the change that a player asked about
    snapshots: dict[int, tuple[Step, Fight]] = field(default_factory=dict)
    past_speech: bool = False
    deliberate: bool = False  # the GM knows that the step they allow is a secret one

    def needs(self, history: History) -> tuple[int, int]:
        return history.current, history.current + (1 if self.redo else -1)

    def authorise(self, play: Play) -> None:
        super().authorise(play)
        if play.is_gm:
            return
        if self.redo or self.allowing is not None or not _plays_here(play) or not _can_be_undone(play):
            require_gm(play.view)
        self.require_own_step(play)

    def require_own_step(self, play: Play) -> None:
        if _held_up(play) or play.actor.user not in self.latest(play).undoable_by:
            raise NeedsTheGm(play.before)

    def latest(self, play: Play) -> Step:
        return self.snapshots[play.table.history.current][0]

    def perform(self, play: Play) -> None:
        if self.allowing not in (None, play.table.last_change):
            raise Refusal(_MOVED_ON)
        history = play.table.history
        present, wanted = self.needs(history)
        self.require_latest_step(
            play, "The fight has moved on since that button was made. Use /undo to take back the latest step."
        )
        if _held_up(play) and not self.redo:
            self._halt(play)  # it is newer than any step, and so is all that is taken back
            return
        if wanted > history.newest:
            raise Refusal("There is nothing to redo. /redo works only after /undo, until something new is done.")
        if wanted < history.oldest and play.fight.phase == "between":
            raise Refusal("The party has no more steps to undo. Correct it with /gm set.")
        if wanted < history.oldest:
            raise Refusal(
                f"There is nothing more to undo: I keep the last {UNDO_STEPS} steps. Correct with /gm set."
                if history.oldest
                else "There is nothing to undo: the fight is as it was opened."
            )
        (step, _), (_, restored) = self.snapshots[max(present, wanted)], self.snapshots[wanted]
        was, play.fight = play.fight, restored
        if "order" in play.table.chosen:  # sides may have been grouped, or parted, since
            play.sort()
        play.change_table(history=history.but(current=wanted, changed=play.version))
        told = Rewound(redo=self.redo, entry=step.entry, verb=step.verb, doer=step.doer, by_player=not play.is_gm)
        play.emit(told.but(past_speech=self.past_speech))
        if gist := step.gist:
            play.emit(told.but(verb=gist.verb, doer=gist.doer, about=gist.about, secret=True))
        self._halt(play)
        self._rewind_orders(play, step)
        lapsing.rewind(play, step, self.redo)
        self._rewind_misses(play, step)
        if self.allowing is not None:
            self._require_only_what_was_asked(play, step)
        for fighter in play.fight.fighters:
            old, now = was.get(fighter.id), vitals(fighter, play.table)
            then = vitals(old, play.table) if old and in_sight(old) == in_sight(fighter) else now
            if then.condition != now.condition if now.veiled and in_sight(fighter) else then != now:
                play.emit(LifeChanged(who=who(fighter), how="set", vitals=now))

    def _require_only_what_was_asked(self, play: Play, step: Step) -> None:
        kept = {id_: declaration.deeds for id_, declaration in play.table.declared.items()}
        if any(kept.get(id_) != declaration.deeds for id_, declaration in play.before.table.declared.items()):
            raise Refusal(f"{_MOVED_ON} That would drop what has been declared since.")
        if step.verb == "step" and (gist := step.gist) and not self.deliberate:
            whom = listing(dict.fromkeys(filter(None, (gist.doer, *gist.about))))
            raise Slip(
                f"The latest step is a secret one, and may not be what they mean: the {gist.verb}"
                f"{f' ({whom})' if whom else ''}. Nothing was undone.",
                Meaning("Undo that", {"deliberate": True}),
            )

    @staticmethod
    def _halt(play: Play) -> None:
        if suspended := play.table.suspended:
            waiting.withdraw(play, suspended, "undone")
        paused: Pause | None = "gm" if play.table.paused == "gm" else None
        play.change_table(rewound=True, unfinished=None, resolving=None, attended_round=play.fight.round, paused=paused)
        play.called.update(fighter.id for fighter in play.fight.up)

    def _rewind_orders(self, play: Play, step: Step) -> None:
        """An order given since the step is newer, and stays."""
        for id_, order in step.used_orders.items():
            fighter, queued = play.fight.get(id_), play.table.queued.get(id_)
            if self.redo and queued == order:
                play.set_order(id_, step.left_orders.get(id_), standing=False)
            elif not self.redo and fighter and queued == step.left_orders.get(id_):
                play.set_order(id_, order, standing=False)
                play.emit(OrderReturned(who=who(fighter), secret=not fighter.player))
                tell_player(play, fighter)
        if given := step.given:
            left = step.left_orders.get(given.fighter) if given.used else given.order
            old, new = (given.replaced, left) if self.redo else (left, given.replaced)
            if play.orders(given.standing).get(given.fighter) == old:
                play.set_order(given.fighter, new, given.standing)
                if not self.redo and (fighter := play.fight.get(given.fighter)):
                    tell_of_loss(play, fighter, given.order, "undone")

    def _rewind_misses(self, play: Play, step: Step) -> None:
        for user in step.missed:
            seat = play.table.seat(user)
            away = self.redo if user in step.marked_away else seat.away
            play.change_seat(user, missed=max(0, seat.missed + (1 if self.redo else -1)), away=away)


class AskToUndo(Rewind):
    """An undo that a player may not make, put to the GMs instead."""

    calls_everyone = False

    def require_own_step(self, play: Play) -> None:
        """Anyone who plays here may ask, about anyone's."""

    def perform(self, play: Play) -> None:
        user, table = play.actor.user, play.table
        assert user is not None
        if self.button and self.button.version < table.last_change:
            raise Refusal("Play has moved on since then, so that is no longer the latest step. Talk to your GM.")
        if table.undo_asked == table.last_change:
            raise Refusal("The GM has already been asked about that step, and has a button to allow it.")
        step = self.latest(play)
        verb, doer = step.verb, step.doer
        if table.suspended and _held_up(play):
            fighter = play.fight.get(table.suspended.doer)
            doer = fighter.name if fighter and in_sight(fighter) else None
            verb = "unfinished action" if doer else "step"
        play.change_table(undo_asked=table.last_change)
        play.emit(UndoAsked(user=user, change=table.last_change, verb=verb, doer=doer))
        play.summoned += table.gms


def _plays_here(play: Play) -> bool:
    return any(fighter.player == play.actor.user for fighter in (*play.fight.fighters, *play.fight.departed))


def _held_up(play: Play) -> bool:
    """Whether the newest thing done is an action that waits on a question."""
    return play.table.last_change > play.table.history.changed


def _can_be_undone(play: Play) -> bool:
    return _held_up(play) or play.table.history.current > play.table.history.oldest
