"""Undo and redo: a snapshot comes back as a new version. Old actions are never replayed."""

from dataclasses import field

from rules.actions.base import Action
from rules.core.play import Play, who
from rules.core.view import vitals
from rules.limits import UNDO_STEPS
from rules.model.events import LifeChanged, Rewound
from rules.model.fight import Fight
from rules.model.table import History, Step
from rules.refusal import Refusal


class Rewind(Action):
    """The store fills in the `snapshots` that `needs` names."""

    gm_only = True
    phases = ("setup", "fighting", "ended")
    rouses = False
    calls_everyone = True
    redo: bool = False
    snapshots: dict[int, tuple[Step, Fight]] = field(default_factory=dict)

    def needs(self, history: History) -> tuple[int, int]:
        return history.current, history.current + (1 if self.redo else -1)

    def perform(self, play: Play) -> None:
        history = play.table.history
        present, wanted = self.needs(history)
        if self.button and self.button.version < history.changed:
            raise Refusal("The fight has moved on since that button was made. Use /undo to take back the latest step.")
        if wanted > history.newest:
            raise Refusal("There is nothing to redo. /redo works only after /undo, until something new is done.")
        if wanted < history.oldest:
            raise Refusal(f"There is nothing more to undo: it reaches back {UNDO_STEPS} steps. Correct with /gm set.")
        (step, _), (_, restored) = self.snapshots[max(present, wanted)], self.snapshots[wanted]
        was, play.fight = play.fight, restored
        queued = play.table.queued
        if self.redo:
            queued = {id_: order for id_, order in queued.items() if step.used_orders.get(id_) != order}
        else:
            queued = step.used_orders | queued
        play.change_table(
            queued=queued,
            history=history.but(current=wanted, changed=play.version),
            rewound=True,
            attended_round=play.fight.round,
            paused="gm" if play.table.paused == "gm" else None,
        )
        play.called.update(fighter.id for fighter in play.fight.up)
        play.emit(Rewound(redo=self.redo, entry=step.entry, verb=step.verb, doer=step.doer))
        for fighter in play.public.fighters:
            old, now = was.get(fighter.id), vitals(fighter, play.table)
            then = vitals(old, play.table) if old and not old.hidden else now
            if then.condition != now.condition if now.veiled else then != now:
                play.emit(LifeChanged(who=who(fighter), how="set", vitals=now))
