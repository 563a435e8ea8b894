"""A plan, brought into a fight that is already open."""

from rules.actions.base import Action
from rules.core import roster
from rules.core.play import Play, who
from rules.model.events import Joined
from rules.model.plan import Plan
from rules.refusal import Refusal


class PlayPlan(Action):
    verb = "arrival"
    gm_only = True
    plan: Plan

    @property
    def private(self) -> bool:
        return True

    def perform(self, play: Play) -> None:
        planned = self.plan.fight
        if planned.system != play.system.key:
            raise Refusal(f"That plan is for {planned.system}, and this is a {play.system.key} fight. Choose another.")
        if not planned.fighters:
            raise Refusal("That plan has nobody in it. Fill it with /plan add.")
        roster.require_room(play, len(planned.fighters))
        grid, own = play.fight.grid, planned.grid
        squares_hold = grid and (own is None or (own.width, own.height) == (grid.width, grid.height))
        packs: dict[int, int] = {}
        for fighter in sorted(planned.fighters, key=lambda fighter: fighter.id):
            if fighter.pack is not None:
                fighter = fighter.but(pack=packs.setdefault(fighter.pack, play.table.next_id))
            if fighter.position == planned.starting_position(fighter.side):
                fighter = fighter.but(position=play.fight.starting_position(fighter.side))
            if not squares_hold:
                fighter = fighter.but(square=None)
            roster.admit(
                play, fighter, lambda f: Joined(who=who(f), side=f.side, initiative=f.initiative, square=f.square)
            )
