"""The whole bot as a process on the loopback Discord, beside bare discord.py in the same run. Linux only."""

import asyncio
import os
import re
import statistics
import tempfile
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path

from tests.benchmarks.aims import finish, report
from tests.loopback.host import LIFE, open_host
from tests.support.sent import is_private

ROOMS = [f"room {number}" for number in range(50)]
REPEATS = 3
DUMMIES = {
    "quad": ("character quad", {"life": LIFE, "weapon": "Long Sword", "armour": "Leather"}),
    "quint": ("character statblock", {"hit": 75, "dm": 3, "dp": LIFE, "defense": 20, "armour": "2/4/3"}),
    "any": ("character any", {"life": LIFE, "weapon": "Sword", "attack": "d20+5", "damage": "d8+3", "defense": "13"}),
    "5e": ("character 5e", {"hp": LIFE, "ac": 13, "str": 16, "weapon": "Longsword"}),
}


@asynccontextmanager
async def running(which="quintain"):
    with tempfile.TemporaryDirectory() as home:
        async with open_host(Path(home), which) as host:
            await host.start()
            yield host


def attacker(host):
    turns = Counter()

    def attack(room):
        turns[room] += 1
        return host.command("attack", room, target="Blue 1" if turns[room] % 2 else "Red 1")

    return attack


async def timed(host, interaction):
    start = time.perf_counter()
    answer = await host.send(interaction)
    return time.perf_counter() - start, answer


async def measure(host, interaction, rooms, each):
    """Median seconds to the whole answer, and answers a second, with one action in flight in each room."""
    waits = []

    async def play(room):
        for _ in range(each):
            wait, answer = await timed(host, interaction(room))
            assert not is_private(answer), answer
            waits.append(wait)

    start = time.perf_counter()
    await asyncio.gather(*map(play, rooms))
    return statistics.median(waits), len(waits) / (time.perf_counter() - start)


def peak_megabytes(host):
    return int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{host.processes[0].pid}/status").read_text())[1]) // 1024


async def open_fight(host, room, system):
    """One of eight that nobody wins soon."""
    await host.say("encounter new", room, system=system)
    for place in range(8):
        name, side = (("Red", "party"), ("Blue", "foes"))[place % 2]
        await host.say("gm add", room, foe="Dummy", name=f"{name} {place // 2 + 1}", side=side, initiative=-place)
    await host.say("encounter begin", room)


def cpu_seconds(host):
    user, system = Path(f"/proc/{host.processes[0].pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def beside_bare(system):
    """Gives the bot's CPU time for an attack."""
    async with running() as bot, running("bare") as bare:
        command, options = DUMMIES[system]
        await bot.say(command, name="Dummy", **options)
        await asyncio.gather(*[open_fight(bot, room, system) for room in ROOMS])
        attack, latencies, rates, costs = attacker(bot), [], [], []
        for _ in range(REPEATS):
            await asyncio.sleep(6)  # the trackers catch up, and so take nothing from the bare bot
            least, _ = await measure(bare, lambda room: bare.command("ping", room), ROOMS[:1], 200)
            _, most = await measure(bare, lambda room: bare.command("ping", room), ROOMS, 16)
            wait, _ = await measure(bot, attack, ROOMS[:1], 200)
            spent = cpu_seconds(bot)
            _, rate = await measure(bot, attack, ROOMS, 16)
            costs.append((cpu_seconds(bot) - spent) / (16 * len(ROOMS)))
            print(f"     bare {least * 1e3:.2f} ms, {most:.0f}/s; Quintain {wait * 1e3:.2f} ms, {rate:.0f}/s")
            latencies.append(wait / least)
            rates.append(rate / most)
        latency, rate, memory = statistics.median(latencies), statistics.median(rates), peak_megabytes(bot)
    report(f"{system}: an attack's answer", f"{latency:.1f}× the bare reply", latency <= 2.5, "at most 2.5×")
    least_rate = 0.25 if system == "5e" else 0.35
    report(f"{system}: throughput", f"{rate:.0%} of bare", rate >= least_rate, f"at least {least_rate:.0%}")
    report(f"{system}: peak memory", f"{memory} MB", memory < 130, "under 130 MB")
    return statistics.median(costs)


async def attacks():
    costs = {system: await beside_bare(system) for system in DUMMIES}
    each = ", ".join(f"{system} {cost * 1e3:.2f} ms" for system, cost in costs.items())
    ratio = costs["5e"] / costs["quint"]
    report("the CPU of a whole attack", f"{each}; 5e is {ratio:.2f}× quint", ratio <= 1.5, "at most 1.5×")


async def forecasts():
    async with running() as host:
        await host.save_dummy()
        await host.open_fight("other")
        for each_side in (4, 50):
            room = f"{each_side} a side"
            await host.say("encounter new", room, system="quint")
            await host.say("gm add", room, foe="Adventurer", count=each_side, side="party")
            await host.say("gm add", room, foe="Town Guard", count=each_side)
            forecast, slowest = asyncio.create_task(timed(host, host.command("encounter forecast", room))), 0
            while not forecast.done():
                slowest = max(slowest, (await timed(host, host.command("pass", "other")))[0])
                await asyncio.sleep(0.1)
            seconds, answer = forecast.result()
            runs = re.search(r"[\d,]+ times?", answer["embeds"][0]["footer"]["text"])[0]
            figure = f"{seconds:.1f} s, played out {runs}; another channel waited at most {slowest * 1e3:.0f} ms"
            report(f"a forecast for {2 * each_side} fighters", figure, seconds < 5 and slowest < 0.25, "5 s, 250 ms")


async def main():
    for part in (attacks, forecasts):
        await part()


if __name__ == "__main__":
    asyncio.run(main())
    finish()
