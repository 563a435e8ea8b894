"""Routes a form that is sent to its topic, and keeps a refused one's answers for a second try."""

import discord
from cachetools import TTLCache

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog
from cogs.ui.forms import FORMAT, Answers, Submission, submission
from cogs.ui.slips import Request, note_request
from rules.embeds.cards import Card
from rules.embeds.control import Control, in_rows
from rules.embeds.layout import CONTENT, paginate
from rules.refusal import Refusal, Slip
from rules.wording.text import plain

KEPT_SECONDS = 3_600


class Forms(DeskCog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        desk.taps |= {"form": self._open, "mend": self._open}
        self._refused: TTLCache[tuple[int, str], Answers] = TTLCache(500, KEPT_SECONDS)

    async def _open(self, interaction: discord.Interaction, tap: Tap) -> None:
        if tap.button.encounter:
            await self.desk.look(interaction, tap)
        topic, _, argument = tap.argument.partition(" ")
        answers = self._refused.get((interaction.user.id, tap.argument)) if tap.verb == "mend" else None
        await self.desk.ask(interaction, topic, argument, answers)

    async def receive(self, interaction: discord.Interaction) -> None:
        if sent := submission(interaction):
            await self.desk.serve(interaction, lambda: self._submit(interaction, sent))

    async def _submit(self, interaction: discord.Interaction, sent: Submission) -> None:
        if sent.format > FORMAT or sent.topic not in self.desk.forms:
            raise Refusal("That form is from a newer Quintain. Open it again.")
        which = f"{sent.topic} {sent.argument}"
        self._refused[interaction.user.id, which] = sent.answers

        async def repeat(again: discord.Interaction, changes: Answers) -> None:
            await self._submit(again, sent._replace(answers={**sent.answers, **changes}))

        note_request(interaction, Request(sent.answers, repeat))
        try:
            await self.desk.forms[sent.topic].submit(interaction, sent.argument, sent.answers)
        except Refusal as refusal:
            why = paginate([plain(str(refusal))], CONTENT)[0]
            meanings = self.desk.slips.buttons(interaction, refusal) if isinstance(refusal, Slip) else []
            mend = Control("Fix it", "mend", which)
            buttons = [*meanings, mend if meanings else mend._replace(style="primary")]
            await self.desk.show(interaction, Card(content=why, controls=in_rows(buttons)))
        else:
            self._refused.pop((interaction.user.id, which), None)
