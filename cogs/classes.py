"""The menus of classes, levels, species and their choices, from Join and from a sheet's card."""

from collections.abc import Callable

import discord

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, is_from_private_card, responder_of
from cogs.ui.forms import Answers, Field, Form, FormTopic
from cogs.ui.saved_sheets import show_saved
from rules import limits
from rules.actions.arrivals import Join
from rules.campaign import training as trainer
from rules.campaign.collection import Kept, by_digest, require_new_name
from rules.embeds import class_cards
from rules.embeds.cards import Card
from rules.embeds.sheet_cards import sheet_card
from rules.embeds.sheet_controls import with_buttons
from rules.model.sheet import Sheet
from rules.model.training import Training
from rules.parsing.names import clean_name
from rules.refusal import Refusal
from rules.wording.text import plain


class ClassMenus(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"classes": self._open, "train": self._train, "choose": self._choose}
        desk.forms["classed"] = FormTopic(self._naming_form, self._make_and_join)

    async def _redraw(self, interaction: discord.Interaction, card: Card) -> None:
        await responder_of(interaction).send(card, in_place=is_from_private_card(interaction))

    async def _revise(self, interaction: discord.Interaction, revise: Callable[[Kept], Sheet]) -> None:
        [(old, new)] = await self.desk.sheets.save(interaction.user.id, lambda kept: [revise(kept)])
        await show_saved(self.desk, interaction, old, new)

    async def _open(self, interaction: discord.Interaction, tap: Tap) -> None:
        curriculum = trainer.curriculum()
        if tap.argument == class_cards.NEW:
            await self.desk.show(interaction, class_cards.new_character_card(curriculum, Training()))
            return
        sheet = by_digest(await self.desk.sheets.by_name(interaction.user.id), tap.argument)
        rows = class_cards.class_menus(curriculum, tap.argument, trainer.training_of(sheet), Training())
        note = f"A pick changes {plain(sheet.name)} at once. To mix classes, use `/character class`."
        await self.desk.show(interaction, Card(content=note, controls=rows))

    async def _train(self, interaction: discord.Interaction, tap: Tap) -> None:
        whose, training = class_cards.unpacked(tap.argument)
        if whose == class_cards.NEW:
            await self._redraw(interaction, class_cards.new_character_card(trainer.curriculum(), training))
        else:
            await self._revise(interaction, lambda kept: trainer.train(kept, by_digest(kept, whose).name, training))

    async def _choose(self, interaction: discord.Interaction, tap: Tap) -> None:
        picked = [line.split("|") for line in tap.argument.split("\n")]
        whose, pick, _ = picked[0]
        if options := [option for _, _, option in picked if option]:
            await self._revise(interaction, lambda kept: trainer.choose(by_digest(kept, whose), pick, options))
        else:
            sheet = by_digest(await self.desk.sheets.by_name(interaction.user.id), whose)
            await self._redraw(interaction, with_buttons(Card(sheet_card(sheet)), sheet, pick_in_hand=pick))

    async def _naming_form(self, interaction: discord.Interaction, argument: str) -> Form:
        name = Field("name", "Their name", most=limits.NAME, needed=True, note="They become a sheet of your own.")
        return Form(f"New {class_cards.unpacked(argument)[1].classes}", [name])

    async def _make_and_join(self, interaction: discord.Interaction, argument: str, answers: Answers) -> None:
        name, training = clean_name(answers.get("name", "")), class_cards.unpacked(argument)[1]

        def make(kept: Kept) -> list[Sheet]:
            require_new_name(kept, name)
            return [trainer.train(kept, name, training)]

        [(_, sheet)] = await self.desk.sheets.save(interaction.user.id, make)
        note = f"Saved {plain(sheet.name)}."
        try:
            await self.desk.act(interaction, Join(sheet=sheet))
        except Refusal as refusal:  # the sheet is saved, so there is nothing in the form to mend
            note = plain(f"Saved {sheet.name}, who has not joined. {refusal}")
        await self.desk.show(interaction, with_buttons(Card(sheet_card(sheet), note), sheet))
