"""Asking without acting: /odds, /rules and /help."""

import asyncio

import discord
from discord import app_commands

from cogs.jobs.chances import TOO_LONG
from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from cogs.ui.origin import access_of
from rules.actions.base import own_fighter, require_standing
from rules.core import attacks
from rules.core.magic import spell_odds
from rules.embeds import insight
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.help import PERMISSIONS, commands_about, help_page, ways_on
from rules.embeds.help_answers import answers_to
from rules.embeds.permissions import permissions_card
from rules.games.registry import SYSTEMS
from rules.insight import lookup
from rules.parsing.names import key
from rules.refusal import Refusal, quote


class ReferenceCommands(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers["rules"] = self._show_topics
        desk.taps["help"] = self._help_tapped

    async def _show_topics(self, interaction: discord.Interaction, index: int, every: str) -> None:
        playing = None if every else await self.desk.playing(interaction)
        beside = [Control("Other games' rules", "page", "rules 0 every")] if playing else []
        await self.desk.show_page(interaction, insight.rules_pages(playing), "rules", index, every, beside=beside)

    @app_commands.command()
    @app_commands.describe(by=opt.BY)
    @answered
    async def odds(
        self,
        interaction: discord.Interaction,
        target: opt.FighterName,
        by: opt.By | None = None,
        weapon: opt.WeaponName | None = None,
    ) -> None:
        """See an attack's exact odds, in private, with each way of making it compared.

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
            ways = await self.desk.workers.run(system.attack_odds, *asked, too_long=TOO_LONG)
        else:
            ways = system.attack_odds(*asked)
        if weapon is None and attacker.sheet.spells:
            ways += await asyncio.to_thread(spell_odds.listed, encounter.fight, system, attacker, victim)
        await self.desk.show(interaction, Card(insight.odds_card(attacker, victim, ways, system)))

    @app_commands.command()
    @answered
    async def rules(self, interaction: discord.Interaction, topic: opt.RulesTopic | None = None) -> None:
        """Look up a rule, a ruling or a word on a card, and see whether it is printed or ours.

        Args:
            topic: Any words, such as surprise or healing.
        """
        if topic is None:
            await self._show_topics(interaction, 0, "")
            return
        playing, commands = await self.desk.playing(interaction), opt.commands_of(interaction.client)
        if found := lookup.search_in(topic, playing):
            await self.desk.show(interaction, Card(insight.rules_card(found)))
        elif answers_to(topic, playing) or commands_about(topic, commands, playing):
            await self.desk.show(interaction, help_page(topic, commands, playing))
        else:
            raise Refusal(f"I have nothing on {quote(topic)}. Try a single word, or a bare /rules for the list.")

    @app_commands.command()
    @answered
    async def help(self, interaction: discord.Interaction, topic: opt.HelpTopic | None = None) -> None:
        """Learn how to play, or to run a fight, in a minute.

        Args:
            topic: A question, such as how do I attack. Or a command, or a word on a card.
        """
        await self.desk.show(interaction, await self._help(interaction, topic))

    async def _help_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        await responder_of(interaction).send(await self._help(interaction, tap.argument), in_place=True)

    async def _help(self, interaction: discord.Interaction, topic: str | None) -> Card:
        playing = await self.desk.playing(interaction)
        if topic and len(key(topic)) > 3 and PERMISSIONS.startswith(key(topic)):
            return Card(permissions_card(access_of(interaction)), controls=ways_on(playing))
        return help_page(topic, opt.commands_of(interaction.client), playing)
