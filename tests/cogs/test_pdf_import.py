"""/character import of a PDF, through the real bot and its worker."""

from rules import limits
from tests.support.forms import filled_in, send_form
from tests.support.pdfs import FIGHTER, PALADIN, PALADINS_SPELLS, pdf


async def sheets_of(server, who):
    return await server.stage.bot.desk.sheets.of(server.stage.person(who).id)


async def test_a_pdf_is_shown_mended_played_and_imported_again(server):
    server.files["Odile.PDF"] = pdf(PALADIN | {"AC": "", "RACE": "*Owl* folk"}, PALADINS_SPELLS, padding=2_000_000)
    await server.say("gm", "/encounter new system:5e")
    shown = await server.say("ann", "/character import file:Odile.PDF")
    assert shown.private and {"Join", "Edit"} <= set(shown.labels)
    for words in ("gives no AC", "Automated features", "Divine Smite", "Kept by name only", "folk, Alert"):
        assert words in shown
    assert any(field.value.startswith(r"\*Owl\*") for field in shown.card.embeds[0].fields)
    form = await server.tap("ann", "Edit")
    assert filled_in(form)["body"].startswith("HP 58, AC 10, Level 6")
    await send_form(server, "ann", form, body=filled_in(form)["body"].replace("AC 10", "AC 19"))
    attack = await server.play("""
        ann: /character spell character:Odile spell:Potion heal:2d4 uses:1
        ann: /join character:Odile Marsh initiative:20
        gm: /gm add foe:Ogre initiative:1
        gm: /encounter begin
        gm: /attack target:Ogre rolled:2
    """)
    assert "2 (d20) + 8 (Longsword +1)" in attack.public

    [before] = await sheets_of(server, "ann")
    server.files["no suffix"] = pdf(PALADIN | {"CLASS  LEVEL": "Paladin 7", "MaxHP": "67", "AC": ""}, PALADINS_SPELLS)
    shown = await server.say("ann", "/character import file:no suffix")
    [after] = await sheets_of(server, "ann")
    assert "HP: 58 → 67" in shown and (after.level, after.ac) == (7, 19) and after.spell("Potion")
    server.files |= shown.files
    await server.say("ann", "/character import file:replaced.json")
    assert await sheets_of(server, "ann") == (before,)


async def test_what_cannot_be_read_is_refused_with_the_way_in(server):
    await server.say("ann", "/character quad name:Tam")
    kept = await sheets_of(server, "ann")
    for data, saying in (
        (pdf({}), "use Save, not Print"),
        (pdf({"Text1": "Tam", "Text2": "16"}), "Export to PDF"),
        (pdf(FIGHTER), "You have a quad sheet called Tam"),
        (b"%PDF-1.7" + bytes(limits.PDF_BYTES), "10 MB"),
        (b"<html>Sign in</html>", "is not one"),
    ):
        server.files["sheet.pdf"] = data
        await server.refuses("ann", "/character import file:sheet.pdf", saying)
    form = await server.say("ann", "/character paste")
    shown = await send_form(server, "ann", form, text="https://www.dndbeyond.com/characters/1")
    assert shown.private and "I fetch none" in shown and "Manage, then Export to PDF" in shown
    assert await sheets_of(server, "ann") == kept
