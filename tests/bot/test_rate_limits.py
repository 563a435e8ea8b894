"""Long 429s, as discord.py really reports them, from the loopback Discord."""

import asyncio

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
