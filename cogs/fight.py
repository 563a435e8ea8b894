"""/fight: a fight in one line, with whatever this channel played last."""

from contextlib import suppress
from typing import cast

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, is_from_private_card, responder_of
from cogs.ui.fight_line import FightLine, question_card, reinforcements_card
from cogs.ui.foe_lists import FoeList, arriving, bestiary_of
from cogs.ui.history import last_game
from cogs.ui.origin import place_of
from db.errors import AlreadyDone, UnreadableFight
from rules.actions.arrivals import Reinforce
from rules.actions.lifecycle import ALREADY_OPEN, Open, Pace
from rules.campaign.bestiary import Settled
from rules.embeds.cards import Card
from rules.games.registry import SYSTEMS
from rules.model.table import Button, Encounter
from rules.parsing.foe_lists import read_list
from rules.parsing.names import key
from rules.refusal import Refusal, Unclear
from rules.wording.text import sentence


class FightCommand(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"fight": self._carry_on}

    @app_commands.command()
    @app_commands.choices(system=opt.GAMES)
    @answered
    async def fight(
        self,
        interaction: discord.Interaction,
        foes: FoeList | None = None,
        system: str | None = None,
        pace: Pace | None = None,
        name: opt.Name | None = None,
    ) -> None:
        """Start a fight here, with you as its GM, and this channel's party and settings.

        Args:
            foes: Such as: 3 guards and a hidden troll. Stock foes, or your own sheets and plans.
            system: The game. This channel's last if left out.
            pace: live: one by one. post: allies together, a day a turn. declared: all post once, a day a round.
            name: A title for the fight.
        """
        await self._carry_out(interaction, FightLine(interaction.id, foes, system, pace, name))

    async def _carry_on(self, interaction: discord.Interaction, tap: Tap) -> None:
        assert interaction.message is not None
        line = FightLine.read(interaction.message, tap)
        await self._carry_out(interaction, line, tap.button if tap.button.encounter else None)

    async def _carry_out(self, interaction: discord.Interaction, line: FightLine, into: Button | None = None) -> None:
        """`into` is the fight that they have agreed to reinforce."""
        here = None
        with suppress(UnreadableFight):  # a new fight sets it aside
            here = await self.desk.encounters.find(place_of(interaction).channel)
        if here and (into or here.fight.phase != "ended"):
            await self._reinforce(interaction, here, line, into)
        elif system := await self._game(interaction, line):
            await self._open(interaction, system, line._replace(system=system))
        else:
            games = [
                (sentence(game.title), line._replace(system=game.key), sentence(game.about or ""))
                for game in SYSTEMS.values()
            ]
            await self._ask(interaction, question_card("Which game do you play here? I will remember it.", line, games))

    async def _ask(self, interaction: discord.Interaction, card: Card, into: Encounter | None = None) -> None:
        await responder_of(interaction).send(card, into, in_place=is_from_private_card(interaction))

    async def _reinforce(
        self, interaction: discord.Interaction, here: Encounter, line: FightLine, into: Button | None
    ) -> None:
        if not line.foes or interaction.user.id not in here.table.gms:
            raise Refusal(ALREADY_OPEN)
        if not into:
            await self._ask(interaction, reinforcements_card(line), here)
            return
        into.require_fight(here.id)
        if foes := await self._foes(interaction, here.fight.system, line, here):
            try:
                await self.desk.act(interaction, foes.but(button=into), once=line.id)
            except AlreadyDone:
                raise Refusal(
                    "That button has been used, and counts once. If it was undone, use /redo or a new /fight."
                ) from None

    async def _game(self, interaction: discord.Interaction, line: FightLine) -> str | None:
        """A plan that leads the list says its own."""
        if line.system:
            return line.system
        last = await last_game(self.desk, interaction)
        plans = {plan.name: plan.system for plan in await self.desk.plans.of(interaction.user.id)} if line.foes else {}
        first = key(read_list(line.foes, plans)[0].name) if line.foes else ""
        planned = next((system for name, system in plans.items() if key(name) == first), None)
        if last and planned and first in map(key, (await bestiary_of(self.desk, interaction.user.id, last)).sheets):
            return last
        return planned or last

    async def _foes(
        self, interaction: discord.Interaction, system: str, line: FightLine, into: Encounter | None = None
    ) -> Reinforce | None:
        """Reads the list with the picks so far. None if something is still unclear, and has been asked about."""
        bestiary = await bestiary_of(self.desk, interaction.user.id, system)
        settled: Settled = {}
        so_far = line._replace(picks="")
        while True:
            try:
                return await arriving(self.desk, interaction.user.id, bestiary, bestiary.read(line.foes or "", settled))
            except Unclear as unclear:
                ways = {label: so_far.with_pick(label) for label, _ in unclear.meanings}
                taken = next((m for m in unclear.meanings if line.picks.startswith(ways[m.label].picks)), None)
                if not taken:
                    answers = [(label, way, unclear.about.get(label, "")) for label, way in ways.items()]
                    await self._ask(interaction, question_card(str(unclear), so_far, answers), into)
                    return None
                so_far, settled = ways[taken.label], cast(Settled, taken.changes["settled"])

    async def _open(self, interaction: discord.Interaction, system: str, line: FightLine) -> None:
        parties = await self.desk.encounters.parties_at(place_of(interaction))
        carry = any(party.fight.system == system for party in parties)
        opening = Open(system=system, name=line.name, pace=line.pace, carry=carry)
        if not line.foes:
            await self.desk.open(interaction, opening)
        elif foes := await self._foes(interaction, system, line):
            await self.desk.open(interaction, opening.against(foes), begin=True)
