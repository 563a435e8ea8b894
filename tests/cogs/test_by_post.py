import re

import pytest

from tests.support.game import DAY

HOUR = 3_600
POSTS = r"/channels/\d+/messages"


async def test_a_fight_of_many_days_ends_with_no_gm_although_a_player_vanishes(server):
    await server.play("""
        gm: /encounter new system:quint pace:post
        ann: /join character:Sellsword initiative:20
        bea: /join character:Warden initiative:19
        gm: /gm add foe:Town Guard count:2 initiative:5
        gm: /encounter settings autopilot:true
        bea: /orders standing action:attack
        gm: /encounter begin
        bea: tap Attack
    """)
    started, told = server.env.now(), []
    for visit in range(60):  # Ann looks in twice a day. Bea is never seen again.
        if visit % 3 == 1:
            told.append(await server.restart())
        told.append(await server.wait(12 * HOUR))
        if (await server.encounter()).fight.decided:
            break
        if "Sellsword" in await server.say("ann", "/myturns"):
            told.append(await server.tap("ann", "Attack"))
    encounter = await server.encounter()
    assert encounter.fight.decided and (server.env.now() - started).days >= 2
    assert encounter.table.seat(server.people["bea"].id).away
    assert [shown.pings for shown in told if shown.pings][-1] == ["bea", "gm"]
    assert not (await server.wait(7 * DAY)).messages


async def test_one_reminder_comes_at_three_quarters_and_then_the_safe_default(server):
    begun = await server.skirmish("pace:post")
    assert int(re.search(r"<t:(\d+):R>", begun.text)[1]) == pytest.approx(server.env.now().timestamp() + DAY, abs=2)
    await server.say("ann", "/pass")
    assert not (await server.wait(18 * HOUR - 60)).messages
    assert (await server.wait(120)).pings == ["bea"]
    await server.restart()
    assert not (await server.wait(6 * HOUR - 120)).messages
    expired = await server.wait(120)
    assert "Borin" in expired and "Defend Only" in expired and expired.pings == ["gm"]


async def test_after_downtime_one_turn_is_settled_and_the_next_gets_its_full_time(server):
    await server.skirmish()
    await server.say("gm", "/encounter settings deadline:1h")
    await server.stage.bot.finish()
    await server.wait(3 * DAY)
    assert (await server.restart()).pings == ["bea"]
    assert not (await server.wait(44 * 60)).messages and await server.up() == ["Borin"]


async def test_a_pause_stops_the_clock_and_resuming_gives_the_whole_time_again(server):
    await server.skirmish("pace:post")
    await server.wait(17 * HOUR)
    await server.say("gm", "/encounter pause")
    assert not (await server.wait(3 * DAY)).messages
    assert (await server.say("gm", "/encounter resume")).pings == ["ann", "bea"]
    assert not (await server.wait(17 * HOUR)).messages


async def test_a_fight_that_nobody_plays_stops_by_itself(server):
    await server.skirmish("pace:post")
    assert "aused" in await server.wait(5 * DAY)
    assert not (await server.wait(5 * DAY)).messages


async def test_the_ping_says_what_happened_and_the_recap_tells_the_rest(server):
    await server.skirmish("pace:post")
    await server.play("ann: /act what:bars the door\nbea: /act what:lights a torch")
    await server.say("gm", "/attack by:Orc target:Aria rolled:5 99 4")
    called = await server.say("gm", "/gm skip")
    assert "Aria since you last acted: attacked once by Orc, lost 4 DP" in called.messages[0]["content"]
    recap = await server.say("bea", "/recap")
    assert recap.private and "Orc hits Aria for 4" in recap and "bars the door" not in recap
    assert recap.text.count("<t:") == 1


async def test_myturns_spans_channels_and_servers(server):
    await server.skirmish("pace:post name:Near")
    near = server.stage.channel
    server.stage.guild, ann = server.env.create_guild("Far"), server.people["ann"]
    server.people.update({name: server.stage.guild.add_member(p.user) for name, p in server.people.items()})
    far = server.go_to("far")
    await server.skirmish("name:Afar")
    turns = await server.watch(ann.user.slash("myturns"))
    assert all(f"/{channel.guild.id}/{channel.id}" in turns for channel in (near, far)) and "<t:" in turns
    await server.say("ann", "/pass")
    assert "Afar" not in await server.say("ann", "/myturns")
    assert "Waiting on Borin" in await server.say("gm", "/myturns")


@pytest.mark.parametrize(("status", "code"), [(403, 50013), (403, 50001), (400, 160005), (404, 10003)])
async def test_a_channel_that_shuts_the_bot_out_pauses_its_fight_with_no_retries(server, status, code):
    await server.skirmish("pace:post")
    server.fail("POST", "/channels/*/messages", status, code)
    before = len(server.requests("POST", POSTS))
    await server.wait(4 * DAY)
    assert len(server.requests("POST", POSTS)) == before + 1 and await server.up() == ["Aria", "Borin"]
    server.mend()
    assert (await server.say("ann", "/pass")).public
    assert (await server.wait(19 * HOUR)).pings == ["bea"]


