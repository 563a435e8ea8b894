from tests.support.pictures import halves, opened, saved


async def test_a_portrait_shows_on_its_sheet_through_edits_and_restarts_until_removed(server):
    server.files["me.jpg"] = saved(halves(), "JPEG")
    await server.play(
        "ann: /character statblock name:Aria hit:60 dp:60\nann: /character portrait character:ar file:me.jpg"
    )
    await server.restart()
    server.files["sheets.csv"] = b"Name,Hit,DP\nAria,65,60\n"
    await server.say("ann", "/character import file:sheets.csv")
    shown = await server.play("ann: /character statblock name:Aria dp:70\nann: /character show name:Aria")
    assert opened(shown.file).size == (160, 160) and shown.card.embeds[0].thumbnail.url
    assert not (await server.say("ann", "/character portrait character:Aria remove:true")).files


async def test_a_file_that_is_no_picture_is_refused(server):
    server.files["me.png"] = b"name,dp"
    await server.say("ann", "/character statblock name:Aria hit:60 dp:60")
    await server.refuses("ann", "/character portrait character:Aria file:me.png", "PNG, JPEG, WebP or GIF")
    await server.refuses("ann", "/character portrait character:Aria", "Give either a picture")
