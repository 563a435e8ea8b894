"""/map, and the buttons that go with one."""

from typing import Literal

import discord
from discord import app_commands

from cogs.ui import options as opt
from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from cogs.ui.pictures import take_picture
from rules.actions.base import NOT_NOW, Action
from rules.actions.mapping import NO_MAP, Draw, LayMap, NamePlace, RemoveMap, new_grid
from rules.embeds.map_cards import map_card
from rules.embeds.pictures.compose import scene_of
from rules.files.maps import frame_for
from rules.grid.presets import PRESETS
from rules.parsing.squares import LONGEST_LIST, MOST_ACROSS
from rules.refusal import Refusal

Across = app_commands.Range[int, 1, MOST_ACROSS]


class MapCommands(DeskCog):
    map = app_commands.Group(name="map", description="A battle map, which decides range, cover and paths.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps["map"] = self._show_tapped

    @map.command()
    @app_commands.choices(preset=[app_commands.Choice(name=name, value=name) for name in PRESETS])
    @answered
    async def new(
        self,
        interaction: discord.Interaction,
        width: Across | None = None,
        height: Across | None = None,
        picture: discord.Attachment | None = None,
        preset: str | None = None,
    ) -> None:
        """GM: lay a grid of 5 ft squares, in place of any other. Everyone is placed with their side.

        Args:
            width: How many squares across.
            height: How many squares down.
            picture: Your own map, stretched to fit under the grid. Everyone will see it.
            preset: A ready-made map, in place of width and height.
        """
        key = None
        if picture:  # nothing is fetched for a command that would be refused
            encounter, _ = await self.desk.look_as_gm(interaction)
            if encounter.fight.phase not in LayMap.phases:
                raise Refusal(NOT_NOW[encounter.fight.phase])
            frame = frame_for(new_grid(width, height, preset))
            key = await take_picture(self.desk, picture, frame, interaction.user.id)
        await self._change(interaction, LayMap(width=width, height=height, preset=preset, picture=key))

    @map.command()
    @answered
    async def draw(
        self,
        interaction: discord.Interaction,
        what: Literal["wall", "cover", "rough", "clear"],
        squares: app_commands.Range[str, 1, LONGEST_LIST],
    ) -> None:
        """GM: put walls, cover or rough ground on the map, or clear them.

        Args:
            what: A wall stops moves and shots, cover helps against shots, and rough ground costs double.
            squares: Squares (D7), lines (C3-C7) and blocks (A1:F4), with commas between.
        """
        await self._change(interaction, Draw(terrain=what, squares=squares))

    @map.command()
    @answered
    async def label(self, interaction: discord.Interaction, name: opt.Name, square: opt.Square | None = None) -> None:
        """GM: name a place on the map, so that fighters can move to it.

        Args:
            name: What to call it.
            square: Where it is, such as D7. If left out, the label is taken off.
        """
        await self._change(interaction, NamePlace(name=name, square=square))

    @map.command()
    @answered
    async def remove(self, interaction: discord.Interaction) -> None:
        """GM: take the map away, and play on without one."""
        await self.desk.act(interaction, RemoveMap())

    @map.command()
    @answered
    async def show(self, interaction: discord.Interaction, whole: bool = False) -> None:
        """See the map in private, with all that you may know of.

        Args:
            whole: All of a large map, rather than the part where the fighting is.
        """
        await self._show(interaction, whole)

    async def _change(self, interaction: discord.Interaction, action: Action) -> None:
        """The picture follows the answer, so that it never holds that up."""
        if await self.desk.act(interaction, action):
            await self._show(interaction, whole=True)

    async def _show_tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        await self._show(interaction, tap.argument == "whole", tap)

    async def _show(self, interaction: discord.Interaction, whole: bool, tap: Tap | None = None) -> None:
        encounter, seen = await self.desk.look(interaction, tap)
        if not (scene := scene_of(encounter, seen, whole)):
            raise Refusal(NO_MAP)
        picture = await self.desk.trackers.painter.paint(scene)
        await responder_of(interaction).send(map_card(encounter, seen, scene, picture), encounter)
