"""A card as discord.py's arguments, and the ways that sending one can fail."""

import asyncio
import io
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import aiohttp
import discord

from cogs.ui.controls import view_of
from db.errors import Unavailable
from db.pictures import Pictures
from rules.embeds.cards import Card
from rules.embeds.portraits import file_name, portrait_on
from rules.model.table import Encounter
from rules.wording.text import mention

SEND_FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TOO_MANY_EDITS, TOO_MANY_PINS = 10003, 10008, 30046, 30003
UNKNOWN_GUILD, THREAD_ARCHIVED, THREAD_LOCKED = 10004, 50083, 160005
BLOCKED_FOR_ITS_TEXT = (200000, 240000)  # by AutoMod, or the filter of harmful links
DMS_CLOSED, DMS_TOO_FAST = (50007, 50278), 40003
_PICTURE = "map.png"


class _Shared(io.BytesIO):
    def getbuffer(self) -> memoryview:
        """aiohttp asks only to learn the size, and a writable buffer would be a second copy."""
        return memoryview(self.getvalue())


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer open, in a cycle, so its megabytes would wait for the collector."""
        super().close()
        self.fp.close()


def arguments(
    card: Card, encounter: Encounter | None = None, files: Mapping[str, bytes] | None = None
) -> dict[str, Any]:
    """Only the users that the card calls can be pinged, whatever its text holds."""
    users = [discord.Object(user) for user in card.pings if mention(user) in (card.content or "")]
    options: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    }
    if card.content:
        options["content"] = card.content
    if card.embeds:
        options["embeds"] = card.embeds
    if card.controls:
        options["view"] = view_of(card.controls, encounter)
    if files:
        options["files"] = [_Upload(_Shared(data), name) for name, data in files.items()]
    if card.picture and card.embed is not None:
        card.embed.set_image(url=f"attachment://{_PICTURE}")
        drawn = _Upload(_Shared(card.picture.png), _PICTURE, description=card.picture.alt_text)
        options["files"] = [*options.get("files", ()), drawn]
    return options


def replacing(options: dict[str, Any]) -> dict[str, Any]:
    """`arguments`, for an edit. Discord keeps whatever an edit leaves out, so all that the card lacks is emptied."""
    kept = {name: value for name, value in options.items() if name != "files"}
    return {"content": None, "embeds": [], "view": None, "attachments": options.get("files", [])} | kept


async def portraits_for(card: Card, pictures: Pictures | None) -> dict[str, bytes]:
    """The files that the card names. One that cannot be had is taken off it, rather than hold it up."""
    named = [(embed, key) for embed in card.embeds if (key := portrait_on(embed))]
    found: dict[str, bytes] = {}
    if named and pictures:
        with suppress(Unavailable):
            found = await pictures.get(key for _, key in named)
    for embed, key in named:
        if key not in found:
            embed.set_thumbnail(url=None)
    return {file_name(key): picture for key, picture in found.items()}


def further_cards(card: Card) -> list[Card]:
    return [Card(content=content, pings=card.pings) for content in card.further]


def messages_of(card: Card, nonce: str) -> list[tuple[Card, str]]:
    """Each message that it takes, in order, with a nonce of its own unless `nonce` is empty."""
    before = [(part, nonce and f"{nonce}.{index:x}") for index, part in enumerate(card.before)]
    further = [(part, nonce and nonce + "+" * index) for index, part in enumerate(further_cards(card), 1)]
    return [*before, (card, nonce), *further]


def nonce_of(encounter: Encounter, entry: int) -> str:
    """Discord posts a log entry's card only once, however many of us try."""
    return f"{encounter.id:x}-{entry:x}"


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_passing(error: BaseException) -> bool:
    """A fault of the network or of Discord's own, which the same request may get past later."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


def wait_asked(error: BaseException) -> float:
    """The seconds that Discord asked for, before the same request is made again."""
    return error.retry_after if isinstance(error, discord.RateLimited) else 0


def describe(error: BaseException) -> str:
    """For the log. A network error's own text can hold a URL, and so an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Pacer:
    """Spaces requests out evenly, to stay under Discord's global rate."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._next = self._held_until = 0.0
        self._queue, self._waiting = asyncio.Lock(), 0

    @property
    def backlog(self) -> float:
        """How many seconds a request would wait."""
        return self._waiting * self._gap + max(0, self._held_until - asyncio.get_running_loop().time())

    def hold(self, seconds: float) -> None:
        self._held_until = max(self._held_until, asyncio.get_running_loop().time() + seconds)

    async def wait(self) -> None:
        """Each gap counts from when the last request really went, so those that a busy loop held up never bunch."""
        loop = asyncio.get_running_loop()
        self._waiting += 1
        try:
            async with self._queue:
                if (early := self._next - loop.time()) > 0:
                    await asyncio.sleep(early)
                while (held := self._held_until - loop.time()) > 0:  # noqa: ASYNC110  (a hold can grow meanwhile)
                    await asyncio.sleep(held)
                self._next = loop.time() + self._gap
        finally:
            self._waiting -= 1
