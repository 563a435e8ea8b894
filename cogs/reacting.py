"""/ready and /protect: spending a turn on what happens in someone else's."""

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.desk import DeskCog, answered
from rules.actions.reacting import Protect, Ready
from rules.model.readied import TRIGGER_TEXT, TRIGGERS


class ReactingCommands(DeskCog):
    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def ready(
        self,
        interaction: discord.Interaction,
        when: app_commands.Range[str, 1, TRIGGER_TEXT],
        spell: opt.OwnSpell | None = None,
        target: opt.FighterName | None = None,
        weapon: opt.WeaponName | None = None,
        by: opt.By | None = None,
        say: opt.Speech | None = None,
    ) -> None:
        """Spend your action on one attack or spell, held until its moment.

        Args:
            when: attacks, casts and comes near happen by themselves. For any other words, you tap Now.
            spell: A saved spell to hold, in place of an attack.
            target: Whom you are waiting for. Any enemy in sight if left out.
            weapon: Draw this weapon first.
            say: Something to say as you wait.
        """
        await self.desk.act(interaction, Ready(when=when, spell=spell, target=target, weapon=weapon, by=by, say=say))

    @ready.autocomplete("when")
    async def _triggers(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        begun = [str(trigger) for trigger in TRIGGERS if trigger.startswith(typed.strip().lower())]
        words = begun or [typed[:TRIGGER_TEXT]]
        return [app_commands.Choice(name=text, value=text) for text in words]

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def protect(
        self,
        interaction: discord.Interaction,
        ally: opt.FighterName,
        by: opt.By | None = None,
        say: opt.Speech | None = None,
    ) -> None:
        """Spend your action to take the attacks aimed at an ally, until your next turn.

        Args:
            ally: Whom to stand in front of. Where there are distances, you must be beside them.
            say: Something to say as you step in.
        """
        await self.desk.act(interaction, Protect(ally=ally, by=by, say=say))
