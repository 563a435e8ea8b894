"""The options that /gm add and /plan add share."""

from collections.abc import Mapping

import discord

from cogs.ui.desk import Desk
from rules import limits
from rules.actions.arrivals import FOES_LIFE, AddFoes
from rules.campaign.declarations import fighter_options
from rules.insight.scope import only
from rules.parsing.names import clean_name
from rules.parsing.values import Column, read_values, whole, yes_or_no

DESCRIBED = {"foe": "Which one.", "side": "Whose side they are on. The foes' if left out."}
NAMING = {
    "count": Column("Count", whole(1, limits.FIGHTERS), about="How many. They are numbered for you."),
    "name": Column("Name", clean_name, about="What to call them in the fight."),
}
_PLACING = {
    **NAMING,
    "hidden": Column("Hidden", yes_or_no, about="Keep them secret until they attack."),
    "initiative": Column(
        "Initiative", whole(-limits.MODIFIER, limits.MODIFIER), about="Their initiative total. Rolled if left out."
    ),
    "position": Column(
        "Position",
        whole(-limits.FEET, limits.FEET),
        about=only("position", "where they stand, in feet. The party starts at 0."),
    ),
    "square": Column(
        "Square", clean_name, about="On a map: where they stand, such as D7. With their side if left out."
    ),
    "together": Column("Together", yes_or_no, about="They share one initiative roll, whenever it is rolled."),
    "fixed": Column("Fixed", yes_or_no, about="Their initiative is never rolled again, as for a hazard."),
}
OPTIONS = {**_PLACING, **fighter_options(), **FOES_LIFE}  # all but `NAMING` go after side


async def adding(
    desk: Desk, interaction: discord.Interaction, foe: str, side: str | None, typed: Mapping[str, object]
) -> AddFoes:
    own_sheets = await desk.sheets.of(interaction.user.id)
    placing = read_values(_PLACING, {option: value for option, value in typed.items() if option in _PLACING})
    of_sheet = {option: value for option, value in typed.items() if option not in _PLACING}
    return AddFoes(foe=foe, side=side, own_sheets=own_sheets, options=of_sheet, **placing)
