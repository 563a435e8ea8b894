"""Taps that open a menu or a form on the way to an action."""

from collections.abc import Callable

import discord

from cogs.ui.desk import Desk
from rules.actions.base import tapped_for
from rules.actions.table import SetAway
from rules.core.view import view
from rules.model.fight import Fighter
from rules.model.table import Button, Encounter
from rules.refusal import Refusal


async def attempted_for(
    desk: Desk,
    interaction: discord.Interaction,
    encounter: Encounter,
    button: Button,
    suits: Callable[[Fighter], bool] = lambda _: True,
) -> Fighter:
    """Whom the tap is for. Like any attempt to act, one that is refused still ends its user's absence."""
    user = interaction.user.id
    try:
        return tapped_for(encounter.fight, encounter.table, view(encounter, user), button, suits)
    except Refusal as refusal:
        if encounter.closed or not encounter.table.seat(user).away:
            raise
        await desk.act(interaction, SetAway(away=False))
        raise Refusal(f"You are back, and will be waited for again. {refusal}") from None
