"""The button that shows someone their own part of a declared round."""

import discord

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, responder_of
from rules.embeds import declarations


class Declaring(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps["myturn"] = self._show

    async def _show(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look(interaction, tap)
        await responder_of(interaction).send(declarations.my_turn(encounter, seen), encounter)
