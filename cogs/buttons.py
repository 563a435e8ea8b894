"""Routes a tap through the one table of verbs, `Desk.taps`, and fills it with those that stand for an action."""

from functools import partial

import discord

from cogs.ui.controls import FORMAT, Tap, tap_of
from cogs.ui.desk import Desk, DeskCog
from rules.actions.base import STALE
from rules.choices import verbs
from rules.games.base import FromTap
from rules.games.registry import SYSTEMS
from rules.refusal import Refusal


class Buttons(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {verb: self._ask_the_game for game in SYSTEMS.values() for verb in game.taps}
        desk.taps |= {verb: partial(self._act, action) for verb, action in verbs.SHARED.items()}
        desk.taps |= {"page": self._turn_page}

    async def receive(self, interaction: discord.Interaction) -> None:
        if tap := tap_of(interaction):
            await self.desk.serve(interaction, lambda: self._route(interaction, tap))

    async def _route(self, interaction: discord.Interaction, tap: Tap) -> None:
        if tap.format > FORMAT:
            raise Refusal("That button is from a newer Quintain. /encounter status has fresh ones.")
        if tap.verb not in self.desk.taps:
            raise Refusal(STALE)
        await self.desk.taps[tap.verb](interaction, tap)

    async def _act(self, action: FromTap, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, action(tap.button, tap.argument))

    async def _ask_the_game(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, _ = await self.desk.look(interaction, tap)
        if not (action := SYSTEMS[encounter.fight.system].answer(tap.verb, tap.argument, tap.button)):
            raise Refusal(STALE)
        await self.desk.act(interaction, action)

    async def _turn_page(self, interaction: discord.Interaction, tap: Tap) -> None:
        if tap.button.encounter:
            await self.desk.look(interaction, tap)
            interaction.extras["page"] = tap
        topic, index, *argument = tap.argument.split(" ", 2)
        await self.desk.pagers[topic](interaction, int(index), "".join(argument))
