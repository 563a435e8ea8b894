"""/check: the GM asks several fighters for one roll, on one card."""

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered
from rules import limits
from rules.actions.checks import CallCheck, RollCheck
from rules.embeds.checks import check_pages
from rules.refusal import Refusal


class CheckCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps["check"] = self._roll_tapped
        desk.pagers["check"] = self._show_results

    @app_commands.command()
    @answered
    async def check(
        self,
        interaction: discord.Interaction,
        dice: str,
        who: opt.Targets | None = None,
        reason: app_commands.Range[str, 1, limits.CHECK_REASON] | None = None,
        secret: bool = False,
    ) -> None:
        """GM: ask for a roll, in a fight or between fights. Each player taps Roll, and NPCs roll at once.

        Args:
            dice: What each rolls, such as d20+5 vs 15 or perception dc 15. Values come from each one's sheet.
            who: A fighter, several with commas between, or a side. The party if left out.
            reason: What it is for, such as Climb.
            secret: Keep the dice and the verdicts to yourself. Each roller sees only their own total.
        """
        await self.desk.act(interaction, CallCheck(dice=dice, who=who, reason=reason, secret=secret))

    async def _roll_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        number, _, apart = tap.argument.partition(" ")
        await self.desk.act(interaction, RollCheck(button=tap.button, number=int(number), on_its_card=not apart))

    async def _show_results(self, interaction: discord.Interaction, index: int, number: str) -> None:
        encounter, seen = await self.desk.look(interaction)
        call = next((call for call in encounter.fight.checks if call.number == int(number)), None)
        if call is None:
            raise Refusal("That check has been undone, or later ones have closed it. /encounter log has its rolls.")
        await self.desk.show_page(interaction, check_pages(encounter, call, seen), "check", index, number, encounter)
