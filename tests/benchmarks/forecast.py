"""How many times a forecast plays a fight out, in each game: through the workers, and in 2.5 s of one core's CPU."""

import asyncio
import time
from random import Random

from cogs.jobs.forecaster import SECONDS, run_forecast
from cogs.jobs.worker import Workers
from rules.dice import QuickDice
from rules.games.registry import SYSTEMS
from rules.insight.forecast import forecast
from tests.benchmarks.aims import finish, report
from tests.benchmarks.maps import skirmish
from tests.support.game import ANN, Game

FOES = {
    "quad": ("Bandit", "Archer", "Footman", "Ogre"),
    "quint": ("Town Guard",) * 4,
    "any": ("Footpad", "Marsh Hound", "Bone Caller", "Barrow Giant"),
    "5e": ("Orc", "Orc", "Goblin", "Ogre"),
}
AIMS = {"quad": (2_000, 100), "quint": (2_000, 100), "any": (500, 25), "5e": (500, 25)}  # for 8 fighters, and for 100


def battle(system, each_side):
    """The first four ready-made characters against four listed foes, with copies of each to make up the number."""
    game, foes = Game(system), {sheet.name: sheet for sheet in SYSTEMS[system].foes}
    for place, hero in enumerate(list(SYSTEMS[system].ready_made)[:4]):
        count = len(range(place, each_side, 4))
        game.add(hero, ANN + place, initiative=None)
        if count > 1:
            game.add(hero, side="party", count=count - 1, initiative=None)
        game.add(foes[FOES[system][place]], count=count, initiative=None)
    return game.encounter


def on_one_core(encounter):
    stop = time.process_time() + SECONDS
    return forecast(encounter, QuickDice(Random(0)), lambda: time.process_time() > stop, most=10**6).runs


async def measure(what, encounter, aim):
    start = time.perf_counter()
    result, _ = await run_forecast(Workers(), encounter)
    seconds = time.perf_counter() - start
    figure = f"{result.runs:,} runs, ready in {seconds:.1f} s; {on_one_core(encounter):,} on one core"
    report(what, figure, result.runs >= aim and seconds < 5, f"{aim:,} runs, 5 s")


async def main():
    for system, (few, many) in AIMS.items():
        await measure(f"{system}, 8 fighters", battle(system, 4), few)
        await measure(f"{system}, 100 fighters", battle(system, 50), many)
    await measure("quad, 8 fighters on a 20 by 20 map", skirmish(4).encounter, 500)


if __name__ == "__main__":
    asyncio.run(main())
    finish()
