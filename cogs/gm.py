"""/gm: the GM's tools."""

from typing import Any

import discord
from discord import app_commands

from cogs.games import action_of
from cogs.ui import foes
from cogs.ui import options as opt
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered, download, responder_of
from cogs.ui.importing import read_aside
from cogs.ui.used_effects import figures_of, remember
from rules import limits
from rules.actions import gm as actions
from rules.actions.party import Refresh
from rules.dice.slips import require_one_roll
from rules.embeds.cards import Card, follow_ups_card
from rules.embeds.import_cards import notes_card
from rules.embeds.rolls import readings_card
from rules.embeds.status import injury_pages
from rules.files.injuries import read_injuries_noting
from rules.games.registry import SYSTEMS
from rules.insight.scope import only
from rules.model.fight import Status
from rules.model.spell import GM_EFFECT_COLUMNS
from rules.refusal import Refusal
from rules.wording.spells import effect_label

TARGETS = "A fighter, several with commas between, or a side."
AMOUNT = "Dice or a number, such as 2d6+1. It is rolled once for all the targets."


class GmCommands(DeskCog):
    gm = app_commands.Group(name="gm", description="The GM's tools: add foes, and correct anything.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers |= {"injuries": self._show_injuries, "open": self._show_open}

    @gm.command()
    @declared(foes.OPTIONS)
    @declared(foes.NAMING, before="side")
    @app_commands.describe(**foes.DESCRIBED)
    @answered
    async def add(
        self, interaction: discord.Interaction, /, foe: opt.Foe, side: opt.Side | None = None, **typed: object
    ) -> None:
        """GM: add a stock foe, or a sheet of yours, at any time."""
        adding = await foes.adding(self.desk, interaction, foe, side, typed)
        if await self.desk.act(interaction, adding) and (readings := readings_card(typed)):
            await self.desk.show(interaction, Card(readings))

    @gm.command()
    @app_commands.describe(
        target=TARGETS, amount=AMOUNT, damage_type="Its type, so that what guards against it counts."
    )
    @answered
    async def damage(
        self,
        interaction: discord.Interaction,
        target: opt.Targets,
        amount: str,
        damage_type: opt.DamageType | None = None,
    ) -> None:
        """GM: deal damage, as from a trap or a fall."""
        require_one_roll(amount, "amount")
        await self.desk.act(interaction, actions.Damage(target=target, amount=amount, damage_type=damage_type))

    @gm.command()
    @app_commands.describe(target=TARGETS, amount=AMOUNT, temporary=only("gm heal temporary", "make it temporary."))
    @answered
    async def heal(
        self, interaction: discord.Interaction, target: opt.Targets, amount: str, temporary: bool = False
    ) -> None:
        """GM: give back life, up to full. It does nothing for the dead."""
        require_one_roll(amount, "amount")
        await self.desk.act(interaction, actions.Heal(target=target, amount=amount, temporary=temporary))

    @gm.command()
    @declared(GM_EFFECT_COLUMNS)
    @app_commands.describe(target=TARGETS)
    @answered
    async def effect(
        self, interaction: discord.Interaction, /, target: opt.Targets, name: opt.UsedEffect, **typed: Any
    ) -> None:
        """GM: put an effect on someone, such as Bleeding or Stunned.

        Args:
            name: Its name, which replaces a namesake. One of your earlier effects brings its figures.
        """
        user, system = interaction.user.id, SYSTEMS[(await self.desk.look_about(interaction))[0].fight.system]
        earlier = {effect_label(effect, system): effect for effect in await self.desk.used_effects.of(user)}.get(name)
        figures = figures_of(earlier) if earlier else {}
        afflict = actions.Afflict(target=target, name=earlier.name if earlier else name, **(figures | typed))
        await self.desk.act(interaction, afflict)
        await remember(self.desk, user, afflict.effect)

    @gm.command()
    @app_commands.describe(target=TARGETS, name="Which effect.")
    @answered
    async def cure(self, interaction: discord.Interaction, target: opt.Targets, name: opt.EffectName) -> None:
        """GM: end an effect, or mend a lasting hurt."""
        await self.desk.act(interaction, actions.Cure(target=target, name=name))

    @gm.command(name="set")
    @app_commands.describe(target=TARGETS, position=only("position", "where they stand, in feet."))
    @answered
    async def set_(
        self,
        interaction: discord.Interaction,
        target: opt.Targets,
        life: app_commands.Range[int, -limits.LIFE, limits.LIFE] | None = None,
        max_life: opt.Life | None = None,
        initiative: opt.Modifier | None = None,
        side: opt.Side | None = None,
        position: opt.Position | None = None,
        square: opt.Square | None = None,
        hidden: bool | None = None,
        player: discord.User | None = None,
        name: opt.Name | None = None,
        status: Status | None = None,
        npc: bool = False,
    ) -> None:
        """GM: correct anything about a fighter, or several.

        Args:
            life: Their life now. Above their maximum, it raises that too.
            max_life: Their life when unhurt.
            initiative: Moves them in the order. Nobody loses or repeats a turn.
            side: Whose side they are on.
            square: On a map: where they stand, such as D7.
            hidden: Hide them from the players, or reveal them.
            player: Hand them to this player.
            name: A new name.
            status: Up, down and dead also set their life to suit.
            npc: Take them back from their player, for you to run.
        """
        correction = actions.Set(
            target=target,
            life=life,
            max_life=max_life,
            initiative=initiative,
            side=side,
            position=position,
            square=square,
            hidden=hidden,
            player=opt.person(player) if player else None,
            name=name,
            status=status,
            npc=npc,
        )
        await self.desk.act(interaction, correction)

    @gm.command()
    @app_commands.describe(target=TARGETS)
    @answered
    async def refresh(self, interaction: discord.Interaction, target: opt.Targets) -> None:
        """GM: give someone their owner's present sheet, as after a level. They stay as far short of full."""
        await self.desk.act(interaction, Refresh(target=target))

    @gm.command()
    @app_commands.describe(target=TARGETS)
    @answered
    async def remove(self, interaction: discord.Interaction, target: opt.Targets) -> None:
        """GM: take someone out of the fight altogether."""
        await self.desk.act(interaction, actions.Remove(target=target))

    @gm.command()
    @app_commands.describe(target="Just this fighter, when several are up together.")
    @answered
    async def skip(self, interaction: discord.Interaction, target: opt.FighterName | None = None) -> None:
        """GM: pass for whoever is up."""
        await self.desk.act(interaction, actions.Skip(target=target))

    @gm.command()
    @answered
    async def play(self, interaction: discord.Interaction) -> None:
        """GM: let the autopilot play the NPCs until a player is up."""
        await self.desk.act(interaction, actions.PlayNpcs())

    @gm.command()
    @answered
    async def injuries(
        self, interaction: discord.Interaction, file: discord.Attachment | None = None, clear: bool = False
    ) -> None:
        """GM: load your own table of injuries, which is then rolled for you. With no option, see it.

        Args:
            file: A spreadsheet whose rows are a d100 range, a result and, if you like, a damage type.
            clear: Stop using the table.
        """
        await self.desk.look_as_gm(interaction)
        load = await action_of(self.desk, interaction, "injuries")
        if file or clear:
            rows, notes = await read_aside(self.desk, read_injuries_noting, await download(file)) if file else ((), [])
            await self.desk.act(interaction, load(rows=rows))
            if notes:
                await self.desk.show(interaction, *notes_card(notes))
        else:
            await self._show_injuries(interaction, 0, "")

    async def _show_injuries(self, interaction: discord.Interaction, index: int, _: str) -> None:
        encounter = (await self.desk.look_as_gm(interaction))[0]
        await self.desk.show_page(interaction, injury_pages(encounter), "injuries", index, encounter=encounter)

    async def _show_open(self, interaction: discord.Interaction, _: int, number: str) -> None:
        encounter, seen = await self.desk.look_as_gm(interaction)
        if not (entry := await self.desk.encounters.records.entry(encounter.id, int(number))):
            raise Refusal("I can't read that part of the log. /gm effect adds anything by hand.")
        await responder_of(interaction).send(follow_ups_card(encounter, entry, seen), encounter)
