"""Reading a 429, with a stand-in for aiohttp's response."""

from unittest.mock import AsyncMock, Mock

import discord
import pytest

from cogs.ui import rate_limits
from cogs.ui.messages import TOO_MANY_EDITS, Pacer

DISCORDS = {"Via": "1.1 google"}


async def backlogs_after(headers, body=None, status=429):
    pacers, kind = [Pacer(1), Pacer(1)], "application/json" if body else "text/html"
    response = Mock(status=status, headers=headers, content_type=kind, json=AsyncMock(return_value=body))
    [answered] = rate_limits.watch(pacers).on_request_end
    await answered(None, None, Mock(response=response))
    return {pacer.backlog for pacer in pacers}


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"Retry-After": "900"}, {"retry_after": 1}, 900),
        (DISCORDS | {"Retry-After": "soon"}, None, rate_limits.BAN_SECONDS),
        (DISCORDS, {"global": True, "retry_after": 7}, 7),
        (DISCORDS, {"global": False, "retry_after": 900}, 0),
        (DISCORDS, {"code": TOO_MANY_EDITS, "retry_after": rate_limits.LONGEST_SLEEP_SECONDS}, 0),
    ],
)
async def test_everything_waits_only_if_the_whole_bot_is_limited(wait, headers, body, seconds):
    assert await backlogs_after(headers, body) == {seconds}
    assert await backlogs_after(headers, body, status=200) == {0}


async def test_a_long_wait_to_edit_an_old_message_is_raised_with_its_code():
    with pytest.raises(discord.HTTPException) as raised:
        await backlogs_after(DISCORDS, {"code": TOO_MANY_EDITS, "retry_after": 31})
    assert raised.value.code == TOO_MANY_EDITS
