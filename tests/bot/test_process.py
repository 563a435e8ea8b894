"""Races, crashes and signals, against the bot as a real process."""

import asyncio
import sqlite3
from contextlib import closing

from tests.loopback.api import TOKEN
from tests.loopback.host import until
from tests.support.sent import is_private, text_of


async def assert_races_count_once(host, room):
    await host.open_fight(room, each_side=2)
    clicks = await asyncio.gather(*[host.send(host.button("Pass", room)) for _ in range(20)])
    assert sum(not is_private(answer) for answer in clicks) == 1 and (await host.export(room))["turn"] == ["Blue 1"]

    await asyncio.gather(*[host.send(host.scratch(room)) for _ in range(30)])
    repeated = host.scratch(room)
    await asyncio.gather(host.send(repeated), host.api.deliver(repeated))
    await host.api.deliver(repeated)
    await host.send(host.scratch(room))
    assert await host.scratches(room) == 32

    starts = [host.say("encounter new", f"{room} 2", f"user {n}", system="quad") for n in range(10)]
    assert sum(not is_private(answer) for answer in await asyncio.gather(*starts)) == 1


async def assert_kills_lose_nothing(host, rooms, **settings):
    answered = dict.fromkeys(rooms, 0)
    for room in rooms:
        await host.open_fight(room)

    async def hammer(room):
        while True:
            answer = await host.send(host.scratch(room))
            answered[room] += not is_private(answer)

    for enough in (37, 111):
        hammering = [asyncio.create_task(hammer(room)) for room in rooms]
        await until(lambda enough=enough: sum(answered.values()) >= enough)
        await host.kill()
        for task in hammering:
            task.cancel()
        await asyncio.gather(*hammering, return_exceptions=True)
        await host.start(**settings)
        for room in rooms:
            stored = await host.scratches(room)
            assert stored - answered[room] in (0, 1)  # one may be saved and not yet answered
            answered[room] = stored


async def test_races_count_once_and_kills_lose_nothing(host):
    await host.start()
    await host.save_dummy()
    await assert_races_count_once(host, "main")
    await assert_kills_lose_nothing(host, [f"room {n}" for n in range(6)])


async def test_the_same_holds_for_two_processes_on_postgresql(postgres_address, host):
    await host.start(shards=2, DATABASE_URL=postgres_address)
    await host.save_dummy()
    await asyncio.gather(assert_races_count_once(host, "near"), assert_races_count_once(host, "far"))
    await assert_kills_lose_nothing(host, ["a", "b", "far a", "far b"], shards=2, DATABASE_URL=postgres_address)


async def hold_an_answer(host, interaction):
    """Returns once it is saved, and its answer is on the wire."""
    host.api.gate.clear()
    exchange = await host.api.deliver(interaction)
    await until(lambda: any(interaction["token"] in line for _, line in host.api.requests))
    return exchange


def cards(host, text):
    return [message for message in host.api.public(host.channel("main")) if text in text_of(message)]


async def test_what_was_saved_and_never_shown_is_posted_once_after_a_kill(host):
    await host.start()
    await host.save_dummy()
    await host.open_fight()
    lost = host.command("act", what="bars the door")
    await hold_an_answer(host, lost)
    await host.kill()
    await asyncio.sleep(0.05)
    host.api.gate.set()
    assert not cards(host, "bars the door")
    host.api.archived.add(host.channel("main"))
    host.api.failing += [("POST /channels", 429, 0)]
    await host.start()
    await until(lambda: cards(host, "bars the door"))
    assert "already been done" in (await host.send(lost))["content"]
    await until(lambda: any(m["pinned"] and "Blue 1 is up" in text_of(m) for m in cards(host, "Tracker")))
    assert len(cards(host, "bars the door")) == 1


async def test_sigterm_finishes_what_is_in_flight_and_exits_cleanly(host):
    await host.start(LOG_LEVEL="DEBUG")
    await host.save_dummy()
    await host.open_fight()
    exchange = await hold_an_answer(host, host.command("act", what="bars the door"))
    [process] = host.processes
    process.terminate()
    await asyncio.sleep(0.2)
    assert process.returncode is None
    host.api.gate.set()
    assert "bars the door" in text_of(await exchange.answer)
    assert await process.wait() == 0 and "Stopped cleanly" in host.log
    assert TOKEN not in host.log and "interaction-token" not in host.log

    await host.start()
    assert (await host.export())["turn"] == ["Blue 1"] and len(cards(host, "bars the door")) == 1
    assert sum(line.startswith("PUT /applications") for _, line in host.api.requests) == 1  # not synced again


async def test_a_live_database_is_backed_up_and_a_locked_one_recovers(host):
    await host.start()
    await host.save_dummy()
    await host.open_fight()
    await host.send(host.scratch())
    assert await (await host.launch("backup", "copy.db")).wait() == 0

    with closing(sqlite3.connect(host.home / "data/quintain.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await host.send(host.scratch())
    assert is_private(refused) and "not saved" in refused["content"]
    await host.send(host.scratch())
    assert await host.scratches() == 2

    await host.kill()
    await host.start(DATABASE_URL="sqlite:///copy.db")
    assert await host.scratches() == 1


async def test_a_tracker_that_meets_a_long_429_for_its_age_is_replaced(host):
    def pinned():
        return [message["id"] for message in host.api.public(host.channel("main")) if message["pinned"]]

    await host.start()
    await host.save_dummy()
    await host.open_fight()
    await until(pinned)
    old, host.api.retry_after = pinned(), 3_600
    host.api.failing += [("PATCH /channels", 429, 30046)]
    await host.say("pass")
    await until(lambda: pinned() not in ([], old))
    assert len(pinned()) == 1
