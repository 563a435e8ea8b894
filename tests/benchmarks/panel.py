"""The More panel's answer beside an attack's, with the whole bot as a process on the loopback Discord."""

import asyncio
import statistics

from tests.benchmarks.aims import finish, report
from tests.benchmarks.speed import DUMMIES, attacker, open_fight, running, timed

EACH = 100


async def beside_an_attack(host, system, fighters):
    room = f"{system} {fighters}"
    await open_fight(host, room, system)
    if fighters > 8:
        await host.say("gm add", room, foe="Dummy", count=fighters - 8, initiative=-99)
    attack, attacks, panels = attacker(host), [], []
    for turn in range(EACH):
        # Those who were added never come up, so that each attack is by one of the first eight.
        blow = attack(room) if fighters == 8 else host.command("attack", room, by="Red 1", target="Blue 1", free=True)
        attacks.append((await timed(host, blow))[0])
        wait, answer = await timed(host, host.button("More", room))
        assert "Pick fighters" in answer["embeds"][0]["description"], (turn, answer)
        panels.append(wait)
    panel, blow = statistics.median(panels), statistics.median(attacks)
    report(
        f"{system}, {fighters} fighters: a GM's panel", f"{panel * 1e3:.1f} ms", panel <= blow, f"{blow * 1e3:.1f} ms"
    )


async def main():
    for system, (command, options) in DUMMIES.items():
        async with running() as host:
            await host.say(command, name="Dummy", **options)
            for fighters in (8, 100):
                await beside_an_attack(host, system, fighters)


if __name__ == "__main__":
    asyncio.run(main())
    finish()
