"""/privacy: what is kept of a user, a copy of it, and its erasure."""

import asyncio

import discord
from discord import app_commands

from cogs.ui.controls import Tap
from cogs.ui.desk import Desk, DeskCog, answered, responder_of
from db import erasure, handover, pruning
from db.database import Database
from db.errors import Unavailable
from rules.embeds.cards import Card
from rules.embeds.control import Control
from rules.embeds.layout import paged
from rules.refusal import Refusal
from rules.wording.text import PURPLE

KEPT = (
    "**Yours, until you delete it:** your sheets, and whatever else you save with me, under your Discord id.",
    "**In each fight:** your id, your fighters and orders, and a log of what you did and wrote. I see no message "
    "unless it is added to the story, and only then may I keep its author's name.",
    f"**A fight is deleted** {pruning.ENDED_DAYS} days after it ends, {pruning.IDLE_DAYS} days after it was last "
    f"used, or {pruning.DEPARTED_DAYS} days after its server removes me.",
)
WARNING = (
    "**Erasing cannot be undone.** All that you saved goes, in every server. Your fighters leave their fights, you "
    "stop being a GM, and your steps and words leave the logs. Others' fights go on, with any foes that you added. "
    "Cards already posted stay in their channels until a moderator deletes them."
)
NOTHING = "I keep nothing of yours."


class PrivacyCommands(DeskCog):
    def __init__(self, desk: Desk, database: Database, policy: str | None) -> None:
        super().__init__(desk)
        self._database, self._policy = database, policy
        self._one_at_a_time = asyncio.Lock()  # each searches the whole database
        self._waiting: set[int] = set()
        desk.taps["privacy"] = self._tapped

    @app_commands.command()
    @answered
    async def privacy(self, interaction: discord.Interaction) -> None:
        """See what I keep about you, get a copy of it, or have it erased."""
        policy = [f"[This bot's privacy policy]({self._policy})"] if self._policy else []
        [page] = paged("What I keep", ["\n\n".join([*KEPT, *policy])], PURPLE)
        offers = [Control("Get a copy", "privacy", "copy"), Control("Erase my data…", "privacy", "offer")]
        await self.desk.show(interaction, Card(page, controls=[offers]))

    async def _tapped(self, interaction: discord.Interaction, tap: Tap) -> None:
        user = interaction.user.id
        if user in self._waiting:
            raise Refusal("I am still working on your last request. Its answer will come here.")
        self._waiting.add(user)
        try:
            async with self._one_at_a_time:
                if tap.argument == "erase":
                    await self._erase(interaction)
                else:
                    await self._hand_over(interaction, then_erase=tap.argument == "offer")
        finally:
            self._waiting.discard(user)

    async def _hand_over(self, interaction: discord.Interaction, then_erase: bool) -> None:
        """The button that erases is offered only once the whole copy has arrived."""
        responder, parts = responder_of(interaction), 0
        async for archive in handover.archives(self._database, interaction.user.id):
            parts += 1
            note = Card(content="A copy of all that I keep of yours." if parts == 1 else f"Part {parts} of your copy.")
            if not await responder.send(note, files={f"quintain-data-{parts}.zip": archive}):
                return
        if not parts:
            await responder.send(Card(content=NOTHING))
        elif then_erase:
            erase = Control("Erase everything", "privacy", "erase", style="danger")
            await responder.send(Card(content=f"Save that copy first. {WARNING}", controls=[[erase]]))

    async def _erase(self, interaction: discord.Interaction) -> None:
        try:
            await erasure.erase(self._database, self.desk.encounters, interaction.user.id)
        except Unavailable:
            raise Refusal("I lost my database part of the way through. Tap Erase everything again to finish.") from None
        await self.desk.show(interaction, Card(content=f"Erased. {NOTHING}"))
