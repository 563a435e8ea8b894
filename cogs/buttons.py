"""Routes a tap: to the action that it stands for, or to the cog that asked for its verb."""

import discord
from discord.ext import commands

from cogs.ui.controls import FORMAT, Tap
from cogs.ui.desk import DeskCog
from rules.actions.base import STALE, Action
from rules.actions.deeds import Engage, Pass
from rules.actions.gm import PlayNpcs, RecordInjury
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.orders import ClearOrders
from rules.actions.table import Resume
from rules.games.registry import SYSTEMS
from rules.refusal import Refusal


class Buttons(DeskCog):
    @commands.Cog.listener()
    async def on_tap(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.serve(interaction, lambda: self._route(interaction, tap))

    async def _route(self, interaction: discord.Interaction, tap: Tap) -> None:
        if tap.format > FORMAT:
            raise Refusal("That button is from a newer Quintain. /encounter status has fresh ones.")
        if tap.verb == "page":
            if tap.button.encounter:
                await self.desk.look(interaction, tap)
            topic, index, *argument = tap.argument.split(" ", 2)
            await self.desk.pagers[topic](interaction, int(index), "".join(argument))
        elif tap.verb in self.desk.taps:
            await self.desk.taps[tap.verb](interaction, tap)
        else:
            await self.desk.act(interaction, await self._action(interaction, tap))

    async def _action(self, interaction: discord.Interaction, tap: Tap) -> Action:
        button, argument = tap.button, tap.argument
        match tap.verb:
            case "engage":
                return Engage(button=button, target=int(argument) if argument else None)
            case "pass":
                return Pass(button=button)
            case "begin":
                return Begin(button=button)
            case "end":
                return End(button=button)
            case "resume":
                return Resume(button=button)
            case "unorder":
                return ClearOrders(button=button, by=int(argument), kind="next")
            case "autoplay":
                return PlayNpcs(button=button)
            case "undo" | "redo":
                return Rewind(button=button, redo=tap.verb == "redo")
            case "injury":
                victim, entry = map(int, argument.split())
                return RecordInjury(button=button, victim=victim, entry=entry)
        encounter, _ = await self.desk.look(interaction, tap)
        if action := SYSTEMS[encounter.fight.system].answer(tap.verb, argument, button):
            return action
        raise Refusal(STALE)
