"""A person leaves a fight for good, because they have asked to be erased."""

from rules.actions.base import Action
from rules.core.play import Play
from rules.model.events import Forgotten
from rules.refusal import Refusal


class Forget(Action):
    """Their fighters go, so that nobody waits for them. Nothing that it logs may name them."""

    rouses = False
    calls_everyone = True
    encounter: int
    user: int
    fighters: frozenset[int]

    def perform(self, play: Play) -> None:
        if self.encounter != play.before.id:
            raise Refusal("A newer fight has this channel.")
        play.fight = play.fight.but(
            fighters=tuple(f for f in play.fight.fighters if f.player != self.user and f.id not in self.fighters)
        )
        play.change_table(gms=tuple(gm for gm in play.table.gms if gm != self.user))
        play.emit(Forgotten(no_gm=not play.table.gms))
