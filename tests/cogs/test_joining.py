from tests.support.game import statblock


async def test_join_takes_an_only_sheet_and_otherwise_offers_a_choice(server):
    await server.play("gm: /encounter new system:quint\nann: /character statblock name:Aria hit:50 dp:9")
    await server.say("ann", "/character quad name:Wren")
    assert "Aria joins" in (await server.say("ann", "/join")).public
    await server.say("ann", "/character statblock name:Cole hit:50 dp:9")
    choice = await server.say("ann", "/join")
    assert choice.private and choice.labels[:3] == ["Play Aria", "Play Cole", "Play Sellsword"]
    await server.refuses("ann", "/join initiative:4", "Say which fighter")
    await server.refuses("ann", "/join character:Wren", "quad sheet")


async def test_many_sheets_are_offered_in_pages(server):
    sheets = [statblock(f"Hero {n:02}") for n in range(20)]
    await server.stage.bot.desk.sheets.save(server.stage.person("ann").id, lambda kept: sheets)
    await server.play("gm: /encounter new system:quint\nann: tap Join\nann: tap Next page\nann: tap Next page")
    assert "Hero 19 joins" in (await server.tap("ann", "Play Hero 19")).public


async def test_a_second_tap_does_not_join_twice(server):
    await server.play("gm: /encounter new system:quad\nann: tap Join\nann: tap Play Hunter")
    await server.refuses("ann", "tap Play Hunter", "Hunter")


async def test_a_sheet_deleted_since_it_was_offered_is_refused(server):
    await server.play("ann: /character quad name:Wren\ngm: /encounter new system:quad\nann: tap Join")
    await server.say("ann", "/character delete name:Wren")
    await server.refuses("ann", "tap Play Wren", "Tap Join again")


async def test_a_fighter_is_a_copy_of_the_sheet(server):
    await server.skirmish()
    await server.play("ann: /character statblock name:Aria dp:5\nann: /character erase")
    assert (await server.fighter("Aria")).life == 60
