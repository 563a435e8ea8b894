"""Another channel's longest wait, and the bot's memory, beside the heaviest fights that the limits allow.

Name some of `CASES` to run only those.
"""

import asyncio
import sys

from rules import limits
from rules.games.quad.gear import ARMS
from tests.benchmarks.aims import finish, report
from tests.benchmarks.speed import cpu_seconds, peak_megabytes, running, timed

ROOM = "heavy"
FULL_LOG = 24  # rounds


async def do(host, command, **options):
    """A refusal would leave nothing to measure."""
    answer = await host.say(command, ROOM, **options)
    assert answer.get("embeds") or answer.get("file"), (command, answer.get("content"))
    return answer


async def muster(host, system, foe, **options):
    await do(host, "encounter new", system=system, **options)
    await do(host, "gm add", foe=foe, name="Hero", side="party", initiative=-5)
    await do(host, "gm add", foe=foe, name="Red", count=limits.FIGHTERS // 2 - 1, side="party")
    await do(host, "gm add", foe=foe, name="Blue", count=limits.FIGHTERS // 2)
    await afflict(host, "party, foes", rounds=900)
    await do(host, "encounter begin")


async def afflict(host, target, **options):
    for number in range(limits.EFFECTS):
        await do(host, "gm effect", target=target, name=f"Effect {number}", damage="1d4", **options)


async def play_out(host, rounds=FULL_LOG):
    """Every NPC's turn for a round at a time, then all that reads the whole log."""
    for _ in range(rounds):
        await do(host, "gm play")
        while "Play goes on" in str((await do(host, "encounter status"))["embeds"]):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    await asyncio.gather(do(host, "encounter log"), do(host, "encounter log", format="story"))
    for command in ("encounter log", "recap", "undo", "encounter export"):
        await do(host, command)


async def save_archmage(host):
    """A Quad sheet with all the weapons and spells that it can hold."""
    await do(host, "character quad", name="Archmage", life=limits.LIFE)
    for weapon in list(ARMS)[-limits.WEAPONS :]:
        await do(host, "character weapon", character="Archmage", weapon=weapon)
    for number in range(limits.SPELLS):
        spell = {"spell": f"Spell {number}", "chance": 50 + number, "damage": f"2d6+{number % 5}", "uses": 9}
        await do(host, "character spell", character="Archmage", **spell)


async def quint(host):
    await do(host, "character statblock", name="Drill", hit=75, dm=3, dp=limits.LIFE, attacks=limits.ATTACKS)
    await muster(host, "quint", "Drill")
    await play_out(host)


async def declared(host):
    """The round is played in one go, and told over many messages."""
    await do(host, "character statblock", name="Drill", hit=75, dm=3, dp=limits.LIFE, attacks=limits.ATTACKS)
    await muster(host, "quint", "Drill", pace="declared")
    for number in range(1, limits.FIGHTERS // 2):
        await do(host, "attack", by=f"Red {number}", target=f"Blue {number}", say="Have at you! " * 35)
    await do(host, "orders show")
    await play_out(host, 1)


async def quad(host):
    await do(host, "character quad", name="Post", life=limits.LIFE)
    await muster(host, "quad", "Post", distance=90)
    await play_out(host, 6)


async def any_game(host):
    dice = {"attack": "50d20kh25", "damage": "50d2", "defense": "250"}
    await do(host, "character any", name="Mill", life=limits.LIFE, weapon="Sails", attacks=limits.ATTACKS, **dice)
    await muster(host, "any", "Mill")
    await play_out(host, 2)


async def casters(host):
    await save_archmage(host)
    await muster(host, "quad", "Archmage")
    await play_out(host, 2)


async def dragons(host):
    await muster(host, "5e", "Ancient Red Dragon")
    await play_out(host, 2)


async def liches(host):
    """Few fighters, but slow to choose for."""
    await do(host, "encounter new", system="5e")
    for side in ("party", "foes"):
        await do(host, "gm add", foe="Lich", count=6, side=side)
    await do(host, "encounter begin")
    await do(host, "encounter forecast")
    await do(host, "encounter settings", autopilot=True)


async def party(host):
    """A full one, of the largest sheets, from one fight to the next."""
    await do(host, "encounter new", system="quad")
    await save_archmage(host)
    await do(host, "gm add", foe="Archmage", count=limits.FIGHTERS - 1, side="party")
    await do(host, "gm add", foe="Goblin")
    await afflict(host, "party")
    await do(host, "gm damage", target="party", amount="1")  # so that the rest is a step to undo
    for command in ("encounter begin", "encounter end", "party show", "rest", "undo"):
        await do(host, command)
    await do(host, "encounter new", system="quad", carry=True)


CASES = {case.__name__: case for case in (quint, declared, quad, any_game, casters, dragons, liches, party)}


async def beside(what, case):
    async with running() as host:
        playing, waits, costs = asyncio.create_task(case(host)), [], []
        while not playing.done():
            spent = cpu_seconds(host)
            waits.append((await timed(host, host.command("roll", "quiet", "ann", dice="d6")))[0])
            costs.append(cpu_seconds(host) - spent)
            await asyncio.sleep(0.02)
        await playing
        memory = peak_megabytes(host)
    figure = f"{max(waits) * 1e3:.0f} ms; at most {max(costs) * 1e3:.0f} ms of the bot's CPU"
    report(f"a wait beside {what}", figure, max(waits) < 0.25, "250 ms")
    report("peak memory then", f"{memory} MB", memory < 150, "under 150 MB")


async def main(names):
    for name in names or CASES:
        await beside(f"the case `{name}`", CASES[name])


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
    finish()
