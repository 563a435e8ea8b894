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
