"""The clock beside a system clock that steps, and a Discord that answers oddly."""

from datetime import timedelta
from types import SimpleNamespace

import discord
import pytest

from bot.demo import stage
from cogs.jobs.clock import shard_of


@pytest.fixture
def ticking(monkeypatch):
    """As often as simcord allows without waiting for it in real time."""
    monkeypatch.setattr(stage, "_UNHURRIED", stage._UNHURRIED._replace(clock_tick=30))


def step_the_clock(monkeypatch, seconds):
    now = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now() + timedelta(seconds=seconds))


@pytest.mark.parametrize(("deadline", "seconds"), [("30m", 1_800), ("1d", 86_400)])
async def test_a_deadline_that_the_system_clock_steps_past_fires_at_once(ticking, server, deadline, seconds):
    await server.skirmish()
    await server.say("gm", f"/encounter settings deadline:{deadline}")
    with pytest.MonkeyPatch.context() as patch:
        step_the_clock(patch, seconds)
        await server.wait(31)
        assert await server.up() == ["Borin"]


async def test_after_a_step_back_a_deadline_is_neither_early_nor_late(ticking, server):
    await server.skirmish()
    await server.say("gm", "/encounter settings deadline:20m")
    with pytest.MonkeyPatch.context() as patch:
        step_the_clock(patch, -7_200)
        await server.wait(7_200 + 1_100)
        assert await server.up() == ["Aria"]
        await server.wait(110)
        assert await server.up() == ["Borin"]


@pytest.mark.parametrize(("code", "paused"), [(0, None), (10003, "gone")])
async def test_only_a_404_that_says_the_channel_is_gone_pauses_the_fight(server, monkeypatch, code, paused):
    monkeypatch.setattr("cogs.jobs.clock.FIRST_RETRY_SECONDS", 60)  # too far off for simcord to wait for
    await server.skirmish()
    await server.say("gm", "/encounter settings deadline:1h")
    server.fail("POST", "/channels/*/messages", 404, code, times=1)
    reminded = await server.wait(3_000)
    assert (await server.encounter()).table.paused == paused
    assert reminded.pings.count("ann") == (1 if paused else 2)  # the request that failed, and the one after it


@pytest.mark.parametrize(("shards", "shard"), [(None, 0), (4, 3)])
def test_a_server_belongs_to_the_shard_that_discord_gives_it(shards, shard):
    assert shard_of(7 << 22, SimpleNamespace(shard_count=shards)) == shard
