"""/plan: a GM's prepared encounters. Every answer is private."""

import asyncio

import discord
from discord import app_commands

from cogs.jobs.forecaster import TOO_LONG
from cogs.jobs.plan_forecaster import try_out
from cogs.ui import foes
from cogs.ui import plan_options as opt
from cogs.ui.controls import Tap
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered, download, responder_of
from cogs.ui.importing import read_aside
from cogs.ui.options import GAMES
from cogs.ui.origin import place_of
from cogs.ui.pictures import map_picture_of, with_map_picture
from rules.actions.arrivals import PlayPlan
from rules.actions.gm import Remove
from rules.actions.lifecycle import Open
from rules.campaign import plans
from rules.embeds.cards import Card
from rules.embeds.control import MENU_OPTIONS, Control
from rules.embeds.plans import list_page, plan_pages, trial_card
from rules.files.fights import read_fight, write_fight
from rules.games.registry import SYSTEMS
from rules.model.plan import Plan
from rules.parsing.names import clean_name, key
from rules.refusal import Refusal, counted, listing, quote
from rules.wording.text import bold

WHICH = "Which of your plans."


class PlanCommands(DeskCog):
    plan = app_commands.Group(name="plan", description="Prepare encounters in private, to use in any server.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._plans = desk.plans
        desk.pagers |= {"plans": self._list, "plan": self._page}
        desk.taps |= {"plan": self._picked, "planforecast": self._forecast_tapped, "planuse": self._use_tapped}

    @plan.command()
    @declared(foes.OPTIONS)
    @declared(foes.NAMING, before="side")
    @app_commands.describe(**foes.DESCRIBED, plan="A plan of yours, or a new name.", system="The game, for a new plan.")
    @app_commands.choices(system=GAMES)
    @answered
    async def add(
        self,
        interaction: discord.Interaction,
        /,
        plan: opt.NewPlanName,
        foe: opt.Foe,
        system: str | None = None,
        side: opt.Side | None = None,
        **typed: object,
    ) -> None:
        """Add a stock foe, or a sheet of yours, to a plan."""
        user, name = interaction.user.id, clean_name(plan)
        adding = await foes.adding(self.desk, interaction, foe, side, typed)

        def revise(old: Plan | None) -> Plan:
            if old and system not in (None, old.fight.system):
                raise Refusal(f"{old.name} is a plan for {old.fight.system}. Leave out system, or use another name.")
            if old is None and system is None:
                raise Refusal(f"{quote(name)} is a new plan, so say its game, with system: {listing(SYSTEMS, 'or')}.")
            return plans.edited(old or plans.begun(name, system or ""), adding, user, self.desk.dice)

        await self._show(interaction, await self._plans.save(user, name, revise), last=True)

    @plan.command()
    @app_commands.describe(plan="A name for it. One that you have used is replaced, and handed back as a file.")
    @answered
    async def save(self, interaction: discord.Interaction, plan: opt.NewPlanName) -> None:
        """GM: make a plan of this fight's NPCs, map and settings."""
        encounter, _ = await self.desk.look_as_gm(interaction)
        await self._keep(
            interaction, plans.made_of(plan, encounter.fight, encounter.table.handed_on, encounter.table.injuries)
        )

    @plan.command()
    @app_commands.describe(plan="Which one. A list of them all if left out.")
    @answered
    async def show(self, interaction: discord.Interaction, plan: opt.PlanName | None = None) -> None:
        """See a plan, or list them all."""
        await (self._list(interaction, 0, "") if plan is None else self._page(interaction, 0, plan))

    @plan.command()
    @app_commands.describe(plan=WHICH, target="A fighter in it, several with commas between, or a side.")
    @answered
    async def remove(self, interaction: discord.Interaction, plan: opt.PlanName, target: opt.Planned) -> None:
        """Take someone out of a plan."""
        user, known = interaction.user.id, await self._plans.get(interaction.user.id, plan)
        removal = Remove(target=target)
        left = await self._plans.save(
            user, known.name, lambda old: plans.edited(old or known, removal, user, self.desk.dice)
        )
        await self._show(interaction, left)

    @plan.command()
    @app_commands.describe(plan=WHICH)
    @answered
    async def delete(self, interaction: discord.Interaction, plan: opt.PlanName) -> None:
        """Delete a plan. You get it back as a file, in case you regret it."""
        user = interaction.user.id
        name = (await self._plans.named(user, plan)).name
        try:
            gone = await self._plans.get(user, name)
        except Refusal:
            await self._plans.delete(user, name)
            await self.desk.show(interaction, Card(content=f"Deleted {bold(name)}, which I could not read."))
            return
        file = await self._file(gone, user)
        await self._plans.delete(user, name)
        note = Card(content=f"Deleted {bold(name)}. To take that back, give this file to `/plan import`.")
        if not await responder_of(interaction).send(note, files={"deleted-plan.json": file}):
            await self._plans.save(user, name, lambda newer: newer or gone)  # the only copy was not handed over

    @plan.command()
    @app_commands.describe(plan=WHICH)
    @answered
    async def export(self, interaction: discord.Interaction, plan: opt.PlanName) -> None:
        """Get a plan as a JSON file, to keep or to give to another GM."""
        kept = await self._plans.get(interaction.user.id, plan)
        note = Card(content=f"{bold(kept.name)}, secrets and all. `/plan import` reads it.")
        await self.desk.show(interaction, note, {"plan.json": await self._file(kept, interaction.user.id)})

    @plan.command(name="import")
    @answered
    async def import_(
        self, interaction: discord.Interaction, file: discord.Attachment, plan: opt.NewPlanName | None = None
    ) -> None:
        """Read a plan from a file. An exported fight gives its NPCs, map and settings.

        Args:
            file: A file made by /plan export or /encounter export.
            plan: A name for it, if not the one in the file.
        """
        read = await read_aside(self.desk, read_fight, await download(file))
        if not (name := plan or read.plan or read.fight.name):
            raise Refusal("That file has no name in it. Give one, with plan. Nothing was imported.")
        fight = await with_map_picture(self.desk, read.fight, read.map_picture, interaction.user.id)
        await self._keep(interaction, plans.made_of(name, fight, read.settings, read.injuries), of=len(fight.fighters))

    @plan.command()
    @app_commands.describe(plan=WHICH)
    @answered
    async def forecast(self, interaction: discord.Interaction, plan: opt.PlanName) -> None:
        """Play a plan out many times against this channel's party, and see how hard it is."""
        await self._forecast(interaction, await self._plans.get(interaction.user.id, plan))

    @plan.command()
    @app_commands.describe(plan=WHICH)
    @answered
    async def play(self, interaction: discord.Interaction, plan: opt.PlanName) -> None:
        """GM: bring a plan's fighters into this fight, as a wave."""
        await self.desk.act(interaction, PlayPlan(plan=await self._plans.get(interaction.user.id, plan)))

    async def _file(self, plan: Plan, owner: int) -> bytes:
        picture = await map_picture_of(self.desk, plan.fight)
        return await asyncio.to_thread(write_fight, plan.staged(owner), picture, plan.name)

    async def _keep(self, interaction: discord.Interaction, plan: Plan, of: int | None = None) -> None:
        user, replaced = interaction.user.id, list[Plan | None]()

        def replace(old: Plan | None) -> Plan:
            replaced.append(old)
            return plan

        await self._plans.save(user, plan.name, replace)
        note, old = f"Saved {bold(plan.name)}.", replaced[0]
        if of is not None and (players := of - len(plan.fight.fighters)):
            note += f" It leaves out {counted(players, 'fighter')} that players ran."
        if old is None:
            await self._show(interaction, plan, note=note)
            return
        card = Card(plan_pages(plan)[0], f"{note} The plan that had this name is attached, for `/plan import`.")
        if not await responder_of(interaction).send(card, files={"replaced-plan.json": await self._file(old, user)}):
            await self._plans.save(user, plan.name, lambda _: old)  # the only copy was not handed over

    async def _list(self, interaction: discord.Interaction, index: int, _: str) -> None:
        kept = await self._plans.of(interaction.user.id)
        groups = list(discord.utils.as_chunks(kept, MENU_OPTIONS)) or [[]]
        options = tuple((p.name, p.name, p.system) for p in groups[min(index, len(groups) - 1)])
        rows = [[Control("See a plan", "plan", options=options)]] if options else []
        await self.desk.show_page(interaction, [list_page(g, len(kept)) for g in groups], "plans", index, rows=rows)

    async def _page(self, interaction: discord.Interaction, index: int, name: str) -> None:
        await self._show(interaction, await self._plans.get(interaction.user.id, name), index)

    async def _show(
        self, interaction: discord.Interaction, plan: Plan, index: int = 0, last: bool = False, note: str | None = None
    ) -> None:
        pages, buttons = plan_pages(plan), []
        if interaction.guild_id and plan.fight.fighters:
            use = Control("Open it here, with the party", "planuse", f"open {plan.name}", "▶️")
            if await self._fight_is_open(interaction):
                use = Control("Play it as a wave", "planuse", f"play {plan.name}", "▶️")
            buttons = [Control("Forecast it", "planforecast", plan.name, "🔮", "primary"), use]
        index = len(pages) - 1 if last else index
        await self.desk.show_page(interaction, pages, "plan", index, plan.name, beside=buttons, content=note)

    async def _fight_is_open(self, interaction: discord.Interaction) -> bool:
        try:
            return not (await self.desk.look(interaction))[0].closed
        except Refusal:
            return False

    async def _tapped(self, interaction: discord.Interaction, name: str) -> Plan:
        plan = await self._plans.get(interaction.user.id, name)
        if key(plan.name) != key(name):
            raise Refusal("That plan is gone. /plan show lists the rest.")
        return plan

    async def _picked(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._show(interaction, await self._tapped(interaction, tap.argument))

    async def _use_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        (how, _, name), card = tap.argument.partition(" "), interaction.message
        plan = await self._tapped(interaction, name)
        if how == "open":
            await self.desk.open(interaction, Open(system=plan.fight.system, plan=plan, carry=True))
        else:
            await self.desk.act(interaction, PlayPlan(plan=plan, card=card.id if card else None))

    async def _forecast_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._forecast(interaction, await self._tapped(interaction, tap.argument))

    async def _forecast(self, interaction: discord.Interaction, plan: Plan) -> None:
        user, place, encounters = interaction.user.id, place_of(interaction), self.desk.encounters
        here = await encounters.find(place.channel)
        state = plans.party_now(await encounters.party_state(place, user, plan.fight.system, here), here, plan)
        trial = await asyncio.to_thread(plans.trial, plan, state, user, self.desk.dice)
        tried = await self.desk.workers.run(try_out, trial, too_long=TOO_LONG)
        card = trial_card(plan, trial, tried.planned, tried.more, tried.fewer)
        await self.desk.show(
            interaction, Card(card.set_image(url="attachment://forecast.png")), {"forecast.png": tried.chart}
        )
