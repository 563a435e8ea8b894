"""The commands that games declare for themselves, and asking this channel's game for an action by name."""

from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog
from rules.actions.base import Action
from rules.games.base import Command
from rules.games.registry import SYSTEMS
from rules.parsing.values import read_values
from rules.refusal import Refusal


async def action_of(
    desk: Desk, interaction: discord.Interaction, name: str, lacking: str | None = None
) -> Callable[..., Action]:
    """`lacking` is the refusal in a game that has no such action, if there is better advice than the usual."""
    game = SYSTEMS[(await desk.look_about(interaction))[0].fight.system]
    if name not in game.actions:
        usual = f"That is for another game, and this fight is in {game.title}. /help has what works here."
        raise Refusal(lacking or usual)
    return game.actions[name]


class GameCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.declared = [self._built(command) for game in SYSTEMS.values() for command in game.commands]

    def _built(self, command: Command) -> app_commands.Command[Any, ..., None]:
        @app_commands.describe(by=opt.BY)
        async def callback(interaction: discord.Interaction, /, by: opt.By | None = None, **typed: object) -> None:
            async def work() -> None:
                action = await action_of(self.desk, interaction, command.name)
                await self.desk.act(
                    interaction, action(by=by, **read_values({**command.needed, **command.optional}, typed))
                )

            await self.desk.serve(interaction, work)

        ahead = {option: column for option, column in command.optional.items() if option in command.before_by}
        full = declared(command.optional)(declared(ahead, "by", command.needed)(callback))
        return app_commands.Command(name=command.name, description=command.about, callback=full)
