"""Answering one interaction, in time, and the one place where errors become replies."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress

import discord

from cogs.ui.messages import SEND_FAULTS, arguments, describe, further_cards
from db.errors import AlreadyDone, Unavailable
from rules.embeds.cards import Card
from rules.embeds.layout import CONTENT, paginate, plain
from rules.model.table import Encounter
from rules.refusal import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.3
NOT_SAVED = "That was not saved: I could not reach my database. Nothing has changed, so please try again in a moment."
APOLOGY = "Sorry, something went wrong on my side, and it has been logged. /encounter status shows how things stand."


class Responder:
    """Answers directly if it can. If it runs late it defers privately, since the answer may yet be a refusal."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        self._deferring: asyncio.Task[object] | None = None
        self._lost = False

    def _defer(self) -> None:
        self._deferring = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    def stop_timer(self) -> None:
        self._timer.cancel()

    async def send(
        self,
        card: Card,
        encounter: Encounter | None = None,
        files: Mapping[str, bytes] | None = None,
        public: bool = False,
        in_place: bool = False,
    ) -> bool:
        """Whether it was shown. After one failure nothing more is tried: an expired token never recovers."""
        self.stop_timer()
        if self._lost:
            return False
        try:
            await self._send(card, encounter, files, public, in_place)
            for more in further_cards(card):
                await self._interaction.followup.send(**arguments(more))
        except SEND_FAULTS as error:
            log.warning("An answer in channel %s was not shown: %s", self._interaction.channel_id, describe(error))
            self._lost = True
        return not self._lost

    async def _send(
        self, card: Card, encounter: Encounter | None, files: Mapping[str, bytes] | None, public: bool, in_place: bool
    ) -> None:
        interaction = self._interaction
        options = arguments(card, encounter, files)
        if self._deferring:
            deferring, self._deferring = self._deferring, None
            await deferring
            if not public:
                await interaction.edit_original_response(attachments=options.pop("files", []), **options)
                return
            # The message that completes a defer is as private as the defer, and pings nobody.
            await interaction.edit_original_response(content="Done.")
            await interaction.followup.send(**options)
            with suppress(*SEND_FAULTS):
                await interaction.delete_original_response()
        elif interaction.response.is_done():
            await interaction.followup.send(ephemeral=not public, **options)
        elif in_place:
            await interaction.response.edit_message(view=options.pop("view", None), **options)
        else:
            await interaction.response.send_message(ephemeral=not public, **options)

    async def tell(self, text: str) -> bool:
        """Plain text, in private."""
        content, *more = paginate([plain(text)], CONTENT)
        return await self.send(Card(content=content + " …" * bool(more)))

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Whether there was still time to."""
        self.stop_timer()
        if self._deferring or self._interaction.response.is_done():
            return False
        with suppress(*SEND_FAULTS):
            await self._interaction.response.send_modal(form)
        return True

    async def offer(self, content: str, view: discord.ui.View) -> None:
        """For a view that lives in memory. It must never hold a `Tappable`, which its timeout would unregister."""
        self.stop_timer()
        with suppress(*SEND_FAULTS):
            if self._deferring:
                await self._deferring
                await self._interaction.edit_original_response(content=content, view=view)
            else:
                await self._interaction.response.send_message(content, view=view, ephemeral=True)

    async def fail(self, error: Exception) -> None:
        if isinstance(error, Refusal):
            await self.tell(str(error))
        elif isinstance(error, AlreadyDone):
            await self.tell("That has already been done, and counts once.")
        elif isinstance(error, Unavailable):
            log.warning("The database is unavailable: %s", error)
            await self.tell(NOT_SAVED)
        else:
            log.error("An interaction in channel %s failed", self._interaction.channel_id, exc_info=error)
            await self.tell(APOLOGY)
