"""/character: a user's own sheets."""

import asyncio
from collections.abc import Callable, Sequence
from types import MethodType
from typing import Any, Literal

import discord
from discord import app_commands

from cogs.sheet_form import usual_kind
from cogs.ui import options as opt
from cogs.ui.declared import declared
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from cogs.ui.importing import paste_topic
from cogs.ui.pictures import show_in_fights, take_picture
from cogs.ui.played import make_own, played
from cogs.ui.saved_sheets import joinable_here, show_saved
from cogs.ui.sheet_import import import_file
from rules.actions.speaking import SetPortrait
from rules.campaign import collection, declarations, spellbook, training
from rules.campaign.collection import Kept
from rules.embeds.cards import Card
from rules.embeds.sheet_cards import now_your_own, sheet_card, sheet_list, text_pages
from rules.embeds.sheet_controls import form_argument, with_buttons
from rules.files.pictures import PORTRAIT
from rules.files.sheet_files import cut_short_by_csv, write_csv, write_json
from rules.games.registry import SHEET_KINDS
from rules.model.sheet import Sheet
from rules.model.training import Training
from rules.parsing.names import clean_name
from rules.refusal import Refusal, counted, listing
from rules.wording.text import plain

ClassName = app_commands.Transform[str, opt.suggesting(lambda: dict(training.curriculum().classes))]
SpeciesName = app_commands.Transform[str, opt.suggesting(lambda: training.curriculum().species)]


