from unittest.mock import AsyncMock, Mock

import pytest

from cogs.jobs.housekeeping import Housekeeping
from db.errors import Unavailable
from db.pruning import DAY, DEPARTED_DAYS


async def test_a_server_that_removed_the_bot_is_forgotten_in_time_and_sheets_are_not(server, monkeypatch):
    monkeypatch.setattr("db.pruning.DAY", DAY / DEPARTED_DAYS)  # so that a month passes in a day
    await server.skirmish()
    server.env.backend.remove_guild(server.stage.guild.id)
    await server.wait(2 * 3_600)
    assert await server.encounter()
    await server.wait(DAY)
    assert await server.encounter() is None
    assert await server.stage.bot.desk.sheets.of(server.people["ann"].id)


async def test_a_server_that_uses_the_commands_without_the_bot_keeps_its_fight(server, monkeypatch):
    monkeypatch.setattr("db.pruning.DAY", DAY / DEPARTED_DAYS)
    monkeypatch.setattr(type(server.stage.bot), "guilds", [])
    monkeypatch.setattr(server.stage.bot, "get_guild", lambda _: None)
    await server.skirmish()
    await server.wait(2 * DAY + 7_200)
    assert await server.encounter()


@pytest.fixture
def pruning(monkeypatch):
    monkeypatch.setattr("cogs.jobs.housekeeping.pruning", pruning := AsyncMock(**{"prune.return_value": [7]}))
    return pruning


async def test_only_a_server_without_the_bot_is_noted_as_a_guest_and_once(pruning):
    keeper = Housekeeping(Mock(get_guild={1: Mock()}.get), Mock(), Mock())
    for guild in (None, 1, 2, 2):
        await keeper.note_guest(Mock(guild_id=guild))
    assert [call.args[1] for call in pruning.note_guest.await_args_list] == [2]


async def test_pruning_is_daily_outlasts_a_fault_and_leaves_out_a_shard_that_knows_of_no_servers(pruning):
    shards = {id_: Mock(is_closed=Mock(return_value=closed)) for id_, closed in enumerate((True, True, False))}
    store = Mock()
    keeper = Housekeeping(Mock(guilds=[Mock(id=0)], shards=shards, shard_count=3), Mock(), store)
    pruning.prune.side_effect, hours = [Unavailable("away"), [7]], []
    for hour in range(30):
        before, keeper._hourly._current_loop = pruning.prune.await_count, hour
        await keeper._hourly()
        hours += [hour] * (pruning.prune.await_count - before)
    assert hours == [1, 25]
    assert [pruning.prune.await_args.kwargs["watches"](shard << 22) for shard in range(3)] == [True, False, True]
    store.forget.assert_called_once_with(7)
