"""A heavy fight is worked through in parts, and off the event loop. tests/benchmarks times it."""

import threading

import pytest

from db import encounters
from rules import engine, limits

CROWD = """
    gm: /encounter new system:quint
    gm: /character statblock name:Orc hit:50 dp:900
    ann: /character statblock name:Aria hit:60 dp:900
    ann: /join initiative:1
    gm: /gm add foe:Orc count:20 initiative:10
    gm: /encounter begin
"""


async def test_long_play_is_posted_in_parts_and_only_the_last_calls_the_player(server, monkeypatch):
    await server.play(CROWD)
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 10)
    played = await server.say("gm", "/gm play")
    assert played.text.count("Play goes on") == len(played.messages) - 1 > 1
    assert played.pings == ["ann"] and played.labels.count("Pass") == 1
    assert all(f"Orc {number} " in played for number in range(1, 21))
    await server.say("gm", "/undo")
    assert await server.up() == ["Orc 1"]


async def test_a_restart_between_two_parts_carries_on(server, monkeypatch):
    await server.play(CROWD)
    monkeypatch.setattr(limits, "ENTRY_EVENTS", 10)
    server.stage.bot.desk.encounters.on_saved = lambda encounter: None
    await server.say("gm", "/gm play")
    assert (await server.encounter()).table.unfinished
    assert (await server.restart()).pings == ["ann"]


async def test_a_crowded_fight_is_played_off_the_event_loop(server, monkeypatch):
    await server.play(CROWD)
    threads, apply = [], engine.perform
    monkeypatch.setattr(engine, "perform", lambda *given: threads.append(threading.current_thread()) or apply(*given))
    await server.say("gm", "/gm play")
    assert threads and threading.main_thread() not in threads


async def test_a_recap_of_very_many_events_says_that_it_is_only_the_latest(server, monkeypatch):
    await server.play(CROWD + "gm: /gm play")
    assert "only the latest" not in await server.say("ann", "/recap")
    monkeypatch.setattr("cogs.by_post.MOST_RECAPPED_EVENTS", 10)
    assert "only the latest" in await server.say("ann", "/recap")


@pytest.mark.parametrize(
    ("setting", "aside"),
    [("/pass", False), ("/encounter settings autopilot:true", True), ("/gm effect target:foes name:Daze", True)],
)
async def test_a_small_fight_leaves_the_loop_only_if_it_could_be_slow(server, monkeypatch, setting, aside):
    monkeypatch.setattr(encounters, "CLUTTER", 2)
    await server.play(CROWD.replace("count:20", "count:3") + f"gm: {setting}")
    threads, apply = {}, engine.perform

    def noting(encounter, action, *others):
        threads[action.verb] = threading.current_thread()
        return apply(encounter, action, *others)

    monkeypatch.setattr(engine, "perform", noting)
    await server.say("gm", "/pass")
    assert (threads["pass"] is not threading.main_thread()) == aside
