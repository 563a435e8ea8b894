import pytest

HOUR = 3_600


def dms(server, who):
    """What was sent to that person's DM channel."""
    channel = server.env.backend.get_dm_channel(server.people[who].id)
    return [request.json["content"] for request in server.requests("POST", f"/channels/{channel.id}/messages")]


async def timed_fight(server):
    await server.skirmish()
    await server.play("gm: /encounter settings deadline:24h\nbea: /notify dm:true")


async def test_a_dm_names_the_fighter_and_links_to_the_fight_at_the_turn_and_its_reminder(server):
    await timed_fight(server)
    await server.restart()
    await server.play("ann: /pass\ngm: /gm damage target:Orc amount:1")
    [called] = dms(server, "bea")
    assert "Your turn: **Borin** is up" in called
    assert f"https://discord.com/channels/{server.stage.guild.id}/{server.stage.channel.id}" in called
    await server.wait(18 * HOUR + 1)
    await server.say("gm", "/gm damage target:Orc amount:1")
    assert ["running out" in dm for dm in dms(server, "bea")] == [False, True]
    assert len(server.requests("POST", "/users/@me/channels")) == 1 and not dms(server, "ann")


@pytest.mark.parametrize("naming", ["/gm set target:Orc player:bea", "/encounter gm member:bea"])
async def test_being_named_by_someone_else_brings_no_dm_and_no_turns_elsewhere_until_a_turn_is_taken(server, naming):
    await server.play(
        f"""bea: /notify dm:true
        gm: /encounter new system:any name:Bait
        gm: /encounter settings deadline:24h
        gm: /gm add foe:Orc life:9 initiative:9
        ann: /join character:Aria life:9 initiative:1
        gm: {naming}
        gm: /encounter begin"""
    )
    records, bea = server.stage.bot.desk.encounters.records, server.people["bea"].id
    assert not dms(server, "bea") and not await records.involving(bea, 9)
    assert not [fight async for fight in records.each_only_naming(bea, server.stage.guild.id + 1, 9)]
    assert "Your move: Orc" in await server.say("bea", "/myturns")
    await server.play("bea: /pass\nann: /pass")
    assert len(dms(server, "bea")) == len(await records.involving(bea, 9)) == 1
    assert str(await server.say("bea", "/myturns")).count("Bait") == 1


async def test_no_dm_goes_without_a_deadline_or_once_they_are_turned_off(server):
    await server.skirmish()
    await server.play("bea: /notify dm:true\nann: /pass")
    assert "DMs are on" in await server.say("bea", "/notify")
    await server.play("bea: /notify dm:false\ngm: /encounter settings deadline:24h")
    assert not dms(server, "bea")


@pytest.mark.parametrize(("status", "code", "sent"), [(403, 40003, 1), (503, 0, 1), (400, 50035, 0)])
async def test_no_other_failure_is_taken_for_closed_dms_and_a_passing_one_is_tried_again(
    server, monkeypatch, status, code, sent
):
    monkeypatch.setattr("cogs.jobs.notifier.SLOW_DOWN_SECONDS", 0)
    await timed_fight(server)
    server.fail("POST", "/users/@me/channels", status, code, times=1)
    assert "DMs are closed" not in await server.say("ann", "/pass")
    await server.wait(31)
    assert len(dms(server, "bea")) == sent and "DMs are on" in await server.say("bea", "/notify")


@pytest.mark.parametrize(("status", "code"), [(400, 50007), (403, 50278)])
async def test_closed_dms_are_tried_once_and_noted_once(server, status, code):
    await timed_fight(server)
    server.fail(
        "POST", f"/channels/{server.env.backend.get_dm_channel(server.people['bea'].id).id}/messages", status, code
    )
    noted = await server.say("ann", "/pass")
    later = await server.wait(18 * HOUR + 1)
    assert "DMs are closed" in noted and "DMs are closed" not in later and later.pings == ["bea"]
    assert len(dms(server, "bea")) == 1
    assert "DMs are off" in await server.say("bea", "/notify")


async def test_a_gm_is_told_of_a_whole_block_in_one_dm(server):
    await server.skirmish("pace:post")
    await server.play("gm: /notify dm:true\nann: /pass\nbea: /pass\ngm: /pass")
    [called] = dms(server, "gm")
    assert "**Orc** and **Wolf** are up" in called
