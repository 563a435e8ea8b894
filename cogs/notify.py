"""/notify: a DM when your turn comes."""

import discord
from discord import app_commands

from cogs.ui.desk import Desk, DeskCog, answered
from db.notices import Notices
from rules.embeds.cards import Card

_ON = (
    "DMs are **on**, in every server: one when a turn of yours with a deadline comes, and one at its reminder. "
    "Your privacy settings must allow DMs from the fight's server. `/notify dm:False` stops them."
)
_OFF = "DMs are **off**: you are pinged in the fight's channel only. `/notify dm:True` turns them on."


class NotifyCommand(DeskCog):
    def __init__(self, desk: Desk, notices: Notices) -> None:
        super().__init__(desk)
        self._notices = notices

    @app_commands.command()
    @answered
    async def notify(self, interaction: discord.Interaction, dm: bool | None = None) -> None:
        """Get a DM whenever a turn of yours with a deadline comes, and at its reminder.

        Args:
            dm: True for DMs, False for none. Leave it out to see which you have.
        """
        user = interaction.user.id
        if dm is None:
            dm = user in await self._notices.wanted([user])
        elif dm:
            await self._notices.start(user)
        else:
            await self._notices.stop(user)
        await self.desk.show(interaction, Card(content=_ON if dm else _OFF))
