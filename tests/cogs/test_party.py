import discord
from simcord.builders import ChannelHandle

from rules.actions.base import STALE
from tests.cogs.test_privacy import erase, everything

FIRST_FIGHT = """
    gm: /encounter new system:quint name:The Ford
    ann: /character quint name:Aria dx:15 ag:17 st:14 dp:40
    ann: /character spell character:Aria spell:Mend heal:5 uses:2
    ann: /join initiative:9
    gm: /gm add foe:Troll initiative:1
    gm: /gm add foe:Knight name:Lurker hidden:true initiative:0
    gm: /encounter begin
    gm: /gm damage target:Aria amount:22
    gm: /gm effect target:Aria name:Broken arm modifier:-20
    gm: /encounter end
"""
HIDDEN_ALLY = "gm: /undo\ngm: /gm set target:Lurker side:party\ngm: /encounter end"


async def test_the_party_is_seen_rested_and_brought_by_taps_alone(server):
    ended = await server.play(FIRST_FIGHT)
    assert "Aria: 18/40 DP, Broken arm" in ended
    await server.say("ann", "/cast spell:Mend")
    shown = await server.tap("ann", "Show the party")
    assert shown.private and "23/40 DP" in shown and "Mend 1" in shown and "Undo" not in shown.labels
    assert "the party's GM" in await server.tap("ann", "Rest the party")
    assert "40/40 DP" in await server.tap("gm", "Rest the party")
    await server.restart()
    assert "23/40 DP" in await server.tap("gm", "Undo")
    assert "Waiting: Aria (23/40 DP" in await server.say("gm", "/encounter new system:quint")
    assert "earlier fight" in await server.tap("gm", "Rest the party")
    brought = await server.tap("gm", "Bring the party")
    assert "23/40 DP, Broken arm" in brought.public and "Bring the party" not in brought.labels
    await server.say("gm", "/gm damage target:Aria amount:3")
    assert "20/40 DP" in await server.say("ann", "/party show")


async def test_between_fights_names_complete_from_the_party(server):
    await server.play(FIRST_FIGHT)
    assert await server.suggest("gm", "gm heal", "target") == ["Aria", "party"]
    assert await server.suggest("gm", "gm cure", "name", target="Aria") == ["Broken arm"]
    assert await server.suggest("gm", "party remove", "target") == ["Aria"]
    assert await server.suggest("ann", "cast", "spell") == ["Mend"]
    await server.refuses("gm", "/gm set target:Aria initiative:3", "Between fights")
    await server.refuses("ann", "/attack target:Troll", "has ended")


async def test_a_thread_shares_its_parents_party_and_a_secret_command_is_posted_where_it_was_given(server):
    parent = server.stage.channel
    await server.play(FIRST_FIGHT + HIDDEN_ALLY)
    await server.go_to_thread(parent)
    trap = await server.say("gm", "/gm damage target:Aria, Lurker amount:9")
    assert trap.result.response.ephemeral and "Lurker" not in trap.public
    assert any(m.embeds and "9/40" in str(m.embeds[0].to_dict()) for m in server.stage.channel.history())
    assert "9/40 DP" in await server.say("gm", "/encounter new system:quint carry:true")
    thread, server.stage.channel = server.stage.channel, parent
    assert f"/{thread.id}" in await server.say("ann", "/party show")
    await server.refuses("gm", "/rest", "in an open fight")


async def test_a_hidden_member_is_in_nothing_that_a_player_gets(server):
    await server.play(FIRST_FIGHT + HIDDEN_ALLY)
    assert "Lurker" in await server.say("gm", "/party show")
    for who, line in (
        ("ann", "/party show"),
        ("ann", "/encounter history"),
        ("cy", "/encounter new system:quint carry:true"),
    ):
        assert "Lurker" not in await server.say(who, line)
    assert await server.suggest("ann", "party bring", "target") == ["Aria"]


async def test_with_no_party_each_command_says_so(server):
    assert "Nobody is in this channel's party" in await server.say("gm", "/party show")
    await server.refuses("gm", "/rest", "/encounter new")
    assert "nobody to bring" in (await server.say("gm", "/encounter new system:quad carry:true")).public
    await server.refuses("gm", "/party bring", "Nobody of the party")
    await server.refuses("gm", "/party remove target:Ada", "Nobody is in the party")


async def test_manage_server_claims_the_party(server):
    await server.play(FIRST_FIGHT)
    role = server.stage.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    server.people["dee"] = server.stage.guild.add_member(server.env.create_user("dee"), roles=[role])
    assert "taken over" in (await server.say("dee", "/party claim")).public
    assert "40/40 DP" in await server.say("dee", "/rest")


