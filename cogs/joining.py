"""/join, and the Join button with its choice of fighters."""

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered
from rules.actions.arrivals import Join, sheet_for, sheets_on_offer
from rules.actions.base import NOT_NOW
from rules.campaign.collection import digest
from rules.campaign.declarations import fighter_options
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.layout import paged
from rules.embeds.rolls import readings_card
from rules.embeds.sheet_cards import one_line
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.sheet import Sheet
from rules.model.table import Encounter
from rules.refusal import Refusal, listing
from rules.wording.text import GREEN, bold

_PER_PAGE, _PER_ROW = 8, 4


class Joining(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"join": self._join_tapped, "pick": self._picked}
        desk.pagers["join"] = self._offer

    @app_commands.command()
    @declared(fighter_options())
    @app_commands.describe(position=only("position", "where you stand, in feet. The party starts at 0."))
    @answered
    async def join(
        self,
        interaction: discord.Interaction,
        /,
        character: opt.Joinable | None = None,
        side: opt.Side | None = None,
        initiative: opt.Modifier | None = None,
        position: opt.Position | None = None,
        square: opt.Square | None = None,
        **typed: object,
    ) -> None:
        """Join this channel's fight, with a sheet of yours or a ready-made fighter.

        Args:
            character: Which one. If left out, your only sheet for this game, or else a choice.
            side: Whose side to fight on. The party if left out.
            initiative: Your initiative total, if you rolled it yourself.
            square: On a map: where you stand, such as D7. With your side if left out.
        """
        encounter, _ = await self.desk.look(interaction)
        system, own = SYSTEMS[encounter.fight.system], await self.desk.sheets.of(interaction.user.id)
        usable = [sheet for sheet in own if sheet.system == system.key]
        if character is not None or len(usable) == 1:
            name, stock = usable[0].name if character is None else character, tuple(system.ready_made)
            sheet = sheet_for(system, name, own, stock, "sheet or ready-made fighter", typed, self.desk.dice)
        elif typed:
            raise Refusal("Give your fighter a name too, with character.")
        elif (side, initiative, position, square) == (None, None, None, None):
            await self._offer(interaction, 0, "")
            return
        else:  # a choice by button would lose those options
            raise Refusal(
                f"Say which fighter, with character: {listing(await self._choices(interaction, encounter), 'or')}."
            )
        joining = Join(sheet=sheet, side=side, initiative=initiative, position=position, square=square)
        if await self.desk.act(interaction, joining) and (readings := readings_card(typed)):
            await self.desk.show(interaction, Card(readings))

    async def _choices(self, interaction: discord.Interaction, encounter: Encounter) -> dict[str, Sheet]:
        if encounter.fight.phase == "ended":
            raise Refusal(NOT_NOW["ended"])
        system = SYSTEMS[encounter.fight.system]
        return sheets_on_offer(await self.desk.sheets.of(interaction.user.id), tuple(system.ready_made), system.key)

    async def _join_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self.desk.look(interaction, tap)
        await self._offer(interaction, 0, "")

    async def _offer(self, interaction: discord.Interaction, index: int, _: str) -> None:
        encounter, _seen = await self.desk.look(interaction)
        sheets = list((await self._choices(interaction, encounter)).values())
        groups = list(discord.utils.as_chunks(sheets, _PER_PAGE))
        index, note = (
            min(index, len(groups) - 1),
            "Your sheets come first, then ready-made ones. /character makes more.",
        )
        pages = [
            paged("Who will you be?", [f"{bold(sheet.name)} · {one_line(sheet)}" for sheet in group], GREEN, note)[0]
            for group in groups
        ]
        buttons = [
            Control(f"Play {sheet.name}", "pick", digest(sheet.name), style="success") for sheet in groups[index]
        ]
        rows = list(discord.utils.as_chunks(buttons, _PER_ROW))
        if kind := SYSTEMS[encounter.fight.system].quick_sheet:
            rows.insert(0, [Control("Make your own", "form", f"joining {kind.kind}", "✏️", "primary")])
        await self.desk.show_page(interaction, pages, "join", index, encounter=encounter, rows=rows)

    async def _picked(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, _ = await self.desk.look(interaction, tap)
        for sheet in (await self._choices(interaction, encounter)).values():
            if digest(sheet.name) == tap.argument:
                await self.desk.act(interaction, Join(sheet=sheet, button=tap.button))
                return
        raise Refusal("That sheet is gone. Tap Join again.")
