import pytest

from rules.files.reading import is_quick_to_read
from tests.cogs.test_characters import sheets_of
from tests.manual.generate import DOCS
from tests.support.forms import filled_in, send_form
from tests.support.workbooks import xlsx


async def test_a_workbook_is_read_in_another_process_and_its_notes_are_shown(server, monkeypatch):
    monkeypatch.setattr("rules.files.sheet_files.sheets_in", None)  # so that this process could not
    server.files["foes.xlsx"] = xlsx(Foes=[["Name", "Life", "Body", "Lair"], ["Undead"], ["Wren", None, "good"]])
    shown = await server.say("ann", "/character import file:foes.xlsx")
    [wren] = await sheets_of(server, "ann")
    assert shown.private and f"I rolled it: Wren {wren.life}" in shown and "“Lair”" in shown
    assert "“Undead” (row 2)" in shown


@pytest.mark.parametrize("data", [b"Name,Life\n" * 1_000, xlsx(Foes=[]), "Zoë".encode("cp1252")], ids=range(3))
def test_only_a_small_unicode_file_is_read_in_the_bots_own_process(data):
    assert not is_quick_to_read(data) and is_quick_to_read("Name,Life\nZoë,8".encode())


async def test_an_import_whose_answer_is_lost_is_taken_back(server):
    await server.say("ann", "/character statblock name:Orc hit:50 dp:20")
    before = await sheets_of(server, "ann")
    server.files["foes.csv"] = b"Name,Hit,DP\nOrc,70,40\nWolf,50,9\n"
    server.fail("POST", "/interactions/*", 404, 10062)
    await server.stage.type("ann", "/character import file:foes.csv")
    assert await sheets_of(server, "ann") == before


async def test_sheets_that_differ_only_by_an_accent_stay_two(server):
    await server.say("ann", "/character quad name:Zoë life:8")
    assert "Zoë" in await server.say("ann", "/character show name:zoe")
    await server.say("ann", "/character quad name:Zoe life:9")
    await server.say("ann", "/character delete name:zoe")
    assert [(sheet.name, sheet.life) for sheet in await sheets_of(server, "ann")] == [("Zoë", 8)]


async def test_rows_can_be_pasted_and_a_slip_loses_none_of_them(server):
    opened = await server.say("ann", "/character paste")
    refused = await send_form(server, "ann", opened, text="Name\tLife\nWren\t8", rest="Pike\tlots")
    assert refused.private and "Row 3, column Life" in refused
    reopened = await server.tap("ann", "Fix it")
    assert filled_in(reopened)["text"] == "Name\tLife\nWren\t8"
    assert "Imported 2 sheets" in await send_form(server, "ann", reopened, rest="Pike\t9")


async def test_a_repaired_injury_is_quoted_to_the_gm_alone(server):
    server.files["injuries.csv"] = b"Jan-20,Cracked rib\n21-30,Cut"
    shown = await server.play("gm: /encounter new system:quint\ngm: /gm injuries file:injuries.csv")
    assert "2 rows" in shown and "“Jan-20” as 1-20" in shown and "Jan-20" not in shown.public


async def test_a_pasted_stat_block_is_accounted_for_wins_over_the_listed_monster_and_fights(server):
    block = (DOCS / "templates/stat-block.txt").read_text("utf-8").replace("Fen Warden", "Goblin")
    shown = await send_form(server, "gm", await server.say("gm", "/character paste"), text=block)
    assert shown.private and "Claw: +6 to hit, 1d6+4 slashing" in shown and "GM: Speed of the Reeds" in shown
    await server.play("""
        gm: /encounter new system:5e
        gm: /gm add foe:Goblin initiative:9
        gm: /gm add foe:Ogre side:party initiative:5
        gm: /encounter begin
        gm: /attack target:Ogre weapon:Claw rolled:15 3
    """)
    goblin, ogre = await server.fighter("Goblin"), await server.fighter("Ogre")
    assert (goblin.life, ogre.max_life - ogre.life) == (52, 7)
    assert "cannot hold all of Goblin" in await server.say("gm", "/character export format:csv")
    server.files["sheets.json"] = (await server.say("gm", "/character export")).file
    await server.say("ann", "/character import file:sheets.json")
    assert await sheets_of(server, "ann") == await sheets_of(server, "gm")


async def test_more_stat_blocks_than_a_card_can_tell_of_are_told_of_in_a_file(server):
    block = (DOCS / "templates/stat-block.txt").read_text("utf-8")
    server.files["many.txt"] = "".join(block.replace("Fen", f"Fen {n}") for n in range(12)).encode()
    shown = await server.say("gm", "/character import file:many.txt")
    assert "Imported 12 sheets" in shown and shown.files["notes.txt"].count(b"Automated:") == 12
