"""/character: a user's own sheets."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import discord
from discord import app_commands

from cogs.sheet_form import SheetForm
from cogs.ui import options as opt
from cogs.ui.desk import Desk, DeskCog, answered, download, responder_of
from rules import limits
from rules.campaign import collection
from rules.embeds.cards import Card
from rules.embeds.layout import plain
from rules.embeds.sheet_cards import saved_card, sheet_card, sheet_list
from rules.files.sheet_files import read_sheets, write_csv, write_json
from rules.model.sheet import Sheet
from rules.refusal import Refusal, counted, listing, quote

Grade = Literal["very poor", "poor", "average", "good", "very good"]
Attacks = app_commands.Range[int, 1, limits.ATTACKS]
Reaction = app_commands.Range[int, -99, 99]


def _sheet_options(scope: Mapping[str, object], *others: str) -> dict[str, object]:
    """A command's own options, which are named as the sheet's columns are."""
    return {option: value for option, value in scope.items() if option not in ("self", "interaction", *others)}


class CharacterCommands(DeskCog):
    character = app_commands.Group(name="character", description="Make and keep your own sheets, for any server.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers["sheets"] = self._show_list

    async def _save(self, interaction: discord.Interaction, revise: Callable[[dict[str, Sheet]], Sheet]) -> None:
        [(old, new)] = await self.desk.sheets.save(interaction.user.id, lambda kept: [revise(kept)])
        await self.desk.show(interaction, saved_card(old, new))

    async def _write(self, interaction: discord.Interaction, kind: str, name: str, typed: Mapping[str, object]) -> None:
        await self._save(interaction, lambda kept: collection.write(kept, kind, name, typed, self.desk.dice))

    async def _chosen(self, interaction: discord.Interaction, name: str | None) -> Sequence[Sheet]:
        """The named sheet, or all of them."""
        own = await self.desk.sheets.of(interaction.user.id)
        if not own:
            raise Refusal("You have no sheets. Make one with /character quad or /character form.")
        return own if name is None else [collection.find({sheet.name: sheet for sheet in own}, name)]

    @character.command()
    @answered
    async def quad(
        self,
        interaction: discord.Interaction,
        name: opt.NewSheetName,
        strength: Grade | None = None,
        agility: Grade | None = None,
        body: Grade | None = None,
        life: opt.Life | None = None,
        armour: opt.QuadArmour | None = None,
        shield: bool | None = None,
        weapon: opt.QuadWeapon | None = None,
        weapon_value: opt.Score | None = None,
        two_weapons: bool | None = None,
        mounted: bool | None = None,
    ) -> None:
        """Make a Quad sheet, or change only the options that you give.

        Args:
            name: The character's name.
            strength: Adds to every combat roll. Average if left out.
            agility: Adds to every combat roll, and to initiative. Average if left out.
            body: Adds to rolled life. Average if left out.
            life: Total life points. If left out, 2d6 + Body is rolled.
            armour: From the list, or just light, average or heavy.
            shield: Carries a shield (+1).
            weapon: From the list, or just light, average or heavy.
            weapon_value: The weapon's own bonus, skill included, in place of the table's.
            two_weapons: Fights in two-weapon style (+2 in melee).
            mounted: Has a horse, and starts on it (+2).
        """
        await self._write(interaction, "quad", name, _sheet_options(locals(), "name"))

    @character.command()
    @answered
    async def quint(
        self,
        interaction: discord.Interaction,
        name: opt.NewSheetName,
        dx: opt.Score | None = None,
        ag: opt.Score | None = None,
        st: opt.Score | None = None,
        dp: opt.Life | None = None,
        reaction: Reaction | None = None,
        weapon: opt.Name | None = None,
        rank: opt.Score | None = None,
        db: opt.Modifier | None = None,
        damage_type: opt.DamageType | None = None,
        ha: opt.Score | None = None,
        unfamiliar: bool | None = None,
        unarmed_rank: opt.Score | None = None,
        armour: str | None = None,
        attacks: Attacks | None = None,
    ) -> None:
        """Make a quint game sheet (it needs DX, AG, ST and DP), or change only the options that you give.

        Args:
            name: The character's name.
            dx: DX. Each point is 3% to hit.
            ag: AG. Each point above 12 is 4% Defense.
            st: ST. It adds to unarmed damage.
            dp: DP: life when unhurt.
            reaction: Adds to initiative. 4 if left out.
            weapon: The weapon's name.
            rank: Rank with the weapon. Each is 6% to hit.
            db: The weapon's DB, added to its d10 of damage.
            damage_type: The weapon's kind of damage. Slashing if left out.
            ha: The weapon's HA, taken off the chance to hit if it is unfamiliar.
            unfamiliar: The weapon is unfamiliar.
            unarmed_rank: Rank in unarmed combat.
            armour: Against piercing, slashing and crushing, such as 2/4/3, or one number for all.
            attacks: Attacks in a turn. 1 if left out.
        """
        await self._write(interaction, "quint", name, _sheet_options(locals(), "name"))

    @character.command()
    @answered
    async def statblock(
        self,
        interaction: discord.Interaction,
        name: opt.NewSheetName,
        hit: opt.Score | None = None,
        dm: opt.Modifier | None = None,
        damage_type: opt.DamageType | None = None,
        dp: opt.Life | None = None,
        defense: opt.Score | None = None,
        reaction: Reaction | None = None,
        armour: str | None = None,
        attacks: Attacks | None = None,
        weapon: opt.Name | None = None,
    ) -> None:
        """Make a quint game foe from its totals (it needs hit and DP), or change only those that you give.

        Args:
            name: The foe's name.
            hit: Chance to hit, in percent.
            dm: Added to its d10 of damage.
            damage_type: Its kind of damage. Slashing if left out.
            dp: DP: life when unhurt.
            defense: Chance to defend, in percent.
            reaction: Adds to initiative. 4 if left out.
            armour: Against piercing, slashing and crushing, such as 2/4/3, or one number for all.
            attacks: Attacks in a turn. 1 if left out.
            weapon: The weapon's name.
        """
        await self._write(interaction, "statblock", name, _sheet_options(locals(), "name"))

    @character.command()
    @answered
    async def form(self, interaction: discord.Interaction) -> None:
        """Make a quint game sheet from a short form. It is the easy way on a phone."""
        await responder_of(interaction).ask(SheetForm(self.desk))

    @character.command()
    @answered
    async def weapon(
        self,
        interaction: discord.Interaction,
        character: opt.SheetName,
        weapon: opt.SheetWeapon,
        weapon_value: opt.Score | None = None,
        rank: opt.Score | None = None,
        db: opt.Modifier | None = None,
        damage_type: opt.DamageType | None = None,
        ha: opt.Score | None = None,
        unfamiliar: bool | None = None,
        hit: opt.Score | None = None,
        dm: opt.Modifier | None = None,
        remove: bool = False,
    ) -> None:
        """Add a further weapon to one of your sheets, or take one off.

        Args:
            character: Which sheet.
            weapon: The weapon's name. In Quad, one from the list.
            weapon_value: Quad: its own bonus, skill included, in place of the table's.
            rank: Quint: rank with it. Each is 6% to hit.
            db: Quint: its DB, added to its d10 of damage.
            damage_type: Quint: its kind of damage.
            ha: Quint: its HA, taken off the chance to hit if it is unfamiliar.
            unfamiliar: Quint: it is unfamiliar.
            hit: Stat block: its chance to hit, in percent.
            dm: Stat block: added to its d10 of damage.
            remove: Take this weapon off the sheet instead.
        """
        typed = _sheet_options(locals(), "character", "remove")
        await self._save(
            interaction,
            lambda kept: (
                collection.disarm(kept, character, weapon) if remove else collection.arm(kept, character, typed)
            ),
        )

    @character.command(name="list")
    @answered
    async def list_(self, interaction: discord.Interaction) -> None:
        """See all your sheets."""
        await self._show_list(interaction, 0, "")

    async def _show_list(self, interaction: discord.Interaction, index: int, _: str) -> None:
        own = await self.desk.sheets.of(interaction.user.id)
        await self.desk.show_page(interaction, sheet_list(own), "sheets", index)

    @character.command()
    @answered
    async def show(self, interaction: discord.Interaction, name: opt.SheetName) -> None:
        """See one of your sheets, and how each of its totals is reached.

        Args:
            name: Which sheet.
        """
        [sheet] = await self._chosen(interaction, name)
        await self.desk.show(interaction, Card(sheet_card(sheet)))

    @character.command()
    @answered
    async def delete(self, interaction: discord.Interaction, name: opt.SheetName) -> None:
        """Delete one of your sheets. You get it back as a file, in case you regret it.

        Args:
            name: Which sheet.
        """
        await self._delete(interaction, name)

    @character.command()
    @answered
    async def erase(self, interaction: discord.Interaction) -> None:
        """Erase all your sheets from the bot. You get them back as a file."""
        await self._delete(interaction, None)

    async def _delete(self, interaction: discord.Interaction, name: str | None) -> None:
        gone = await self._chosen(interaction, name)
        await self.desk.sheets.delete(interaction.user.id, name and gone[0].name)
        what = plain(gone[0].name) if name else f"all your sheets ({len(gone)})"
        note = Card(content=f"Deleted {what}. To take that back, give this file to `/character import`.")
        if not await responder_of(interaction).send(note, files={"deleted.json": write_json(gone)}):
            await self.desk.sheets.save(interaction.user.id, lambda kept: gone)  # the only copy was not handed over

    @character.command()
    @answered
    async def export(
        self,
        interaction: discord.Interaction,
        name: opt.SheetName | None = None,
        format: Literal["json", "csv"] = "json",
    ) -> None:
        """Get your sheets as a file.

        Args:
            name: Just this sheet. All of them if left out.
            format: json, or csv for a spreadsheet.
        """
        chosen = await self._chosen(interaction, name)
        note = Card(content=f"{counted(len(chosen), 'sheet')}. `/character import` reads this file.")
        await self.desk.show(
            interaction, note, {f"sheets.{format}": (write_csv if format == "csv" else write_json)(chosen)}
        )

    @character.command(name="import")
    @answered
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """Add sheets from a JSON or CSV file: all of them, or none if one is wrong.

        Args:
            file: From /character export, or a spreadsheet saved as CSV with one row a sheet.
        """
        reading = read_sheets(await download(file), self.desk.dice)
        saved = await self.desk.sheets.save(interaction.user.id, lambda kept: collection.adopt(kept, reading.sheets))
        lines = [f"Imported {counted(len(saved), 'sheet')}: {listing((plain(new.name) for _, new in saved), most=10)}."]
        if replaced := [old for old, new in saved if old and old != new]:
            lines.append(f"That replaced {counted(len(replaced), 'sheet')} of the same name, kept in this file.")
        if reading.ignored:
            titles = listing((plain(quote(title, 30)) for title in reading.ignored), most=8)
            lines.append(f"I passed over these columns: {titles}.")
        files = {"replaced.json": write_json(replaced)} if replaced else None
        await self.desk.show(interaction, Card(content="\n".join(lines)), files)