async def test_a_deleted_channels_fight_waits_on_nobody(server):
    await server.skirmish("pace:post")
    server.env.backend.delete_channel(server.stage.channel.id)
    server.go_to("another")
    assert not (await server.wait(2 * DAY)).messages
    assert "No fight is waiting" in await server.say("ann", "/myturns")


@pytest.mark.parametrize(("status", "code"), [(400, 200000), (403, 200000), (403, 240000)])
async def test_a_card_that_is_blocked_for_its_text_still_pings(server, status, code):
    await server.skirmish("pace:post")
    server.fail("POST", "/channels/*/messages", status, code, times=1)
    await server.wait(19 * HOUR)
    last = server.stage.channel.last_message
    assert "/recap" in last.content and server.people["ann"].mention in last.content


async def test_a_failing_fight_delays_no_other(server):
    await server.skirmish("pace:post")
    server.fail("*", f"/channels/{server.stage.channel.id}/*", 403, 50001)
    server.go_to("healthy")
    await server.skirmish("pace:post")
    await server.wait(DAY + 60)
    assert await server.up() == ["Orc", "Wolf"]


async def test_an_outage_is_retried_ever_more_slowly_and_costs_nobody_their_time(server, monkeypatch):
    monkeypatch.setattr("cogs.jobs.clock.FIRST_RETRY_SECONDS", 60)  # too far off for simcord to wait for
    await server.skirmish()
    await server.play("gm: /encounter settings deadline:1h")
    await server.wait(50 * 60)
    server.fail("POST", "/channels/*/messages", 503)
    before = len(server.requests("POST", POSTS))
    await server.wait(2 * HOUR)
    assert 3 < len(server.requests("POST", POSTS)) - before < 30 and await server.up() == ["Borin"]
    server.mend()
    assert (await server.wait(6 * 60)).pings == ["bea"]
    assert not (await server.wait(38 * 60)).messages


async def test_an_absence_ends_by_itself_across_a_restart(server):
    await server.skirmish()
    await server.refuses("bea", "/away for:soon", "as a length of time")
    await server.refuses("bea", "/away for:1 year", "Try 12h, 3d")
    await server.refuses("bea", "/away for:100d", "up to 90d")
    await server.say("bea", "/away for:3d")
    await server.restart()
    assert not (await server.wait(71 * 3_600)).messages
    back = await server.wait(3_630)
    assert "is back" in back and back.pings == ["bea"]
    assert (await server.say("ann", "/pass")).pings == ["bea"]


async def test_the_weekend_setting_takes_a_city_and_travels_in_an_export(server):
    await server.skirmish("pace:post")
    assert "America/New_York" in await server.suggest("gm", "encounter settings", "weekends", "new y")
    await server.refuses("gm", "/encounter settings weekends:Narnia", "no time zone")
    assert "rests at weekends, in America/New_York" in await server.say("gm", "/encounter settings weekends:new york")
    server.files["fight.json"] = (await server.say("gm", "/encounter export")).file
    server.go_to("elsewhere")
    await server.say("gm", "/encounter import file:fight.json")
    assert (await server.encounter()).table.settings.weekends == "America/New_York"


async def test_a_gm_sees_everyones_orders_and_a_player_gets_a_cleared_ones_words_back(server):
    await server.skirmish()
    await server.say("bea", "/orders next action:attack say:For the Halls")
    assert "Halls" in await server.say("gm", "/orders show")
    assert "Halls" not in await server.say("ann", "/orders show")
    await server.refuses("ann", "/orders clear", "Nothing was cleared")
    await server.refuses("gm", "/orders clear", "There are some for Borin")
    cleared = await server.tap("gm", "Clear Borin's")
    assert "Cleared the orders of Borin" in cleared and cleared.pings == ["bea"] and "Halls" not in cleared.public
    assert "For the Halls" in await server.say("bea", "/orders show")
    assert "Halls" not in await server.say("ann", "/orders show")
    await server.play("gm: /encounter settings weekends:EST\ngm: tap America/New_York")
    assert (await server.encounter()).table.settings.weekends == "America/New_York"


async def test_one_fighters_orders_come_with_only_their_own_dropped_words(server):
    await server.skirmish()
    await server.play("""
        gm: /gm set target:Wolf player:bea
        bea: /orders next by:Borin action:attack say:Grr
        bea: /orders next by:Wolf action:attack say:Awoo
        gm: /orders clear by:Borin
        gm: /orders clear by:Wolf
    """)
    shown = await server.say("bea", "/orders show by:Borin")
    assert "Grr" in shown and "Awoo" not in shown
