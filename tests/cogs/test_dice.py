import io

from PIL import Image


async def test_a_roll_leads_with_its_total_and_says_how_it_was_read(server):
    shown = await server.say("ann", "/roll dice:2d1k1+14 vs 15 ! *sneaking*")
    assert shown.card.embeds[0].title == "🎲 15 · succeeds exactly"
    assert r"\*sneaking\*" in shown.card.embeds[0].description and "keeping the highest" in shown.public


async def test_a_repeat_gives_every_total(server):
    assert "🎲 2, 2, 2 · 0 of 3 succeed" in await server.say("ann", "/roll dice:3xd1+1 vs 3")
    assert "3 · 3d1: 1, 1, 1" in await server.say("ann", "/roll dice:2x3d1")


async def test_a_sheets_values_are_the_callers_own(server):
    await server.refuses("ann", "/roll dice:defense*3", "your fighter's sheet")
    await server.skirmish()
    shown = await server.say("bea", "/roll dice:defense*3")
    assert "🎲 60" in shown.public and "Borin" in shown
    await server.refuses("bea", "/roll dice:defense by:Orc", "not yours")
    await server.refuses("bea", "/roll dice:d20+luck", "defense")


async def test_a_roll_for_a_hidden_fighter_or_that_names_one_is_private(server):
    await server.skirmish()
    await server.say("gm", "/gm add foe:Troll hidden:true")
    assert (await server.say("gm", "/roll dice:d20+defense by:Troll")).private
    for words in ("d20+5 troll's stealth", "d20[Troll]", "d20 reason:The Troll creeps up"):
        shown = await server.say("gm", f"/roll dice:{words}")
        assert shown.private and "🎲" in shown and "who is hidden" in shown
    assert (await server.say("gm", "/roll dice:d20 patrolling orc")).public
    assert (await server.say("ann", "/roll dice:d20 is it a troll?")).public  # or a guess would be confirmed


async def test_a_slip_is_refused_with_its_meaning_on_a_button(server):
    await server.refuses("ann", "/roll dice:20 reason:Luck", "No die was rolled")
    rolled = (await server.tap("ann", "Roll d20")).public
    assert "(d20)" in rolled and "Luck" in rolled
    await server.refuses("ann", "/roll dice:d20+5 d1+3 private:true", "two rolls")
    second = await server.tap("ann", "Roll d1+3")
    assert second.private and "🎲 4" in second
    assert "No die was rolled. A die has a d before its sides, as in d20" in await server.say("ann", "/roll dice:20+5")


async def test_a_fifth_edition_roll_is_read_as_it_is_said(server):
    await server.play("""
        gm: /encounter new system:5e
        ann: /character 5e name:Ilse level:5 hp:32 ac:12 dex:18 saves:dex
        ann: /join
    """)
    shown = (await server.say("ann", "/roll dice:dex save dc 15")).public
    assert "(d20) + 7 (dex" in shown and "at least 15" in shown
    await server.refuses("gm", "/gm damage target:Ilse amount:d1+2 d1", "two rolls")
    await server.tap("gm", "Roll d1+2+d1")
    assert (await server.fighter("Ilse")).life == 28


async def test_joining_says_how_dice_that_are_no_plain_sum_were_read(server):
    await server.say("gm", "/encounter new system:any")
    joined = await server.say("ann", "/join character:Zed life:9 attack:2d6>=6 damage:d6")
    assert "Zed joins" in joined.public and "counting 6 or more" in joined and "2d6 vs 6" in joined
    assert "How I read" not in await server.say("bea", "/join character:Moss life:9 attack:d20+5")
    assert "No die is rolled" in await server.say("cy", "/join character:Cy life:9 attack:45 damage:d6")
    added = await server.say("gm", "/gm add foe:Ghoul life:9 defense:d100<=30")
    assert "at most 30" in added and "30" not in added.public


async def test_chance_is_exact_and_comes_with_a_histogram(server):
    shown = await server.say("ann", "/chance dice:d20+5 adv vs 15")
    assert shown.private and all(figure in shown for figure in ("Succeeds 79.8%", "Range 6 to 25", "Mean 18.82"))
    assert Image.open(io.BytesIO(shown.file)).format == "PNG"
    await server.refuses("ann", "/chance dice:100d1000kh50", "fewer or smaller dice")


async def test_plain_dice_name_whoever_they_are_rolled_for_and_why(server):
    await server.say("ann", "/character quad name:Zed life:9")
    rolled = (await server.say("ann", "/roll dice:d6 by:Zed reason:to   climb")).public
    assert "Zed" in rolled and "to climb" in rolled
