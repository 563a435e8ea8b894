"""Long 429s, as discord.py really reports them, from the loopback Discord."""

import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from cogs.ui import rate_limits
from cogs.ui.messages import Pacer, code_of, wait_asked
from tests.loopback.api import TOKEN


@pytest.mark.parametrize(("is_global", "code", "holds"), [(True, 0, True), (False, 0, False), (False, 30046, False)])
async def test_a_long_429_keeps_its_code_and_only_a_global_one_holds_the_pacers(
    host, monkeypatch, is_global, code, holds
):
    (host.home / "log").touch()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{host.api.port}/api")
    host.api.retry_after, host.api.limits_globally = 600, is_global
    host.api.failing.append(("PATCH", 429, code))
    pacer = Pacer(per_second=100)
    options = {"http_trace": rate_limits.watch([pacer]), "max_ratelimit_timeout": rate_limits.LONGEST_SLEEP_SECONDS}
    async with discord.Client(intents=discord.Intents.none(), **options) as client:
        await client.login(TOKEN)
        with pytest.raises((discord.RateLimited, discord.HTTPException)) as raised:
            await client.get_partial_messageable(1).get_partial_message(2).edit(content="")
    assert (code_of(raised.value), wait_asked(raised.value)) == (code, 0 if code else 600)
    request = asyncio.create_task(pacer.wait())
    await asyncio.sleep(0)
    assert (pacer.backlog > 500, request.done()) == (holds, not holds)
    request.cancel()


@pytest.mark.parametrize(
    ("headers", "kind", "held"),
    [
        ({"Retry-After": "900"}, "application/json", [900]),
        ({"Via": "google", "Retry-After": "soon"}, "text/html", [rate_limits.BAN_SECONDS]),
        ({"Via": "google"}, "application/json", []),
    ],
)
async def test_cloudflares_ban_holds_the_pacers_and_a_short_cap_on_edits_is_slept_through(headers, kind, held):
    holds, body = [], {"code": 30046, "retry_after": rate_limits.LONGEST_SLEEP_SECONDS}
    [answered] = rate_limits.watch([SimpleNamespace(hold=holds.append)]).on_request_end
    response = SimpleNamespace(status=429, headers=headers, content_type=kind, json=AsyncMock(return_value=body))
    await answered(None, None, SimpleNamespace(response=response))
    assert holds == held
