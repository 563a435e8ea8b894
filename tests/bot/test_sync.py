from bot.sync import sync_if_changed


async def test_commands_are_synced_only_when_they_have_changed(server, monkeypatch):
    bot = server.stage.bot
    assert not await sync_if_changed(bot.tree, bot.application_id, None)
    monkeypatch.setattr(bot.tree.get_command("attack"), "description", "Other words.")
    assert await sync_if_changed(bot.tree, bot.application_id, None)
    assert not await sync_if_changed(bot.tree, bot.application_id, None)


async def test_a_development_server_gets_its_own_copy_once(server):
    bot, guild = server.stage.bot, server.stage.guild.id
    assert [await sync_if_changed(bot.tree, bot.application_id, guild) for _ in range(2)] == [True, False]
