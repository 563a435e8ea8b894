"""The setup card's buttons."""

from rules.embeds.control import Control, Rows
from rules.model.table import Encounter

JOIN = Control("Join", "join", emoji="➕", style="success")
BEGIN = Control("Begin", "begin", "", "▶️", "primary")
AMBUSH = Control("Ambush", "ambush", emoji="🗡️")


def setup_controls(encounter: Encounter, *extras: Control) -> Rows:
    """The players' row, and the GM's."""
    fight, link = encounter.fight, encounter.table.link
    row = [JOIN]
    if link and not set(link.waiting) <= set(fight.called):
        row.insert(0, Control("Bring the party", "bring", emoji="⛺", style="success"))
    if fight.grid:
        row.append(Control("Show map", "map", emoji="🗺️"))
    return [[*row, *extras], [BEGIN, Control("Add foes", "foes", emoji="👹"), AMBUSH]]
