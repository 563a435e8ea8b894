"""The buttons for someone's own part of a declared round."""

import discord

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, responder_of
from rules.actions.declaring import TakeBack
from rules.embeds import declarations


class Declaring(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"myturn": self._show, "undeclare": self._take_back}

    async def _show(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, seen = await self.desk.look(interaction, tap)
        await responder_of(interaction).send(declarations.my_turn(encounter, seen), encounter)

    async def _take_back(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, TakeBack(button=tap.button, fighter=int(tap.argument)))
