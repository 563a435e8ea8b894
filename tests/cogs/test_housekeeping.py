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