async def test_history_lists_past_fights_and_gives_each_log_as_its_reader_may_see_it(server):
    parent = server.stage.channel
    await server.play(FIRST_FIGHT + "gm: /rest\ngm: /encounter new system:quad name:The Keep")
    await server.go_to_thread(parent)
    await server.say("gm", "/encounter new system:quint name:In a thread")
    private = server.env.backend.create_thread(parent.id, "aside", server.stage.person("gm").id, type=12)
    server.stage.channel = ChannelHandle(server.env, server.stage.guild, private)
    await server.env.settle()
    await server.say("gm", "/encounter new system:quint name:In private")
    server.stage.channel = parent
    logs = {}
    for who in ("ann", "gm"):
        listed = await server.say(who, "/encounter history")
        assert listed.private and "In private" not in listed
        assert listed.text.index("In a thread") < listed.text.index("The Keep") < listed.text.index("The Ford")
        logs[who] = (await server.pick(who, "The Ford", listed.card)).file.decode()
    assert "Aria takes 22" in logs["ann"] and "Lurker" not in logs["ann"] and "Lurker" in logs["gm"]
    assert "A rest" in (await server.pick("gm", "Between fights", listed.card)).file.decode()


async def test_history_turns_its_pages(server):
    for number in range(11):
        await server.play(f"gm: /encounter new system:quad name:Bout {number}.\ngm: /encounter end")
    assert "Bout 0." not in await server.say("ann", "/encounter history")
    assert "Bout 0." in await server.tap("ann", "Next page")


async def test_erasure_takes_a_players_character_out_of_the_party_and_leaves_the_rest(server):
    await server.play(FIRST_FIGHT + "gm: /encounter new system:quint carry:true\nbea: /join character:Warden")
    await server.play("gm: /encounter end\ngm: /rest amount:1")
    assert "Broken arm" in await erase(server, "ann")
    shown = await server.say("gm", "/party show")
    assert "Warden" in shown and "Aria" not in shown
    stored = await everything(server)
    assert "Aria" not in stored and str(server.people["ann"].id) not in stored
    assert "Warden fights on" in await server.say("gm", "/encounter new system:quint carry:true")


async def test_recording_a_fallen_member_leaves_the_party_nothing_to_post(server):
    await server.play(FIRST_FIGHT)
    await server.play("gm: /encounter new system:quint carry:true\ngm: /gm damage target:Aria amount:18")
    await server.say("gm", "/encounter end")
    assert server.stage.bot.desk.encounters.outbox.channels_sending == 0
    assert not (await server.restart()).messages


async def test_a_button_rests_only_the_party_of_its_own_game(server):
    await server.play(FIRST_FIGHT + "gm: /encounter new system:any\nbea: /join character:Freeblade")
    ended = await server.say("gm", "/encounter end")
    await server.say("gm", "/party remove target:Freeblade")
    assert (await server.tap("gm", "Rest the party", ended.card)).private
    assert "18/40 DP" in await server.say("gm", "/party show system:quint")


async def test_a_past_fight_is_found_only_from_its_own_channel(server):
    await server.play(FIRST_FIGHT)
    past, history = await server.encounter(), server.stage.bot.desk.history
    assert (await history.one(past.channel, past.id)).encounter.id == past.id
    assert await history.one(server.go_to("elsewhere").id, past.id) is None


async def test_a_players_option_from_another_game_is_refused(server):
    await server.skirmish()
    await server.refuses("ann", "/cast spell:Ember level:2", "level")


async def test_a_guests_undo_takes_back_their_own_step_though_the_partys_is_newer(server):
    await server.play(FIRST_FIGHT + "bea: /encounter new system:quint\nbea: /gm add foe:Troll")
    await server.wait(60)
    assert "Aria" in (await server.say("gm", "/party remove target:Aria")).public
    await server.say("bea", "/undo")
    assert not (await server.encounter()).fight.fighters
    assert "Aria" not in await server.say("gm", "/party show")


async def test_the_gm_is_offered_a_rest_only_between_fights(server):
    await server.play(FIRST_FIGHT)
    assert "Rest the party" in (await server.say("gm", "/party show")).labels
    assert "Rest the party" not in (await server.say("ann", "/party show system:quint")).labels
    await server.say("gm", "/undo")
    await server.refuses("gm", "tap Rest the party", STALE)
    await server.play("gm: /encounter end\ngm: /encounter new system:quint")
    assert "Rest the party" not in (await server.say("gm", "/party show")).labels
