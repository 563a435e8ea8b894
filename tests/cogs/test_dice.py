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


async def test_chance_is_exact_and_comes_with_a_histogram(server):
    shown = await server.say("ann", "/chance dice:d20+5 adv vs 15")
    assert shown.private and all(figure in shown for figure in ("Succeeds 79.8%", "Range 6 to 25", "Mean 18.82"))
    assert Image.open(io.BytesIO(shown.file)).format == "PNG"
    await server.refuses("ann", "/chance dice:100d1000kh50", "fewer or smaller dice")
