"""/fight: a fight in one line, with whatever this channel played last."""

from contextlib import suppress
from dataclasses import field

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.desk import DeskCog, answered
from cogs.ui.foe_lists import FoeList, arriving, bestiary_of
from cogs.ui.history import last_game
from cogs.ui.origin import place_of
from cogs.ui.slips import Request, note_request
from db.errors import UnreadableFight
from rules.actions.lifecycle import ALREADY_OPEN, Open, Pace
from rules.campaign.bestiary import Settled
from rules.games.registry import SYSTEMS
from rules.model.record import Record
from rules.model.table import Button, Encounter
from rules.parsing.foe_lists import read_list
from rules.parsing.names import key
from rules.refusal import Meaning, Refusal, Slip, Unclear
from rules.wording.text import sentence


class Asked(Record):
    """The command's options, and what has since been picked."""

    foes: str | None
    system: str | None
    pace: Pace | None
    name: str | None
    settled: Settled = field(default_factory=dict)
    reinforcing: Button | None = None


class FightCommand(DeskCog):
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
        await self._carry_out(interaction, Asked(foes=foes, system=system, pace=pace, name=name))

    async def _carry_out(self, interaction: discord.Interaction, asked: Asked) -> None:
        note_request(interaction, Request(vars(asked), lambda again, new: self._carry_out(again, asked.but(**new))))
        here = None
        with suppress(UnreadableFight):  # a new fight sets it aside
            here = await self.desk.encounters.find(place_of(interaction).channel)
        if here and (asked.reinforcing or here.fight.phase != "ended"):
            await self._reinforce(interaction, here, asked)
        else:
            await self._open(interaction, await self._game(interaction, asked), asked)

    async def _reinforce(self, interaction: discord.Interaction, here: Encounter, asked: Asked) -> None:
        user = interaction.user.id
        if not asked.foes or user not in here.table.gms:
            raise Refusal(ALREADY_OPEN)
        if not asked.reinforcing:
            into = Meaning("Bring them in as reinforcements", {"reinforcing": Button(here.id, here.version)})
            raise Slip("This channel already has a fight. To start another, end it first, or use a thread.", into)
        bestiary = await bestiary_of(self.desk, user, here.fight.system)
        foes = await arriving(self.desk, user, bestiary, bestiary.read(asked.foes, asked.settled))
        await self.desk.act(interaction, foes.but(button=asked.reinforcing))

    async def _game(self, interaction: discord.Interaction, asked: Asked) -> str:
        """A plan that leads the list says its own."""
        if asked.system:
            return asked.system
        last = await last_game(self.desk, interaction)
        plans = {plan.name: plan.system for plan in await self.desk.plans.of(interaction.user.id)} if asked.foes else {}
        first = key(read_list(asked.foes, plans)[0].name) if asked.foes else ""
        planned = next((system for name, system in plans.items() if key(name) == first), None)
        if last and planned and first in map(key, (await bestiary_of(self.desk, interaction.user.id, last)).sheets):
            return last
        if game := planned or last:
            return game
        games = {sentence(game.title): game for game in SYSTEMS.values()}
        raise Unclear(
            "Which game do you play here? I will remember it.",
            *(Meaning(title, {"system": game.key}) for title, game in games.items()),
            about={title: sentence(game.about) for title, game in games.items() if game.about},
        )

    async def _open(self, interaction: discord.Interaction, system: str, asked: Asked) -> None:
        user, parties = interaction.user.id, await self.desk.encounters.parties_at(place_of(interaction))
        carry = any(party.fight.system == system for party in parties)
        opening = Open(system=system, name=asked.name, pace=asked.pace, carry=carry)
        if asked.foes:
            bestiary = await bestiary_of(self.desk, user, system)
            opening = opening.against(
                await arriving(self.desk, user, bestiary, bestiary.read(asked.foes, asked.settled))
            )
        await self.desk.open(interaction, opening, begin=bool(asked.foes))
