"""/undo and /redo, and a player's asking the GM for one."""

import discord
from discord import app_commands

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from rules.actions.history import AskToUndo, NeedsTheGm, Rewind
from rules.embeds.cards import Card
from rules.embeds.control import Control


class UndoCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"askundo": self._ask, "allowundo": self._allow}

    @app_commands.command()
    @answered
    async def undo(self, interaction: discord.Interaction) -> None:
        """Take back the last step, and all that followed from it. A player may have to ask the GM."""
        try:
            await self.desk.act(interaction, Rewind())
        except NeedsTheGm as refusal:
            ask = Control("Ask the GM", "askundo", emoji="🙋", style="primary")
            await responder_of(interaction).send(Card(content=str(refusal), controls=[[ask]]), refusal.encounter)

    @app_commands.command()
    @answered
    async def redo(self, interaction: discord.Interaction) -> None:
        """GM: put back what you just undid, with the same dice."""
        await self.desk.act(interaction, Rewind(redo=True))

    async def _ask(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, AskToUndo(button=tap.button))

    async def _allow(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, Rewind(button=tap.button, allowing=int(tap.argument)))
