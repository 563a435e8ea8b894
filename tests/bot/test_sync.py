import pytest
from discord import Permissions
from discord.app_commands import AppCommandContext, AppInstallationType

from bot.client import SYNC_RETRY_SECONDS
from bot.sync import clear_former_server, sync_if_changed
from tests.loopback.api import TOKEN


async def test_commands_are_synced_only_when_they_have_changed(server, monkeypatch):
    bot = server.stage.bot
    assert not await sync_if_changed(bot.tree, bot.application_id, None)
    monkeypatch.setattr(bot.tree.get_command("attack"), "description", "Other words.")
    assert await sync_if_changed(bot.tree, bot.application_id, None)
    assert not await sync_if_changed(bot.tree, bot.application_id, None)


async def test_a_development_server_gets_its_own_copy_once(server):
    bot, guild = server.stage.bot, server.stage.guild.id
    assert [await sync_if_changed(bot.tree, bot.application_id, guild) for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        ("allowed_contexts", AppCommandContext(guild=True, dm_channel=True)),
        ("allowed_installs", AppInstallationType(guild=True, user=True)),
        ("default_permissions", Permissions(manage_guild=True)),
    ],
)
async def test_a_change_in_who_is_offered_a_command_is_synced_once(server, monkeypatch, attribute, value):
    bot = server.stage.bot
    monkeypatch.setattr(bot.tree.get_command("attack"), attribute, value)
    assert [await sync_if_changed(bot.tree, bot.application_id, None) for _ in range(2)] == [True, False]


async def test_only_commands_that_need_no_fight_are_offered_in_dms(server):
    contexts = {command["name"]: command["contexts"] for command in server.requests("PUT", ".*/commands")[0].json}
    assert contexts["attack"] == contexts["encounter"] == contexts["gm"] == [0]
    assert contexts["roll"] == contexts["character"] == contexts["myturns"] == contexts["privacy"] == [0, 1]


async def test_a_former_development_server_loses_its_copy(server):
    bot, guild = server.stage.bot, server.stage.guild
    await sync_if_changed(bot.tree, bot.application_id, guild.id)
    await clear_former_server(bot.tree, server.stage.database, guild.id)
    assert await bot.tree.fetch_commands(guild=guild)
    await server.restart()
    assert not await server.stage.bot.tree.fetch_commands(guild=guild)


async def test_so_does_one_of_which_no_note_was_kept_once_it_uses_a_command(server):
    bot, guild = server.stage.bot, server.stage.guild
    await sync_if_changed(bot.tree, bot.application_id, guild.id)
    await server.restart()
    assert (await server.say("ann", "/roll dice:d6")).public
    assert not await server.stage.bot.tree.fetch_commands(guild=guild)


async def test_a_refused_sync_gives_discords_reason_and_stops_a_bot_that_has_no_commands(host):
    host.api.failing.append(("PUT", 400, 50240))
    assert await (await host.launch(DISCORD_TOKEN=TOKEN)).wait() != 0
    assert "refused" in host.log and "Turn Activities off" in host.log


async def test_a_bot_that_has_older_commands_stays_up_and_a_passing_fault_is_tried_again(server, monkeypatch, caplog):
    bot = server.stage.bot
    monkeypatch.setattr(bot.tree.get_command("attack"), "description", "Other words.")
    await sync_if_changed(bot.tree, bot.application_id, None)
    monkeypatch.undo()
    server.fail("PUT", "/applications/*", 400, 30034, times=1)
    await server.restart()
    assert "30034" in caplog.text and (await server.say("ann", "/roll dice:d6")).public
    caplog.clear()
    server.fail("PUT", "/applications/*", 503, times=1)
    await server.restart()
    await server.wait(SYNC_RETRY_SECONDS + 1)
    assert not await sync_if_changed(server.stage.bot.tree, bot.application_id, None)


async def test_the_message_command_is_sent_with_no_description(server):
    [command] = [command for command in server.requests("PUT", ".*/commands")[0].json if command["type"] == 3]
    assert "description" not in command
