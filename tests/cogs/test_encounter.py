import io

import discord
import pytest
import simcord
from PIL import Image


async def test_each_channel_thread_and_forum_post_is_its_own_table(server):
    places = [server.stage.channel]
    await server.skirmish()
    for parent in (
        server.stage.guild.create_text_channel("the-hall"),
        server.stage.guild.create_forum_channel("stories"),
    ):
        await server.go_to_thread(parent)
        places.append(server.stage.channel)
        await server.refuses("ann", "/pass", "/encounter new")
        await server.skirmish()
    await server.say("ann", "/pass")
    for server.stage.channel, up in zip(places, ("Aria", "Aria", "Borin"), strict=True):
        assert await server.up() == [up] and len(server.trackers()) == 1


async def test_a_direct_message_is_offered_dice_and_no_fight(server):
    user = server.env.create_user("cy")
    with pytest.raises(simcord.SetupError, match="context"):
        await user.slash("encounter new", system="quad")
    assert "d6" in await server.watch(user.slash("roll", dice="d6"))


@pytest.mark.parametrize(
    ("who", "line", "saying"),
    [
        ("ann", "/attack target:Dragon", "Orc"),
        ("bea", "/attack target:Orc", "Aria"),
        ("gm", "/attack target:Orc rolled:101", "101"),
        ("gm", "/encounter new system:quad", "/encounter end"),
        ("gm", "/encounter settings deadline:soon", "24h"),
        ("gm", "/gm damage target:Orc amount:-3", "negative"),
        ("ann", "/roll dice:2d", "2d"),
    ],
)
async def test_a_mistake_is_refused_in_private_and_changes_nothing(server, who, line, saying):
    await server.skirmish()
    await server.refuses(who, line, saying)


async def test_users_text_stays_text(server):
    await server.skirmish()
    said = await server.say("ann", f"/act what:@everyone {server.people['gm'].mention} **[a](https://b.c)**")
    assert said.pings == ["bea"]
    assert r"\@everyone \<\@" in said.card.embeds[0].description
    assert r"\*\*\[a\](https\://b.c)\*\*" in said.card.embeds[0].description


async def test_an_export_opens_elsewhere_under_whoever_imports_it(server):
    await server.skirmish()
    await server.play(
        "gm: /attack target:Orc rolled:9 99 3\ngm: /gm effect target:Wolf name:Stunned rounds:2 skip:true"
    )
    exported = await server.say("gm", "/encounter export")
    server.files["fight.json"], before = exported.file, await server.export()
    server.go_to("elsewhere")
    opened = await server.say("cy", "/encounter import file:fight.json")
    assert exported.private and opened.pings == ["bea"] and await server.export("cy") == before
    await server.refuses("gm", "/encounter end", "GM")


async def test_the_log_holds_every_roll_and_marks_what_was_undone(server):
    await server.skirmish()
    await server.play("gm: /attack target:Orc rolled:34 71 8\ngm: /act what:sings\ngm: /undo")
    log = (await server.say("bea", "/encounter log")).file.decode()
    assert "Aria hits Orc for 8" in log and "34" in log and "71" in log
    assert "undone" in log[log.index("Aria hits Orc") :].lower()


async def test_someone_who_manages_the_server_can_take_over(server):
    await server.skirmish()
    role = server.stage.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    server.people["admin"] = server.stage.guild.add_member(server.env.create_user("admin"), roles=[role])
    await server.refuses("ann", "/encounter gm member:ann", "GM")
    await server.refuses("admin", "/encounter end", "GM")
    await server.play("admin: /encounter gm member:admin\nadmin: /encounter gm member:gm remove:true")
    assert (await server.play("admin: /gm skip\nadmin: /gm skip")).pings == ["admin"]


async def test_carry_brings_the_party_and_its_wounds(server):
    await server.skirmish()
    await server.play("gm: /gm damage target:Aria amount:9\ngm: /encounter end")
    await server.say("gm", "/encounter new system:quint carry:true")
    assert {f["name"]: f["life"] for f in (await server.export())["combatants"]} == {"Aria": 51, "Borin": 60}


async def test_a_forecast_comes_in_private_with_its_chart_and_changes_nothing(server):
    await server.play("gm: /encounter new system:quint\nann: /join character:Duellist\ngm: /gm add foe:Town Guard")
    before = await server.encounter()
    shown = await server.say("gm", "/encounter forecast")
    assert shown.result.ephemeral and "±" in shown and "Duellist" in shown
    assert Image.open(io.BytesIO(shown.file)).format == "PNG"
    assert await server.encounter() == before


async def test_a_forecast_needs_two_sides(server):
    await server.play("gm: /encounter new system:quint\nann: /join character:Duellist")
    await server.refuses("gm", "/encounter forecast", "side")


async def test_the_status_has_buttons_for_whoever_can_use_them(server):
    await server.say("gm", "/encounter new system:quint")
    assert "Join" in (await server.say("ann", "/encounter status")).labels
    await server.play(
        """
        ann: /character statblock name:Aria hit:60 dp:60
        ann: /join initiative:30
        gm: /gm add foe:Troll initiative:1
        gm: /encounter begin
    """
    )
    labels = {who: (await server.say(who, "/encounter status")).labels for who in ("ann", "bea")}
    assert "Attack Troll" in labels["ann"] and labels["bea"] == []
    assert "would not fit" not in await server.say("gm", "/encounter export")
    await server.refuses("ann", "/move to:B2", "map")
    assert "surrenders" in await server.say("ann", "/leave how:surrender")
    assert (await server.say("bea", "/encounter status")).labels
