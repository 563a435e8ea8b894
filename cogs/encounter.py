"""/encounter: a fight from its opening to its end."""

import asyncio
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from cogs.jobs.forecaster import run_forecast
from cogs.ui import logs
from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered, download
from cogs.ui.history import last_game, past_fight, show_history
from cogs.ui.importing import read_aside
from cogs.ui.pictures import map_picture_of, with_map_picture
from cogs.ui.plan_options import PlanName
from rules.actions.base import NOT_NOW
from rules.actions.lifecycle import Begin, End, Open, Pace
from rules.actions.table import AppointGm, Configure, Pause, Resume
from rules.campaign.declarations import setting_options
from rules.core.flow import waiting
from rules.core.view import view
from rules.embeds import status
from rules.embeds.cards import Card, entry_pages
from rules.embeds.import_cards import notes_card
from rules.embeds.insight import forecast_card
from rules.embeds.party import past_fight_card
from rules.embeds.round_controls import controls
from rules.embeds.turn_controls import rewinds
from rules.files.fights import read_fight_noting, write_fight
from rules.files.maps import picture_as_text
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.table import TurnOrder
from rules.parsing.durations import parse_deadline
from rules.parsing.zones import parse_zone
from rules.refusal import Refusal, listing


class EncounterCommands(DeskCog):
    encounter = app_commands.Group(name="encounter", description="Start, run and end this channel's fight.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers |= {"status": self._show_status, "entry": self._show_entry, "history": partial(show_history, desk)}
        desk.taps |= {
            "oldlog": partial(self._past_log, "markdown"),
            "story": partial(self._past_log, "story"),
            "sharedstory": partial(self._past_log, "share"),
        }

    @encounter.command()
    @app_commands.describe(
        system=f"The game: {listing(SYSTEMS, 'or')}. /help says what each is.",
        distance=only("encounter new distance", "how many feet from the party the other sides start."),
    )
    @app_commands.choices(system=opt.GAMES)
    @answered
    async def new(
        self,
        interaction: discord.Interaction,
        system: str | None = None,
        name: opt.Name | None = None,
        pace: Pace | None = None,
        distance: opt.Feet = 0,
        carry: bool = False,
        plan: PlanName | None = None,
    ) -> None:
        """Open a fight in this channel or thread, with you as its GM.

        Args:
            name: A title for the fight.
            pace: live: one by one. post: allies together, a day a turn. declared: all post once, a day a round.
            carry: Bring this channel's party, with its wounds, and its last game, settings and co-GMs.
            plan: Start from a plan of yours, which also says the game. Its name stays secret.
        """
        planned = None if plan is None else await self.desk.plans.get(interaction.user.id, plan)
        game = system or (planned.fight.system if planned else None)
        if not (game := game or (await last_game(self.desk, interaction) if carry else None)):
            raise Refusal(f"Say which game, with system: {listing(SYSTEMS, 'or')}. Or name a plan of yours.")
        opening = Open(system=game, name=name, pace=pace, distance=distance, carry=carry, plan=planned)
        await self.desk.open(interaction, opening)

    @encounter.command()
    @answered
    async def begin(self, interaction: discord.Interaction, surprise: opt.Targets | None = None) -> None:
        """GM: roll initiative and start the first turn.

        Args:
            surprise: Who gets a surprise round first: a side, then with commas anyone who saw it coming.
        """
        await self.desk.act(interaction, Begin(surprise=surprise))

    @encounter.command()
    @answered
    async def status(self, interaction: discord.Interaction) -> None:
        """See how the fight stands, in private, with fresh buttons. A GM sees everything."""
        await self._show_status(interaction, 0, "")

    async def _show_status(self, interaction: discord.Interaction, index: int, _: str) -> None:
        encounter, seen = await self.desk.look(interaction)
        awaited = waiting.awaited(encounter.fight, encounter.table)
        for_anyone = encounter.fight.phase == "setup" or encounter.fight.decided
        theirs = seen.is_gm or for_anyone or seen.declarers or any(fighter.player == seen.viewer for fighter in awaited)
        pages = status.status_pages(encounter, seen, self.desk.encounters.now())
        rows = controls(encounter, seen) if theirs else []
        await self.desk.show_page(
            interaction,
            pages,
            "status",
            index,
            encounter=encounter,
            rows=rows,
            beside=rewinds(encounter) if seen.is_gm else [],
            content=status.people(encounter, seen),
        )

    async def _show_entry(self, interaction: discord.Interaction, index: int, number: str) -> None:
        encounter, seen = await self.desk.look(interaction)
        entry = await self.desk.encounters.records.entry(encounter.id, int(number))
        if entry is None:
            raise Refusal("I can't read that part of the log. /encounter log has the rest.")
        pages = await asyncio.to_thread(entry_pages, encounter, entry, seen)
        await self.desk.show_page(interaction, pages, "entry", index, number, encounter)

    @encounter.command()
    @answered
    async def end(self, interaction: discord.Interaction) -> None:
        """GM: end the fight and post its summary. /undo reopens it."""
        await self.desk.act(interaction, End())

    @encounter.command()
    @declared(setting_options())
    @app_commands.describe(move=only("encounter settings move", "how many feet a move covers on foot."))
    @answered
    async def settings(
        self,
        interaction: discord.Interaction,
        /,
        deadline: str | None = None,
        order: TurnOrder | None = None,
        autopilot: bool | None = None,
        initiative: Literal["once", "each"] | None = None,
        foe_life: Literal["words", "numbers"] | None = None,
        trust: Literal["strict", "table", "full"] | None = None,
        move: opt.Stride | None = None,
        weekends: opt.Zone | None = None,
        reactions: Literal["ask", "auto", "off"] | None = None,
        **typed: object,
    ) -> None:
        """GM: change how this fight is run. With no option, see the settings.

        Args:
            deadline: How long a turn may take, such as 90s, 24h or 1d 12h. Or off.
            order: strict: one by one. blocks: allies together. sides: a side together. declared: all at once.
            autopilot: Whether NPCs play their own turns.
            initiative: Roll it once, or again each round.
            foe_life: Whether players see foes' life as words or as numbers.
            trust: What players may enter. strict: no numbers. table: modifiers and amounts. full: dice too.
            weekends: A time zone, such as Europe/London, in whose weekends the clock rests. Or off.
            reactions: When one would help: ask its player, use it by itself, or offer none.
        """
        encounter, _ = await self.desk.look_as_gm(interaction)
        given = {
            "deadline": None if deadline is None else parse_deadline(deadline),
            "order": order,
            "autopilot": autopilot,
            "initiative": initiative,
            "foe_life": foe_life,
            "trust": trust,
            "move": move,
            "reactions": reactions,
            "weekends": None if weekends is None else parse_zone(weekends),
        }
        changes = {setting: value for setting, value in given.items() if value is not None}
        if changes or typed:
            await self.desk.act(interaction, Configure(changes=changes, options=typed))
        else:
            await self.desk.show(interaction, Card(status.settings_page(encounter)))

    @encounter.command()
    @answered
    async def pause(self, interaction: discord.Interaction) -> None:
        """GM: stop the deadline clock and all automatic play."""
        await self.desk.act(interaction, Pause())

    @encounter.command()
    @answered
    async def resume(self, interaction: discord.Interaction) -> None:
        """GM: restart the deadline clock and automatic play."""
        await self.desk.act(interaction, Resume())

    @encounter.command()
    @answered
    async def gm(self, interaction: discord.Interaction, member: discord.User, remove: bool = False) -> None:
        """GM: add or remove a co-GM. Anyone with Manage Server can add themselves.

        Args:
            member: Who.
            remove: Take the role away instead.
        """
        await self.desk.act(interaction, AppointGm(member=opt.person(member), remove=remove))

    @encounter.command()
    @answered
    async def log(self, interaction: discord.Interaction, format: logs.Format = "markdown") -> None:
        """Get the whole fight as a file, with every roll that you may see.

        Args:
            format: markdown: the plain record. story: a page to read. share: that page, with nobody's secrets.
        """
        await logs.send_log(self.desk, interaction, *await logs.look_back(self.desk, interaction), format)

    @encounter.command()
    @answered
    async def history(self, interaction: discord.Interaction) -> None:
        """List the fights of this channel and its threads, and get any one's log or story."""
        await show_history(self.desk, interaction, 0)

    async def _past_log(self, format_: logs.Format, interaction: discord.Interaction, tap: Tap) -> None:
        past = await past_fight(self.desk, interaction, int(tap.argument))
        if format_ == "markdown":
            await self.desk.show(interaction, past_fight_card(past))
        await logs.send_log(self.desk, interaction, past, view(past, interaction.user.id), format_)

    @encounter.command()
    @answered
    async def export(self, interaction: discord.Interaction) -> None:
        """GM: get the fight as a JSON file, to keep or to open elsewhere."""
        encounter, _ = await self.desk.look_as_gm(interaction)
        note = "The fight as it stands, secrets and all. `/encounter import` opens it in any channel."
        picture = await map_picture_of(self.desk, encounter.fight)
        file = await asyncio.to_thread(write_fight, encounter, picture)
        if picture and picture_as_text(picture).encode() not in file:
            note += " The map's picture would not fit in it, so only this bot can show that."
        await self.desk.show(interaction, Card(content=note), {"fight.json": file})

    @encounter.command(name="import")
    @answered
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment, carry: bool = False) -> None:
        """Open an exported fight here, with you as its GM.

        Args:
            file: A file made by /encounter export.
            carry: Bring this channel's party, with its wounds, and the settings and co-GMs.
        """
        read, notes = await read_aside(self.desk, read_fight_noting, await download(file))
        fight = await with_map_picture(self.desk, read.fight, read.map_picture, interaction.user.id)
        await self.desk.open(interaction, read.but(fight=fight, carry=carry))
        if notes:
            await self.desk.show(interaction, *notes_card(notes))

    @encounter.command()
    @answered
    async def forecast(self, interaction: discord.Interaction) -> None:
        """GM: play the fight out many times, and see how it is likely to go."""
        encounter, _ = await self.desk.look_as_gm(interaction)
        if encounter.fight.phase == "ended":
            raise Refusal(NOT_NOW["ended"])
        forecast, chart = await run_forecast(self.desk.workers, encounter)
        card = forecast_card(forecast, SYSTEMS[encounter.fight.system]).set_image(url="attachment://forecast.png")
        await self.desk.show(interaction, Card(card), {"forecast.png": chart})
