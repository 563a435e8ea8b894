"""Autocomplete for plans, which needs no fight and no channel."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.app_commands import Transform

from cogs.ui.desk import Desk
from cogs.ui.options import Suggested, as_typed, completed, stock_found
from rules.games.registry import SYSTEMS
from rules.model.fight import FOES, PARTY
from rules.model.plan import Plan
from rules.parsing.names import suggest
from rules.refusal import Refusal


async def _plans(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return [plan.name for plan in await desk.plans.of(interaction.user.id)]


async def _plans_or_new(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """What was typed comes first, so that a new name is never swapped for an old one that resembles it."""
    return [*as_typed(typed), *suggest(typed, await _plans(desk, interaction, typed))]


async def _named(desk: Desk, interaction: discord.Interaction) -> Plan:
    return await desk.plans.get(interaction.user.id, interaction.namespace.plan or "")


async def _foes(desk: Desk, interaction: discord.Interaction, typed: str) -> Iterable[str]:
    """Until the plan's game is known, this channel's, or every game's if that has no such foe."""
    user, system = interaction.user.id, interaction.namespace.system
    with suppress(Refusal):
        system = system or (await desk.plans.named(user, interaction.namespace.plan or "")).system
    own = await desk.sheets.of(user)

    def of(*games: str) -> list[str]:
        return [name for game in games for name in stock_found(SYSTEMS[game], own, SYSTEMS[game].foes, typed)]

    if system in SYSTEMS:
        return of(system)
    here = await desk.playing(interaction)
    return (of(here) if here else []) or of(*SYSTEMS)


async def _sides(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    sides = [FOES, PARTY]
    with suppress(Refusal):
        sides += [fighter.side for fighter in (await _named(desk, interaction)).fight.fighters]
    return sides


async def _planned(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    return completed(typed, [fighter.name for fighter in (await _named(desk, interaction)).fight.fighters])


PlanName = Transform[str, Suggested(_plans)]
NewPlanName = Transform[str, Suggested(_plans_or_new, filtered=True)]
Foe = Transform[str, Suggested(_foes, filtered=True)]
Side = Transform[str, Suggested(_sides)]
Planned = Transform[str, Suggested(_planned, filtered=True)]
