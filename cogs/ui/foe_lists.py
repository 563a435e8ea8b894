"""A typed list of foes: its autocomplete, and the arrivals that it stands for."""

from collections.abc import Sequence

import discord
from discord.app_commands import Transform

from cogs.ui.desk import Desk
from cogs.ui.history import last_game
from cogs.ui.options import Suggested
from rules.actions.arrivals import Reinforce
from rules.campaign.bestiary import Bestiary, Wanted
from rules.games.registry import SYSTEMS
from rules.parsing import foe_lists


async def bestiary_of(desk: Desk, user: int, system: str) -> Bestiary:
    plans = {plan.name: plan.fighters for plan in await desk.plans.of(user) if plan.system == system}
    return Bestiary(SYSTEMS[system], await desk.sheets.of(user), plans)


async def arriving(desk: Desk, user: int, bestiary: Bestiary, wanted: Sequence[Wanted]) -> Reinforce:
    plans = {name: await desk.plans.get(user, name) for name in {foe.name for foe in wanted} & bestiary.plans.keys()}
    return Reinforce(arrivals=bestiary.arrivals(wanted, plans))


async def _completions(desk: Desk, interaction: discord.Interaction, typed: str) -> list[str]:
    """A list that already means something comes first, so that "2 guards" is never swapped for one kind of guard."""
    if len(typed) > foe_lists.LONGEST:
        return []
    game = interaction.namespace.system if interaction.namespace.system in SYSTEMS else None
    game = game or await last_game(desk, interaction)
    bestiaries = [await bestiary_of(desk, interaction.user.id, each) for each in ([game] if game else SYSTEMS)]
    before, name = foe_lists.last_item(typed)
    completed = [before + found for bestiary in bestiaries for found in bestiary.search(name)]
    whole = foe_lists.read_item(name).name
    stands = any(foe_lists.find(whole, bestiary.names).sure for bestiary in bestiaries)
    return [typed, *completed] if stands else completed


FoeList = Transform[str, Suggested(_completions, filtered=True)]