class CharacterCommands(DeskCog):
    character = app_commands.Group(name="character", description="Make and keep your own sheets, for any server.")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.pagers["sheets"] = self._show_list
        desk.pagers["text"] = self._show_text
        desk.forms["paste"] = paste_topic(desk)
        fixed = self.character.commands
        for kind, sheet in SHEET_KINDS.items():
            about = sheet.about or f"Make a {sheet.noun}, or change one."
            self._add(kind, about, declared(declarations.sheet_options(sheet))(CharacterCommands._write))
        form = declared(declarations.kind_option(), before="spell")(CharacterCommands._form)
        self._add("form", "Make or edit a sheet in a short form. It is the easy way on a phone.", form)
        arm = declared(declarations.weapon_options(), before="remove")(CharacterCommands._weapon)
        self._add("weapon", "Add a further weapon to a sheet of yours, or take one off.", arm)
        teach = declared(declarations.spell_options(), before="remove")(CharacterCommands._spell)
        self._add("spell", "Save a spell, prayer, potion or other move on a sheet, or change one.", teach)
        for command in fixed:  # so that they are listed after those
            self.character.remove_command(command.name)
            self.character.add_command(command)

    def _add(self, name: str, about: str, callback: Any) -> None:
        """For a command whose options depend on the games that there are."""
        self.character.command(name=name, description=about)(MethodType(callback, self))

    async def _save(
        self,
        interaction: discord.Interaction,
        name: str,
        revise: Callable[[Kept, str], Sheet],
        spell: str | None = None,
        kind: str | None = None,
    ) -> None:
        """`revise` is given the sheets and the name of the one to change. With a `kind`, that may be a new one."""
        unsaved = await played(self.desk, interaction, name, kind, exact=kind is not None)
        also, name = ({unsaved.name: unsaved}, unsaved.name) if unsaved else ({}, name)
        [(old, new)] = await self.desk.sheets.save(interaction.user.id, lambda kept: [revise(also | kept, name)])
        await show_saved(self.desk, interaction, old or unsaved, new, spell, adopted=bool(unsaved and not old))

    async def _chosen(self, interaction: discord.Interaction, name: str | None) -> Sequence[Sheet]:
        """The named sheet, or all of them."""
        own = await self.desk.sheets.of(interaction.user.id)
        if not own:
            raise Refusal("You have no sheets. Make one with /character form.")
        return own if name is None else [collection.find({sheet.name: sheet for sheet in own}, name)]

    @app_commands.describe(name="A new name, or a sheet to change.")
    @answered
    async def _write(self, interaction: discord.Interaction, /, name: opt.NewSheetName, **typed: object) -> None:
        assert interaction.command is not None
        kind = interaction.command.name
        await self._save(
            interaction, name, lambda kept, name: collection.write(kept, kind, name, typed, self.desk.dice), kind=kind
        )

    @app_commands.describe(name="A sheet to change, or a new name.", spell="Open this spell of that sheet instead.")
    @answered
    async def _form(
        self,
        interaction: discord.Interaction,
        /,
        name: opt.NewSheetName | None = None,
        spell: opt.SheetSpell | None = None,
        **typed: str,
    ) -> None:
        if name and (unsaved := await played(self.desk, interaction, name, typed.get("kind"), exact=spell is None)):
            await make_own(self.desk, interaction, unsaved)
            name = unsaved.name
        own = await self.desk.sheets.by_name(interaction.user.id)
        if spell is not None:
            if name is None:
                raise Refusal("Say whose spell that is, with name.")
            sheet = collection.find(own, name)
            known = sheet.spell(spell)
            await self.desk.ask(
                interaction, "spell", form_argument(sheet, known), {"name": known.name if known else clean_name(spell)}
            )
        elif name is not None and (old := collection.namesake(own, name)):
            collection.require_kind(old, typed.get("kind", old.kind))
            await self.desk.ask(interaction, "sheet", f"{old.kind} {form_argument(old)}")
        else:
            kind = typed.get("kind") or await usual_kind(self.desk, interaction)
            await self.desk.ask(interaction, "sheet", kind, {"name": clean_name(name)} if name else None)

    @app_commands.describe(character="Which sheet.", weapon="The weapon's name.", remove="Take it off instead.")
    @answered
    async def _weapon(
        self,
        interaction: discord.Interaction,
        /,
        character: opt.SheetName,
        weapon: opt.SheetWeapon,
        remove: bool = False,
        **typed: object,
    ) -> None:
        if remove:
            await self._save(interaction, character, lambda kept, name: collection.disarm(kept, name, weapon))
        else:
            typed = {"weapon": weapon, **typed}
            await self._save(interaction, character, lambda kept, name: collection.arm(kept, name, typed))

    @app_commands.describe(
        character="Which sheet.", spell="Its name, or several with commas.", remove="Take it off instead."
    )
    @answered
    async def _spell(
        self,
        interaction: discord.Interaction,
        /,
        character: opt.SheetName,
        spell: opt.SheetSpell,
        remove: bool = False,
        **typed: object,
    ) -> None:
        if remove:
            await self._save(interaction, character, lambda kept, name: spellbook.forget(kept, name, spell))
        else:
            await self._save(
                interaction, character, lambda kept, name: spellbook.teach(kept, name, spell, typed), spell
            )

    @character.command(name="class")
    @app_commands.rename(classes="class")
    @answered
    async def class_(
        self,
        interaction: discord.Interaction,
        character: opt.NewSheetName,
        classes: ClassName,
        level: app_commands.Range[int, 1, 20] | None = None,
        species: SpeciesName | None = None,
    ) -> None:
        """5e: give a sheet its class and features, level it up, or make a whole new character.

        Args:
            character: A sheet of yours, or a new name.
            classes: Such as Monk, or Fighter 3, Rogue 2.
            level: As on the sheet if left out, or else 1.
            species: Such as Halfling.
        """
        asked = Training(classes, level, species)
        await self._save(
            interaction, character, lambda kept, name: training.train(kept, name, asked), kind=training.KIND
        )

    @character.command()
    @answered
    async def portrait(
        self,
        interaction: discord.Interaction,
        character: opt.SheetName,
        file: discord.Attachment | None = None,
        remove: bool = False,
    ) -> None:
        """Give a sheet a picture, which shows when its fighter speaks.

        Args:
            character: Which sheet.
            file: A PNG, JPEG, WebP or GIF of up to 10 MB.
            remove: Take its picture off instead.
        """
        if remove == (file is not None):
            raise Refusal("Give either a picture, with file, or remove:True.")
        user, unsaved = interaction.user.id, await played(self.desk, interaction, character)
        [chosen] = [unsaved] if unsaved else await self._chosen(interaction, character)
        key = await take_picture(self.desk, file, PORTRAIT, user) if file else None
        [(_, sheet)] = await self.desk.sheets.save(
            user, lambda kept: [(unsaved or collection.find(kept, chosen.name)).but(portrait=key)]
        )
        await show_in_fights(self.desk, interaction, SetPortrait(sheet=sheet.name, portrait=key))
        note = f"{plain(sheet.name)} has {'a new' if key else 'no'} portrait."
        await self.desk.show(interaction, Card(sheet_card(sheet), note))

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
        if adopted := await played(self.desk, interaction, name):
            await make_own(self.desk, interaction, adopted)
        [sheet] = [adopted] if adopted else await self._chosen(interaction, name)
        card = Card(sheet_card(sheet), now_your_own(sheet) if adopted else None)
        await self.desk.show(
            interaction, with_buttons(card, sheet, joinable=await joinable_here(self.desk, interaction, sheet))
        )

    async def _show_text(self, interaction: discord.Interaction, index: int, argument: str) -> None:
        own = await self.desk.sheets.of(interaction.user.id)
        sheet = next((sheet for sheet in own if form_argument(sheet) == argument), None)
        if sheet is None:
            raise Refusal("You no longer have that sheet. /character list shows those that you have.")
        await self.desk.show_page(interaction, text_pages(sheet), "text", index, argument)

    @character.command()
    @answered
    async def delete(self, interaction: discord.Interaction, name: opt.SavedSheetName) -> None:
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
        unsaved = await played(self.desk, interaction, name) if name else None
        chosen = [unsaved] if unsaved else await self._chosen(interaction, name)
        note = f"{counted(len(chosen), 'sheet')}. `/character import` reads this file."
        if format == "csv" and (cut := await asyncio.to_thread(cut_short_by_csv, chosen)):
            names = listing((plain(sheet.name) for sheet in cut), most=8)
            note += f"\nA spreadsheet cannot hold all of {names}. To keep everything, export as JSON."
        data = await asyncio.to_thread(write_csv if format == "csv" else write_json, chosen)
        await self.desk.show(interaction, Card(content=note), {f"sheets.{format}": data})

    @character.command()
    @answered
    async def paste(self, interaction: discord.Interaction) -> None:
        """Paste in a stat block, or rows of a spreadsheet."""
        await self.desk.ask(interaction, "paste")

    @character.command(name="import")
    @answered
    async def import_(self, interaction: discord.Interaction, file: discord.Attachment) -> None:
        """Add sheets from a file: all of them, or none if one is wrong.

        Args:
            file: A spreadsheet (CSV, .xlsx, .ods), a stat block, an export, or a character's PDF.
        """
        await import_file(self.desk, interaction, file)
