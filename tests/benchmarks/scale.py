"""Whether a long fight, or a full database, costs any more. The whole bot as a process. Linux only."""

import asyncio
import statistics
import time

from db.migrations import open_database
from tests.benchmarks.aims import finish, report
from tests.benchmarks.speed import attacker, peak_megabytes, running, timed
from tests.loopback.api import GUILDS
from tests.loopback.host import user_id
from tests.support.sent import text_of
from tests.support.store import Store

STORED, FIGHTS_COMPARED = 10_000, 20


async def long_fight():
    """Young and old fights take turns to be timed, so that the machine's noise falls on both."""
    async with running() as host:
        await host.save_dummy()
        attack, young, old = attacker(host), [], []
        await host.open_fight("old", each_side=4)
        await host.say("gm effect", "old", target="party, foes", name="Weary", modifier=-20)
        for _ in range(1_900):
            await host.send(attack("old"))
        for room in map(str, range(FIGHTS_COMPARED)):
            await host.open_fight(room, each_side=4)
            await host.say("gm effect", room, target="party, foes", name="Weary", modifier=-20)
            for _ in range(4):
                await host.send(attack(room))
            for _ in range(10):
                young.append((await timed(host, attack(room)))[0])
                old.append((await timed(host, attack("old")))[0])
        assert (await host.export("old"))["round"] > 2_000 // 8
    ratio = statistics.median(old) / statistics.median(young)
    report("the 2,000th action against the 20th", f"{ratio:.2f}×", ratio <= 1.2, "at most 1.2×")


async def fill(host, numbers, player):
    """Fights by post, each with its deadline running."""
    database = await open_database(f"sqlite:///{host.home}/data/quintain.db")
    store = Store(database)
    store.now = time.time()
    for start in range(0, len(numbers), 200):
        channels = [int(host.channel(f"stored {number}")) for number in numbers[start : start + 200]]
        await asyncio.gather(*[store.fight(c, int(GUILDS[0]), player or c, pace="post") for c in channels])
    await store.close()
    return store, database


async def costs(host, numbers, player=None):
    """Seconds for start-up, the clock's sweep and /myturns, once these fights are added."""
    await host.kill()
    store, database = await fill(host, numbers, player)
    sweeps, starts = [], []
    for _ in range(50):
        start = time.perf_counter()
        await store.encounters.records.due(time.time() + 3_600)
        sweeps.append(time.perf_counter() - start)
    await database.close()
    for _ in range(3):
        await host.kill()
        start = time.perf_counter()
        await host.start()
        starts.append(time.perf_counter() - start)
    turns = [await timed(host, host.command("myturns", "main", "ann")) for _ in range(50)]
    assert text_of(turns[0][1]).count("Your move") == 5
    return map(statistics.median, (starts, sweeps, [wait for wait, _ in turns]))


async def full_database():
    async with running() as host:
        few, many = await costs(host, range(5), user_id("ann")), await costs(host, range(5, STORED))
        for what, before, after in zip(("start-up", "the clock's sweep", "/myturns"), few, many, strict=True):
            figure = f"{before * 1e3:,.1f} ms with 5 fights, {after * 1e3:,.1f} ms with {STORED:,}"
            report(what, figure, after < 2 * before, "under twice")
        for start in range(0, STORED, 50):
            rooms = [f"stored {number}" for number in range(start, start + 50)]
            await asyncio.gather(*[host.say("encounter status", room) for room in rooms])
        memory = peak_megabytes(host)
        report("peak memory once every one has been read", f"{memory} MB", memory < 150, "under 150 MB")


async def main():
    await long_fight()
    await full_database()


if __name__ == "__main__":
    asyncio.run(main())
    finish()
