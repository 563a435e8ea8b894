"""The form behind /character form."""

from typing import Any

import discord

from cogs.ui.desk import Desk, responder_of
from rules import limits
from rules.campaign import collection
from rules.embeds.layout import plain
from rules.embeds.sheet_cards import saved_card
from rules.games.quint.form import Answers, options
from rules.refusal import Refusal

OPEN_SECONDS = 1_800
# Label, example, longest answer, whether it is needed.
_FIELDS = (
    ("Name", "Aria", limits.NAME, True),
    ("DX, AG, ST and Reaction", "15 17 14 5", 60, True),
    ("DP", "30", 4, True),
    ("Weapon, rank, DB and type (P, S or C)", "Sabre, 3, 2, S", 80, False),
    ("Armour against P, S and C", "2/4/3", 20, False),
)


class SheetForm(discord.ui.Modal):
    def __init__(self, desk: Desk, answers: Answers | None = None) -> None:
        super().__init__(title="A quint game character", timeout=OPEN_SECONDS)
        self._desk = desk
        self._inputs: list[discord.ui.TextInput[Any]] = []
        for id_, answer, (label, example, most, needed) in zip(
            Answers._fields, answers or Answers(), _FIELDS, strict=True
        ):
            self._inputs.append(
                discord.ui.TextInput(
                    custom_id=id_, placeholder=example, default=answer or None, max_length=most, required=needed
                )
            )
            self.add_item(discord.ui.Label(text=label, component=self._inputs[-1]))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        await self._desk.serve(interaction, lambda: self._save(interaction))

    async def _save(self, interaction: discord.Interaction) -> None:
        desk, answers = self._desk, Answers(*(field.value for field in self._inputs))
        try:
            [(old, new)] = await desk.sheets.save(
                interaction.user.id,
                lambda kept: [collection.write(kept, "quint", answers.name, options(answers), desk.dice)],
            )
        except Refusal as refusal:
            await responder_of(interaction).offer(plain(str(refusal)), _Mend(desk, answers))
        else:
            await desk.show(interaction, saved_card(old, new))


class _Mend(discord.ui.View):
    """Reopens the form as it was filled in, so that one slip does not lose the rest."""

    def __init__(self, desk: Desk, answers: Answers) -> None:
        super().__init__(timeout=OPEN_SECONDS)
        self._desk, self._answers = desk, answers

    @discord.ui.button(label="Fix it", style=discord.ButtonStyle.primary)
    async def reopen(self, interaction: discord.Interaction, _: discord.ui.Button[Any]) -> None:
        form = SheetForm(self._desk, self._answers)
        await self._desk.serve(interaction, lambda: responder_of(interaction).ask(form))
