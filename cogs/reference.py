"""Asking without acting: /odds, /rules and /help."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from cogs.jobs.chances import TOO_LONG
from cogs.turns import BY
from cogs.ui import options as opt
from cogs.ui.desk import Desk, DeskCog, answered
from cogs.ui.places import place_of
from rules.actions.base import own_fighter, require_standing
from rules.core import attacks, spell_odds
from rules.embeds import insight
from rules.embeds.cards import Card
from rules.embeds.help import commands_about, help_card
from rules.embeds.permissions import permissions_card
from rules.games.registry import SYSTEMS
from rules.insight import lookup
from rules.parsing.names import key
from rules.refusal import Refusal, quote


class ReferenceCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers["rules"] = self._show_topics

    async def _playing(self, interaction: discord.Interaction) -> str | None:
        with suppress(Refusal):
            return (await self.desk.look(interaction))[0].fight.system
        return None

    async def _show_topics(self, interaction: discord.Interaction, index: int, _: str) -> None:
        await self.desk.show_page(interaction, insight.rules_pages(await self._playing(interaction)), "rules", index)

    @app_commands.command()
    @app_commands.describe(by=BY)
    @answered
    async def odds(
        self,
        interaction: discord.Interaction,
        target: opt.FighterName,
        by: opt.By | None = None,
        weapon: opt.WeaponName | None = None,
    ) -> None:
        """See an attack's exact odds, in private, with stances, weapons and spells compared.

        Args:
            target: Whom you would attack.
            weapon: With which weapon.
        """
        encounter, seen = await self.desk.look(interaction)
        system, attacker, victim = SYSTEMS[encounter.fight.system], own_fighter(seen, by), seen.find(target)
        require_standing(attacker)
        attacks.require_target(attacker, victim)
        if seen.vitals(victim).life is None:
            raise Refusal(
                f"The odds would give away {victim.name}'s numbers. The GM can show them, "
                "with /encounter settings foe_life:numbers."
            )
        if weapon is not None:
            attacker = attacker.but(weapon=attacks.find_weapon(attacker, weapon))
        asked = (encounter.table.settings, encounter.fight, attacker, victim, weapon is not None)
        if system.slow_odds:
            ways = await self.desk.workers.run(system.odds_under, *asked, too_long=TOO_LONG)
        else:
            ways = system.odds_under(*asked)
        if weapon is None and attacker.sheet.spells:
            ways += await asyncio.to_thread(spell_odds.listed, encounter.fight, system, attacker, victim)
        await self.desk.show(interaction, Card(insight.odds_card(attacker, victim, ways, system)))

    @app_commands.command()
    @answered
    async def rules(self, interaction: discord.Interaction, topic: opt.RulesTopic | None = None) -> None:
        """Look up a rule, ruling, weapon, armour or stock foe, and see whether it is printed or ours.

        Args:
            topic: Any words, such as surprise, Spear or Troll.
        """
        if topic is None:
            await self._show_topics(interaction, 0, "")
        elif found := lookup.search(topic, await self._playing(interaction)):
            await self.desk.show(interaction, Card(insight.rules_card(found)))
        elif commands_about(topic, commands := opt.commands_of(interaction.client)):
            await self.desk.show(interaction, Card(help_card(topic, commands)))
        else:
            raise Refusal(f"I have nothing on {quote(topic)}. Try a single word, or a bare /rules for the list.")

    @app_commands.command()
    @answered
    async def help(self, interaction: discord.Interaction, topic: opt.HelpTopic | None = None) -> None:
        """Learn how to play, or to run a fight, in a minute.

        Args:
            topic: player, gm, by post, permissions, any command, or a word on a card.
        """
        if topic and len(key(topic)) > 3 and "permissions".startswith(key(topic)):
            await self.desk.show(interaction, Card(permissions_card(place_of(interaction))))
            return
        playing = await self._playing(interaction) if topic else None
        await self.desk.show(interaction, Card(help_card(topic, opt.commands_of(interaction.client), playing)))
