"""Routes a tap through the one table of verbs, `Desk.taps`, and fills it with those that stand for an action."""

from functools import partial

import discord
from discord.ext import commands

from cogs.ui.controls import FORMAT, Tap
from cogs.ui.desk import Desk, DeskCog
from rules.actions.base import STALE, Action
from rules.actions.casting import CastAgain, Dismiss
from rules.actions.deeds import Engage, Pass
from rules.actions.gm import PlayNpcs
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin, End
from rules.actions.moving import Walk
from rules.actions.orders import ClearOrders
from rules.actions.table import Resume
from rules.embeds.cards import Card
from rules.games.base import FromTap, Game
from rules.games.registry import SYSTEMS
from rules.model.table import Button
from rules.refusal import Refusal

_ACTIONS: dict[str, FromTap] = {
    "engage": lambda button, target: Engage(button=button, target=int(target) if target else None),
    "walk": Walk.picked,
    "pass": lambda button, _: Pass(button=button),
    "again": lambda button, targets: CastAgain(button=button, picked=tuple(map(int, targets.split()))),
    "dismiss": lambda button, _: Dismiss(button=button),
    "begin": lambda button, _: Begin(button=button),
    "end": lambda button, _: End(button=button),
    "resume": lambda button, _: Resume(button=button),
    "autoplay": lambda button, _: PlayNpcs(button=button),
    "undo": lambda button, _: Rewind(button=button),
    "redo": lambda button, _: Rewind(button=button, redo=True),
}


def action_for(game: Game, verb: str, argument: str, button: Button) -> Action | None:
    """What one tap would do, if it is an action by itself. Narrate offers each that is a fighter's."""
    return _ACTIONS[verb](button, argument) if verb in _ACTIONS else game.answer(verb, argument, button)


class Buttons(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {verb: self._ask_the_game for game in SYSTEMS.values() for verb in game.taps}
        desk.taps |= {verb: partial(self._act, action) for verb, action in _ACTIONS.items()}
        desk.taps |= {"page": self._turn_page, "unorder": self._clear_order}

    @commands.Cog.listener()
    async def on_tap(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.serve(interaction, lambda: self._route(interaction, tap))

    async def _route(self, interaction: discord.Interaction, tap: Tap) -> None:
        if tap.format > FORMAT:
            raise Refusal("That button is from a newer Quintain. /encounter status has fresh ones.")
        if tap.verb not in self.desk.taps:
            raise Refusal(STALE)
        await self.desk.taps[tap.verb](interaction, tap)

    async def _act(self, action: FromTap, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.act(interaction, action(tap.button, tap.argument))

    async def _clear_order(self, interaction: discord.Interaction, tap: Tap) -> None:
        clear = ClearOrders(button=tap.button, by=int(tap.argument), kind="next")
        await self.desk.act(interaction, clear, lambda _: Card(content="That order is cleared."))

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
