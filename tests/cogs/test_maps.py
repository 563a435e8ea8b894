"""A map, through the real bot."""

import json

import pytest

from tests.support.pictures import halves, opened, saved

SKIRMISH = """
    gm: /encounter new system:quad
    gm: /map new width:12 height:8 {options}
    gm: /map draw what:wall squares:F1-F6
    gm: /map label name:Gap square:f7
    ann: /join character:Soldier initiative:6 square:B2
    gm: /gm add foe:Bandit initiative:3 square:J2
    gm: /encounter begin
"""


async def skirmish(server, options=""):
    shown = await server.play(SKIRMISH.format(options=options))
    await server.wait(10)
    return shown


def tracker_picture(server):
    [tracker] = server.trackers()
    return [(server.env.backend.cdn.get(file.url), file.description) for file in tracker.attachments]


async def test_the_move_menu_works_after_a_restart_and_the_tracker_follows(server):
    begun = await skirmish(server)
    [(before, described)] = tracker_picture(server)
    assert "Soldier at B2 (up now)" in described and "at J2" in server.trackers()[0].embeds[0].description
    await server.restart()
    moved = await server.pick("ann", "To Gap", begun.card)
    assert "Soldier moves to F7" in moved.public and await server.up() == ["Bandit"]
    await server.wait(10)
    [(after, _)] = tracker_picture(server)
    assert before != after == (await server.tap("ann", "Show map")).file
    await server.say("gm", "/map remove")
    await server.wait(10)
    assert not tracker_picture(server) and not server.trackers()[0].embeds[0].image.url


async def test_a_picture_is_drawn_once_however_often_it_is_shown(server, monkeypatch):
    await skirmish(server)
    monkeypatch.setattr("cogs.ui.painter._draw", lambda *_: pytest.fail("it was drawn again"))
    await server.say("gm", "/gm effect target:Soldier name:Bold")
    await server.wait(10)
    shown = await server.say("ann", "/map show")
    assert shown.private and shown.file == tracker_picture(server)[0][0]
    assert "Bold" in server.trackers()[0].embeds[0].description


async def test_the_tracker_goes_on_in_words_where_it_may_not_attach(server):
    await server.play(SKIRMISH.format(options="").replace("gm: /encounter begin", ""))
    server.fail("POST", "/channels/*/messages", 403, 50013, times=1)
    await server.say("gm", "/encounter begin")
    await server.wait(10)
    [tracker] = server.trackers()
    assert tracker.pinned and not tracker.attachments and not tracker.embeds[0].image.url
    await server.say("ann", "/pass")
    await server.wait(10)
    assert tracker_picture(server)


async def test_the_gm_alone_hears_that_a_hidden_fighter_was_stepped_on(server):
    await skirmish(server)
    await server.say("gm", "/gm add foe:Goblin name:Lurker hidden:true initiative:-5 square:C3")
    stepped = await server.say("ann", "/move to:C3")
    assert "Lurker" not in stepped and len(stepped.messages) == 1
    assert "Lurker was stepped on at C3" in await server.say("gm", "/map show")
    assert "Lurker" not in await server.say("ann", "/map show")
    told = await server.say("gm", "/move to:J3")
    assert "Lurker was stepped on at C3" in told and "Lurker" not in told.public


async def test_a_background_stays_out_of_the_fight_and_travels_in_an_export(server):
    server.files["map.png"] = saved(halves(1200, 800))
    await skirmish(server, "picture:map.png")
    drawn = (await server.say("gm", "/map show")).file
    exported = await server.export()
    assert len(json.dumps(exported["grid"])) < 400 and [c["square"] for c in exported["combatants"]] == ["B2", "J2"]
    exported["grid"]["picture"] = None  # as on another bot, which does not have it
    server.files["fight.json"] = json.dumps(exported).encode()
    server.go_to("elsewhere")
    await server.say("bea", "/encounter import file:fight.json")
    again = (await server.say("bea", "/map show")).file
    for place in ((70, 480), (730, 480)):
        one, other = (opened(png).convert("RGB").getpixel(place) for png in (drawn, again))
        assert max(one) > 200 > sorted(one)[1] and max(abs(a - b) for a, b in zip(one, other, strict=True)) < 12


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (lambda file: file["grid"].update(width=5), "must fit 5 by 8"),
        (lambda file: file["grid"].update(rows=["x"]), "only the marks"),
        (lambda file: file["combatants"][0].update(square="Z9"), "Z9 is off the map"),
        (lambda file: file.update(grid=None), "has no grid"),
        (lambda file: file.update(map_picture="%"), "base64"),
    ],
)
async def test_a_file_whose_map_does_not_add_up_is_refused(server, change, saying):
    await server.play(SKIRMISH.format(options=""))
    change(exported := await server.export())
    server.files["fight.json"] = json.dumps(exported).encode()
    server.go_to("elsewhere")
    await server.refuses("gm", "/encounter import file:fight.json", saying)


async def test_bad_input_is_refused_and_places_are_suggested(server):
    server.files["notes.png"] = b"no picture"
    await skirmish(server)
    await server.refuses("gm", "/map new width:9", "Give width and height")
    await server.refuses("gm", "/map new width:9 height:9 picture:notes.png", "PNG, JPEG")
    await server.refuses("ann", "/map new width:9 height:9 picture:notes.png", "Only this fight's GM")
    await server.refuses("gm", "/map draw what:wall squares:A1-M1", "M1 is off the map")
    assert await server.suggest("ann", "move", "to") == ["Gap", "cover"]
    assert await server.suggest("ann", "move", "to", "d7") == ["D7"]


async def test_the_tracker_draws_quads_line_only_while_someone_is_apart(server):
    await server.play("""
        gm: /encounter new system:quad distance:20
        ann: /join character:Soldier initiative:6
        gm: /gm add foe:Bandit initiative:3
        gm: /encounter begin
    """)
    await server.wait(10)
    assert "Bandit at 20 ft" in tracker_picture(server)[0][1]
    await server.tap("ann", "Move toward")
    await server.wait(10)
    assert not tracker_picture(server)


async def test_an_archers_first_button_stops_at_a_clear_shot_and_says_so(server):
    await server.play(SKIRMISH.format(options="").replace("Soldier", "Hunter").replace("B2", "E6"))
    assert "Hunter moves to F8, in range of Bandit" in await server.tap("ann", "Move toward Bandit")


async def test_on_a_map_any_game_moves_toward_someone_and_with_none_it_is_told_to_lay_one(server):
    await server.skirmish()
    await server.refuses("ann", "/move toward:Orc", "map")
    await server.play("""
        gm: /map new width:9 height:9
        gm: /gm set target:Aria square:E5
        gm: /gm set target:Orc square:G5
        ann: /move toward:Orc
    """)
    assert (await server.fighter("Aria")).square == "F5"
