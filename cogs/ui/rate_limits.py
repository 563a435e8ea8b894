"""What a 429 meant. discord.py raises a long one as a bare `RateLimited`, without its scope or its code."""

import logging
from collections.abc import Sequence

import aiohttp
import discord

from cogs.ui.messages import TOO_MANY_EDITS, Pacer

log = logging.getLogger(__name__)

LONGEST_SLEEP_SECONDS = 30  # discord.py sleeps through a shorter wait, and raises a longer one
BAN_SECONDS = 60  # if Cloudflare does not say


def watch(pacers: Sequence[Pacer]) -> aiohttp.TraceConfig:
    """Holds the pacers while the whole bot is limited, and raises the cap on old messages' edits with its code."""

    async def answered(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status != 429:
            return
        if "Via" not in response.headers or response.content_type != "application/json":  # Cloudflare's own
            asked = response.headers.get("Retry-After", "")
            hold(int(asked) if asked.isdecimal() else BAN_SECONDS)
            return
        body = await response.json()
        if body.get("global"):
            hold(body["retry_after"])
        elif body.get("code") == TOO_MANY_EDITS and body["retry_after"] > LONGEST_SLEEP_SECONDS:
            raise discord.HTTPException(response, body)

    def hold(seconds: float) -> None:
        log.warning("Discord has limited the whole bot, so all but replies to commands wait for %d s", seconds)
        for pacer in pacers:
            pacer.hold(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    return trace
