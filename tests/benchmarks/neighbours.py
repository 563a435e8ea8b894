"""Another channel's longest wait, and the bot's memory, beside the heaviest fights that the limits allow."""

import asyncio

from rules import limits
from tests.benchmarks.aims import finish, report
from tests.benchmarks.speed import peak_megabytes, running, timed

ROOM, ROUNDS = "heavy", 24  # enough to fill the largest log


async def muster(host, system, foe, **options):
    await host.say("encounter new", ROOM, system=system, **options)
    await host.say("gm add", ROOM, foe=foe, name="Hero", side="party", initiative=-5)
    await host.say("gm add", ROOM, foe=foe, name="Red", count=limits.FIGHTERS // 2 - 1, side="party")
    await host.say("gm add", ROOM, foe=foe, name="Blue", count=limits.FIGHTERS // 2)
    for number in range(limits.EFFECTS):
        await host.say("gm effect", ROOM, target="party, foes", name=f"Effect {number}", rounds=900, damage="1d4")
    await host.say("encounter begin", ROOM)


async def play_out(host):
    """Every NPC's turn for a round at a time, then all that reads the whole log."""
    for _ in range(ROUNDS):
        await host.say("gm play", ROOM)
        while "Play goes on" in str((await host.say("encounter status", ROOM))["embeds"]):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    await asyncio.gather(host.say("encounter log", ROOM), host.say("encounter log", ROOM, format="story"))
    for command in ("encounter log", "recap", "undo", "encounter export"):
        await host.say(command, ROOM)


async def beside(system, foe, **options):
    async with running() as host:
        await host.say("character statblock", name="Drill", hit=75, dm=3, dp=limits.LIFE, attacks=limits.ATTACKS)
        await host.say("character quad", name="Post", life=limits.LIFE)
        await muster(host, system, foe, **options)
        playing, waits = asyncio.create_task(play_out(host)), []
        while not playing.done():
            waits.append((await timed(host, host.command("roll", "quiet", "ann", dice="d6")))[0])
            await asyncio.sleep(0.02)
        await playing
        memory = peak_megabytes(host)
    report(f"a wait beside the heaviest {system} fight", f"{max(waits) * 1e3:.0f} ms", max(waits) < 0.25, "250 ms")
    report("peak memory then", f"{memory} MB", memory < 150, "under 150 MB")


async def main():
    await beside("quint", "Drill")
    await beside("quad", "Post", distance=90)


if __name__ == "__main__":
    asyncio.run(main())
    finish()
