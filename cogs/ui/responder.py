"""Answering one interaction, in time, and the one place where errors become replies."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord

from cogs.ui.messages import (
    SEND_FAULTS,
    Pacer,
    arguments,
    describe,
    further_cards,
    messages_of,
    portraits_for,
    replacing,
)
from cogs.ui.origin import access_of
from db.errors import AlreadyDone, Unavailable
from db.pictures import Pictures
from rules.embeds.cards import Card
from rules.embeds.layout import CONTENT, paginate
from rules.embeds.permissions import Trouble, advice
from rules.model.table import Encounter
from rules.refusal import Refusal
from rules.wording.text import mention, plain

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 1.3
QUICK_UPLOAD_BYTES = 110_000  # such as a portrait, which is no slower to send than its card
MOST_BACKLOG_SECONDS = 1
NOT_SAVED = "That was not saved: I could not reach my database. Nothing has changed, so please try again in a moment."
APOLOGY = "Sorry, something went wrong on my side, and it has been logged. /encounter status shows how things stand."


class Responder:
    """Answers directly if it can. If it runs late it defers privately, since the answer may yet be a refusal."""

    def __init__(self, interaction: discord.Interaction, posts: Pacer, pictures: Pictures) -> None:
        self._interaction, self._posts, self._pictures = interaction, posts, pictures
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        self._deferring: asyncio.Task[None] | None = None
        self._lost = False
        self.messages: list[int] = []  # the ids of the cards that it has shown the channel

    @property
    def message(self) -> int | None:
        return self.messages[-1] if self.messages else None

    def _defer(self, in_place: bool = False) -> None:
        async def defer() -> None:  # drops Discord's reply, which thousands may be keeping in a rush
            await self._interaction.response.defer(ephemeral=True, thinking=not in_place)

        self._deferring = asyncio.create_task(defer())

    async def acknowledge(self) -> bool:
        """Defers now. False if Discord did not take that."""
        self._defer()
        assert self._deferring is not None
        try:
            await self._deferring
        except SEND_FAULTS as error:
            self._lose(error)
        return not self._lost

    def _lose(self, error: Exception) -> None:
        log.warning("An answer in channel %s was not shown: %s", self._interaction.channel_id, describe(error))
        self._lost = True

    def stop_timer(self) -> None:
        self._timer.cancel()

    async def send(
        self,
        card: Card,
        encounter: Encounter | None = None,
        files: Mapping[str, bytes] | None = None,
        public: bool = False,
        in_place: bool = False,
        nonce: str | None = None,
    ) -> bool:
        """Whether it was shown. After one failure nothing more is tried: an expired token never recovers."""
        for part, its_nonce in messages_of(card, nonce or "")[: len(card.before)]:
            await self.send(part, encounter, public=public, nonce=its_nonce)
        files = {**(files or {}), **await portraits_for(card, self._pictures)}
        self.stop_timer()
        if self._lost:
            return False
        try:
            upload = sum(map(len, files.values())) + (len(card.picture.png) if card.picture else 0)
            if upload and self._unanswered and not (public and upload <= QUICK_UPLOAD_BYTES):
                self._defer(in_place)  # an upload could outlast Discord's three seconds
            if public and in_place and self._unanswered:
                await self._interaction.response.edit_message(**replacing(arguments(card, encounter, files)))
            elif public:
                self.messages += filter(None, [await self._send_in_public(card, encounter, files, nonce)])
            else:
                await self._send_in_private(arguments(card, encounter, files), in_place)
            for index, more in enumerate(further_cards(card), 1):
                await self._send_in_public(more, None, None, nonce and nonce + "+" * index)
        except SEND_FAULTS as error:
            self._lose(error)
        return not self._lost

    @property
    def _unanswered(self) -> bool:
        return not (self._deferring or self._interaction.response.is_done())

    async def _has_deferred(self) -> bool:
        """True only once: the caller must complete the defer."""
        deferring, self._deferring = self._deferring, None
        if deferring:
            await deferring
        return deferring is not None

    async def _send_in_private(self, options: dict[str, Any], in_place: bool) -> None:
        interaction = self._interaction
        if await self._has_deferred():
            await interaction.edit_original_response(**replacing(options))
        elif interaction.response.is_done():
            await interaction.followup.send(ephemeral=True, **options)
        elif in_place:
            await interaction.response.edit_message(**replacing(options))
        else:
            await interaction.response.send_message(ephemeral=True, **options)

    async def _send_in_public(
        self, card: Card, encounter: Encounter | None, files: Mapping[str, bytes] | None, nonce: str | None
    ) -> int | None:
        """Gives the message's id."""
        interaction = self._interaction
        if self._unanswered:
            return (await interaction.response.send_message(**arguments(card, encounter, files))).message_id
        # The message that completes a defer is as private as the defer, and pings nobody.
        if placeholder := await self._has_deferred():
            await interaction.edit_original_response(content="Done.")
        if not (nonce or card.content):  # Discord will not say whose command it was
            card = card._replace(content=f"For {mention(interaction.user.id)}")
        posted = await self._posted(arguments(card, encounter, files), nonce)
        posted = posted or await interaction.followup.send(wait=True, **arguments(card, encounter, files))
        if placeholder:
            with suppress(*SEND_FAULTS):
                await interaction.delete_original_response()
        return posted.id

    async def _posted(self, options: dict[str, Any], nonce: str | None) -> discord.Message | None:
        """A follow-up would show as a reply to the private answer, so it is the last resort."""
        interaction = self._interaction
        if not (interaction.guild_id and interaction.channel_id) or self._posts.backlog > MOST_BACKLOG_SECONDS:
            return None
        access = access_of(interaction)
        if access.remedy("post") or ("files" in options and access.remedy("attach")):
            return None
        await self._posts.wait()
        channel = interaction.client.get_partial_messageable(interaction.channel_id, guild_id=interaction.guild_id)
        try:
            posted: discord.Message = await channel.send(nonce=nonce or f"i{interaction.id:x}", **options)
        except (discord.Forbidden, discord.RateLimited):
            return None
        return posted

    async def advise(self, trouble: Trouble) -> bool:
        return await self.tell(advice(trouble, access_of(self._interaction)))

    async def tell(self, text: str) -> bool:
        """Plain text, in private."""
        content, *more = paginate([plain(text)], CONTENT)
        return await self.send(Card(content=f"{content} …" if more else content))

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Whether there was still time to."""
        self.stop_timer()
        if self._deferring or self._interaction.response.is_done():
            return False
        with suppress(*SEND_FAULTS):
            await self._interaction.response.send_modal(form)
        return True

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
