"""Many channels attack at once: how soon each is acknowledged, that each counts once, and how the bot recovers.

Name some numbers of channels to try only those.
"""

import asyncio
import bisect
import sqlite3
import sys
import time
from contextlib import closing

from tests.benchmarks.aims import finish, report
from tests.benchmarks.scale import fill
from tests.benchmarks.speed import peak_megabytes, running, timed
from tests.loopback.host import user_id
from tests.support.sent import is_private

AIMS = {1_000: 1, 3_000: 3}  # seconds to the slowest acknowledgement
DISCORDS_SECONDS = 3


def logged(host):
    with closing(sqlite3.connect(host.home / "data" / "quintain.db")) as database:
        return {str(id_) for (id_,) in database.execute("SELECT interaction_id FROM log_entry")}


async def under_way(host, channels):
    """Rooms in which Ann is up. Opening so many by command would take minutes."""
    await host.kill()
    _, database = await fill(host, range(channels), user_id("ann"))
    await database.close()
    await host.start()
    rooms = [f"stored {number}" for number in range(channels)]
    for start in range(0, channels, 25):
        await asyncio.gather(*[host.say("encounter status", room, "ann") for room in rooms[start : start + 25]])
    return rooms


async def rush(channels):
    async with running() as host:
        rooms = await under_way(host, channels)
        blows = [host.command("attack", room, "ann", target="Orc") for room in rooms]
        host.api.deadline, start = DISCORDS_SECONDS, time.perf_counter()
        exchanges = [await host.api.deliver(blow) for blow in blows]
        await asyncio.sleep(DISCORDS_SECONDS)
        taken = [exchange for exchange in exchanges if exchange.original]
        answering, waits = asyncio.gather(*[exchange.answer for exchange in taken]), []
        while not waits or not answering.done():
            waits.append((await timed(host, host.command("roll", "quiet", "ann", dice="d6")))[0])
            await asyncio.wait([answering], timeout=0.1)
        seconds, aim = time.perf_counter() - start, AIMS.get(channels, DISCORDS_SECONDS)

        slowest = max(exchange.acknowledged_after for exchange in taken)
        figure = f"{len(taken):,} acknowledged, the slowest in {slowest:.2f} s"
        report(f"{channels:,} channels at once", figure, len(taken) == channels and slowest <= aim, f"all, in {aim} s")
        shown = {e.payload["id"] for e in taken if not is_private(e.answer.result())}
        done = logged(host) & {blow["id"] for blow in blows}
        figure = f"{len(done):,} saved and {len(shown):,} shown, within {seconds:.0f} s"
        report("their attacks", figure, done == shown and len(done) == len(taken), "those acknowledged, and no other")
        report("a newcomer's wait meanwhile", f"{max(waits) * 1e3:.0f} ms", max(waits) < 1, "under 1 s")
        await asyncio.sleep(10)
        times = [when for when, line in host.api.requests if " /channels/" in line]
        busiest = max(bisect.bisect(times, when + 1) - index for index, when in enumerate(times))
        report("requests that Discord limits", f"{busiest} in the busiest second", busiest <= 50, "at most 50")
        print(f"     peak memory then: {peak_megabytes(host)} MB")


if __name__ == "__main__":
    for number in map(int, sys.argv[1:] or AIMS):
        asyncio.run(rush(number))
    finish()
