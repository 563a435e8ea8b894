"""/join, and the Join button with its choice of fighters."""

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.played import make_own
from rules import limits
from rules.actions.arrivals import Join, Rename, sheet_for, sheets_on_offer
from rules.actions.base import NOT_NOW
from rules.campaign.collection import by_digest, digest, require_new_name
from rules.campaign.declarations import fighter_options
from rules.core.fighters.characters import identity
from rules.embeds.cards import Card
from rules.embeds.class_cards import NEW
from rules.embeds.control import MENU_OPTIONS, Control
from rules.embeds.layout import paged
from rules.embeds.rolls import readings_card
from rules.embeds.sheet_cards import one_line
from rules.games.base import Game
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.sheet import Sheet
from rules.model.table import Encounter
from rules.model.training import Classed
from rules.parsing.names import clean_name, key
from rules.refusal import Refusal, listing
from rules.wording.text import GREEN, bold

_PER_PAGE, _PER_ROW = 8, 4


def _ways_to_make(game: Game) -> list[Control]:
    ways = [Control("Make my own", "form", f"joining {next(iter(game.sheet_kinds))}", "✏️", "primary")]
    if any(issubclass(kind, Classed) for kind in game.sheet_kinds.values()):
        ways.insert(0, Control("Build by class", "classes", NEW, "🎓", "primary"))
    return [*ways, Control("Rename a ready-made", "form", "rename ", "🏷️")] if game.ready_made else ways


class Joining(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"join": self._join_tapped, "pick": self._picked, "joinas": self._join_as}
        desk.forms["rename"] = FormTopic(self._renaming_form, self._rename)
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
        warnings = sheet.warnings() if str(typed.get("attack")).isdecimal() else []
        if await self.desk.act(interaction, joining) and (readings := readings_card(typed, warnings)):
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
        groups = list(discord.utils.as_chunks(sheets, _PER_PAGE)) or [[]]
        index, note = min(index, len(groups) - 1), "Your sheets come first, then ready-made ones."
        pages = [
            paged("Who will you be?", [f"{bold(sheet.name)} · {one_line(sheet)}" for sheet in group], GREEN, note)[0]
            for group in groups
        ]
        buttons = [
            Control(f"Play {sheet.name}", "pick", digest(sheet.name), style="success") for sheet in groups[index]
        ]
        rows = [*discord.utils.as_chunks(buttons, _PER_ROW), _ways_to_make(SYSTEMS[encounter.fight.system])]
        await self.desk.show_page(interaction, pages, "join", index, encounter=encounter, rows=rows)

    async def _picked(self, interaction: discord.Interaction, tap: Tap) -> None:
        encounter, _ = await self.desk.look(interaction, tap)
        for sheet in (await self._choices(interaction, encounter)).values():
            if digest(sheet.name) == tap.argument:
                await self.desk.act(interaction, Join(sheet=sheet, button=tap.button))
                return
        raise Refusal("That sheet is gone. Tap Join again.")

    async def _join_as(self, interaction: discord.Interaction, tap: Tap) -> None:
        """From a sheet's own card, which belongs to no fight."""
        sheet = by_digest(await self.desk.sheets.by_name(interaction.user.id), tap.argument)
        await self.desk.act(interaction, Join(sheet=sheet))

    async def _ready_mades(self, interaction: discord.Interaction) -> tuple[dict[str, Sheet], dict[str, Sheet]]:
        """The game's by name, and those of them that this user is playing, as they play them."""
        encounter, seen = await self.desk.look(interaction)
        if encounter.closed:
            raise Refusal(NOT_NOW["ended"])
        stock = {sheet.name: sheet for sheet in SYSTEMS[encounter.fight.system].ready_made}
        playing = {identity(fighter): fighter.sheet for fighter in seen.fighters}
        return stock, {name: sheet for name in stock if (sheet := playing.get((interaction.user.id, key(name))))}

    async def _renaming_form(self, interaction: discord.Interaction, _: str) -> Form:
        stock, playing = await self._ready_mades(interaction)
        options = [(name, name) for name in stock][:MENU_OPTIONS]
        name = Field("name", "Their new name", most=limits.NAME, needed=True, note="They become a sheet of your own.")
        which = Field("which", "Which one", next(iter(playing or stock), ""), needed=True, options=options)
        return Form("Rename a ready-made", [name, which])

    async def _rename(self, interaction: discord.Interaction, _: str, answers: Answers) -> None:
        """One whom they already play is renamed where they stand. Any other joins."""
        stock, playing = await self._ready_mades(interaction)
        user, name, which = interaction.user.id, clean_name(answers.get("name", "")), answers.get("which", "")
        if which not in stock:
            raise Refusal(f"Choose one of this game's: {listing(stock, 'or')}.")
        sheet = (stock | playing)[which].but(name=name)
        require_new_name(await self.desk.sheets.by_name(user), name)
        await self.desk.act(interaction, Rename(was=which, name=name) if which in playing else Join(sheet=sheet))
        await make_own(self.desk, interaction, sheet)  # only now, so that a refused name leaves no sheet behind
