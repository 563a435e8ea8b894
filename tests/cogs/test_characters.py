import json

import pytest

ARIA = "/character quint name:Aria dx:15 ag:17 st:14 dp:30 weapon:Sabre rank:3 db:2 armour:2/4/3"
FORM = {"name": "Aria", "attributes": "15 17 14", "dp": "30", "weapon": "Sabre, 3, 2, S", "armour": "2/4/3"}


async def sheets_of(server, who):
    return await server.stage.bot.desk.sheets.of(server.stage.person(who).id)


async def fill_in(server, opened, answers):
    return await server.watch(server.stage.person("ann").submit_modal(opened.result, answers))


async def test_a_sheets_card_shows_how_its_totals_are_reached(server):
    await server.say("ann", ARIA)
    card = await server.say("ann", "/character show name:ar")
    assert card.private and "63%" in card and "45 (DX 15×3) + 18 (rank 3×6)" in card


async def test_saving_again_changes_only_what_is_given(server):
    await server.say("ann", ARIA)
    [before] = await sheets_of(server, "ann")
    assert "30 → 35" in await server.say("ann", "/character quint name:aria dp:35")
    assert list(await sheets_of(server, "ann")) == [before.but(life=35)]
    await server.refuses("ann", "/character quad name:Aria", "quint")


async def test_sheets_are_their_authors_alone(server):
    await server.say("ann", ARIA)
    for line in ("/character show name:Aria", "/character delete name:Aria", "/character export"):
        await server.refuses("bea", line, "no sheets")
    assert await server.suggest("bea", "character show", "name") == []
    assert await server.suggest("ann", "character show", "name") == ["Aria"]


async def test_the_form_makes_the_same_sheet_as_the_command(server):
    await server.say("bea", ARIA)
    saved = await fill_in(server, await server.say("ann", "/character form"), FORM)
    assert saved.private and await sheets_of(server, "ann") == await sheets_of(server, "bea")


async def test_a_slip_in_the_form_keeps_the_other_answers(server):
    refused = await fill_in(server, await server.say("ann", "/character form"), FORM | {"attributes": "nimble"})
    assert refused.private and "15 17 14 5" in refused and not await sheets_of(server, "ann")
    reopened = await server.tap("ann", "Fix it")
    kept = {row["component"]["custom_id"]: row["component"]["value"] for row in reopened.result.modal["components"]}
    assert kept == FORM | {"attributes": "nimble"}
    await fill_in(server, reopened, FORM)
    assert len(await sheets_of(server, "ann")) == 1


async def test_buttons_still_work_once_a_forms_view_has_timed_out(server):
    await server.skirmish()
    await fill_in(server, await server.say("ann", "/character form"), FORM | {"dp": "x"})
    await server.wait(3_600)
    assert (await server.tap("ann", "Pass")).pings == ["bea"]


@pytest.mark.parametrize("line", ["export", "export format:csv", "erase"])
async def test_a_file_from_the_bot_gives_the_same_sheets_back(server, line):
    await server.play(f"ann: {ARIA}\nann: /character quad name:Wren weapon:Bow")
    await server.say("ann", "/character weapon character:Wren weapon:Dagger")
    before = await sheets_of(server, "ann")
    given = await server.say("ann", f"/character {line}")
    assert given.private and bool(await sheets_of(server, "ann")) == (line != "erase")
    server.files["sheets"] = given.file
    assert "Imported 2 sheets" in await server.say("bea", "/character import file:sheets")
    assert await sheets_of(server, "bea") == before


async def test_a_sheet_that_cannot_be_handed_back_is_not_deleted(server):
    await server.say("ann", ARIA)
    server.fail("POST", "/interactions/*", 404, 10062, times=1)
    await server.stage.type("ann", "/character delete name:Aria")
    assert len(await sheets_of(server, "ann")) == 1


async def test_an_import_hands_back_what_it_replaces(server):
    await server.say("ann", "/character statblock name:Orc hit:50 dp:20")
    before = await sheets_of(server, "ann")
    server.files["foes.csv"] = b"Name,Hit,DP\nOrc,70,40\n"
    server.files["old.json"] = (await server.say("ann", "/character import file:foes.csv")).file
    assert (await sheets_of(server, "ann"))[0].life == 40
    await server.say("ann", "/character import file:old.json")
    assert await sheets_of(server, "ann") == before


@pytest.mark.parametrize(
    ("data", "saying"),
    [
        (b"Name,Hit,DP\nOrc,70,40\nWolf,lots,9\n", "Row 3"),
        (b"x" * 1_000_001, "1 MB"),
        (b"[" * 9_000 + b"]" * 9_000, "nested"),
    ],
    ids=["wrong", "large", "deep"],
)
async def test_a_bad_file_is_refused_whole(server, data, saying):
    server.files["foes"] = data
    await server.refuses("ann", "/character import file:foes", saying)
    assert not await sheets_of(server, "ann")


@pytest.mark.parametrize("command", ["character", "encounter"])
@pytest.mark.parametrize(
    "text",
    [
        r'{"format": 1, "sheets": [{"kind": "quad", "name": "A\ud800", "life": 5}]}',
        r'{"format": 1, "system": "\ud800", "combatants": []}',
        r'{"\ud800": 1, "\ud800": 2}',
    ],
)
async def test_half_a_surrogate_pair_in_a_file_is_refused_in_words_that_can_be_sent(server, command, text):
    server.files["odd.json"] = text.encode()
    refused = await server.say("ann", f"/{command} import file:odd.json")
    assert refused.private and "half of a character" in refused and not await sheets_of(server, "ann")


async def test_a_weapon_is_added_and_taken_off_with_only_what_matters_listed(server):
    await server.say("ann", ARIA)
    before = await sheets_of(server, "ann")
    added = await server.say("ann", "/character weapon character:Aria weapon:Dagger rank:2")
    assert "none → Dagger" in added and "none → 0" not in added
    await server.say("ann", "/character weapon character:Aria weapon:dag remove:true")
    assert await sheets_of(server, "ann") == before


async def test_a_saved_sheet_offers_to_join_only_an_open_fight_of_its_game_that_it_is_not_in(server):
    async def offers(sheet="quad name:Zed life:9"):
        return any(label.startswith("Join") for label in (await server.say("ann", f"/character {sheet}")).labels)

    await server.say("gm", "/encounter new system:quad")
    assert (await offers(), await offers("any name:Tam life:9")) == (True, False)
    await server.play("ann: /join character:Zed\ngm: /gm add foe:Bandit initiative:-9\ngm: /encounter begin")
    assert (await offers(), await offers("quad name:Ada life:9")) == (False, True)
    await server.say("ann", "/leave")
    assert await offers()
    await server.say("gm", "/encounter end")
    assert not await offers()


async def test_an_export_is_in_the_format_asked_for_and_a_deletion_takes_the_one_sheet_that_is_meant(server):
    await server.play("ann: /character quad name:Zed life:9\nann: /character quad name:Adaline life:9")
    assert (await server.say("ann", "/character export format:csv")).files["sheets.csv"].count(b"\n") == 3
    await server.say("ann", "/character delete name:ada")
    exported = json.loads((await server.say("ann", "/character export")).files["sheets.json"])
    assert [sheet["name"] for sheet in exported["sheets"]] == ["Zed"]
