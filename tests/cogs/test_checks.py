import io
import re
import zipfile


def check_card(server):
    [card] = [m for m in server.stage.channel.history() if m.embeds and "heck" in (m.embeds[0].title or "")]
    return card.embeds[0].description


async def test_one_card_pings_the_party_and_fills_in_across_a_restart(server):
    await server.skirmish()
    await server.refuses("ann", "/check dice:d20", "GM")
    called = await server.say("gm", "/check dice:d1+defense vs 21 reason:Climb")
    assert called.pings == ["ann", "bea"] and "Check: Climb" in called.public and called.labels == ["Roll"]
    await server.restart()
    assert not (await server.tap("ann", "Roll")).pings
    assert "**Aria** · 21 · succeeds exactly" in check_card(server) and "**Borin** · yet to roll" in check_card(server)
    await server.refuses("ann", "tap Roll", "already rolled")
    await server.refuses("cy", "tap Roll", "not for you")
    assert not (await server.tap("gm", "Roll")).labels
    assert "yet to roll" not in check_card(server) and await server.up() == ["Aria"]
    log = (await server.say("cy", "/encounter log")).file.decode()
    assert "Aria rolls (Climb): 21" in log and "The GM rolls for Borin (Climb)" in log


async def test_npcs_roll_at_once_and_the_hidden_in_secret(server):
    await server.skirmish()
    await server.say("gm", "/gm add foe:Troll hidden:true")
    called = await server.say("gm", "/check dice:d1 vs 2 who:foes")
    assert not called.pings and not called.labels.count("Roll")
    assert "Orc · 1 · fails by 1" in called.public and "Troll" not in called.public and "Troll rolls" in called


async def test_a_value_that_one_sheet_lacks_is_refused_before_anyone_is_pinged(server):
    await server.skirmish()
    await server.refuses("gm", "/check dice:d20+DX", "For Aria")
    await server.refuses("gm", "/check dice:2xd20", "one each")


async def test_a_secret_check_is_known_only_to_each_roller_and_the_gm(server):
    await server.skirmish()
    called = await server.say("gm", "/check dice:d1+776 vs 888 who:Aria, Borin, Orc secret:true")
    assert called.pings == ["ann", "bea"] and called.result.response.ephemeral
    rolled = await server.tap("ann", "Roll")
    assert "777" in rolled and not any(secret in called.public + rolled.public for secret in ("777", "888", "fails"))
    assert (await server.tap("gm", "See the results")).text.count("fails by 111") == 2
    assert "777" not in await server.tap("bea", "See the results")
    assert b"777" not in (await server.say("bea", "/encounter log")).file
    copy = zipfile.ZipFile(io.BytesIO((await server.play("ann: /privacy\nann: tap Get a copy")).file))
    story = (await server.say("ann", "/encounter log format:story")).file.decode()
    all_that_ann_gets = [
        rolled.text,
        (await server.tap("ann", "See the results")).text,
        (await server.tap("ann", "Roll")).text,
        (await server.say("ann", "/encounter log")).file.decode(),
        story.partition("</style>")[2],
        "".join(copy.read(name).decode() for name in copy.namelist()),
    ]
    for text in all_that_ann_gets:
        assert "777" in text and not re.search(r"(?<![.\w])(776|888|111|d1|fails)\b|❌", text), text


async def test_a_check_does_not_name_a_hidden_fighter_to_the_channel(server):
    await server.skirmish()
    await server.say("gm", "/gm add foe:Troll hidden:true")
    await server.refuses("gm", "/check dice:d20 spot the troll vs 15 reason:Troll", "who is hidden")
    called = await server.tap("gm", "Call it without those words")
    assert "d20 vs 15" in called.public and "troll" not in called.public.lower()


async def test_an_undone_roll_can_be_made_again(server):
    await server.skirmish()
    await server.play("gm: /check dice:d20 who:Aria\nann: tap Roll")
    assert "Aria's roll" in await server.say("gm", "/undo")
    assert "Aria ·" in (await server.tap("ann", "Roll: the check")).public
    assert any("Aria's roll" in str(m.embeds[0].to_dict()) for m in server.stage.channel.history() if m.embeds)


async def test_a_check_works_between_fights(server):
    await server.skirmish()
    await server.say("gm", "/encounter end")
    assert (await server.say("gm", "/check dice:d1+defense")).pings == ["ann", "bea"]
    assert "Borin · 21" in (await server.tap("bea", "Roll")).public
    assert "🎲 40" in await server.say("bea", "/roll dice:defense*2")


async def test_the_largest_check_fits_its_card(server):
    await server.play("gm: /encounter new system:any\ngm: /gm add foe:" + "*" * 36 + " life:5 count:100")
    called = await server.say("gm", "/check dice:20d6! vs 60 who:foes")
    assert called.labels == ["See the results", "Those who failed"]
    assert "Next page" in (await server.tap("ann", "See the results")).labels


async def test_a_secret_roll_is_for_its_roller_and_the_gm(server):
    await server.skirmish()
    rolled = await server.say("ann", "/roll dice:d1+776 reason:a lie secret:true")
    assert "777" in rolled and rolled.result.response.ephemeral and rolled.pings == ["gm"]
    assert "Aria rolls in secret" in rolled.public and "777" not in rolled.public and "a lie" not in rolled.public
    assert ["777" in await server.tap(who, "See the roll") for who in ("gm", "ann", "bea")] == [True, True, False]
    assert (await server.say("gm", "/roll dice:d6 secret:true")).private


async def test_a_hidden_fighters_secret_roll_reaches_the_gm_under_no_name(server):
    await server.skirmish()
    await server.say("gm", "/gm set target:Borin hidden:true")
    rolled = await server.say("bea", "/roll dice:d1+defense secret:true")
    assert rolled.pings == ["gm"] and "Borin" not in rolled.public
    assert "Borin" in await server.tap("gm", "See the roll")
