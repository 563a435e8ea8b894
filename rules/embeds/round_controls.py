"""The buttons under a card, which in a declared round are a turn's own, laid out for turns that have yet to come."""

from collections.abc import Sequence

from rules.actions.rehearsal import Rehearsal
from rules.core.flow import declared
from rules.core.view import View, view
from rules.embeds import turn_controls
from rules.embeds.control import Control, with_extras
from rules.games.registry import SYSTEMS
from rules.model.table import Encounter

RESOLVE = Control("Resolve", "resolve", emoji="⏩")
CARRY_ON = Control("Carry on", "resolve", emoji="▶️", style="primary")
MY_TURN = Control("My turn", "myturn", emoji="📜")

Rows = Sequence[Sequence[Control]]


def controls(encounter: Encounter, seen: View, round_undone: bool = False) -> Rows:
    """A round's are for the players whom `seen` knows of. NPCs' are behind My turn, as they would show who is left."""
    fight, table = encounter.fight, encounter.table
    if table.unfinished or not declared.is_open(fight, table):
        return turn_controls.controls(encounter, seen)
    if declared.stunt(fight, table):
        return [[CARRY_ON._replace(label=RESOLVE.label) if round_undone else CARRY_ON, turn_controls.MORE]]
    known = {fighter.id for fighter in view(encounter).fighters if seen.viewer is None or seen.is_gm}
    known |= {fighter.id for fighter in seen.declarers}
    players = [fighter for fighter in declared.to_come(fight) if fighter.player and fighter.id in known]
    if not players:
        return [[MY_TURN._replace(style="primary"), RESOLVE, turn_controls.MORE]]
    if len({fighter.player for fighter in players}) == 1:  # one person's are declared a fighter at a time
        players = [min(players, key=lambda fighter: declared.is_in(table, fighter))]
    begun = Rehearsal(encounter, SYSTEMS[fight.system], players).encounter
    return with_extras(turn_controls.controls(begun, view(begun, seen.viewer)), [MY_TURN, RESOLVE])
