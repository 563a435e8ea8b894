"""Drawing a map, and finding the way across the worst that the limits allow."""

import asyncio
import statistics
import time
from functools import partial

from rules import limits
from rules.actions.gm import Damage
from rules.actions.mapping import NamePlace
from rules.core.view import view
from rules.embeds.pictures.compose import scene_of
from rules.embeds.pictures.drawing import draw
from tests.benchmarks.aims import finish, report
from tests.benchmarks.neighbours import beside, do, play_out
from tests.support.game import quad
from tests.support.maps import maze, on_map, serpent, squares_marked

RUINS = " ".join(("..#..o....::...#..o." * 4)[row * 3 : row * 3 + 20] for row in range(20))


def skirmish(each_side):
    game = on_map(RUINS).add(quad("Hero", weapon="Long Sword", life=10), side="party", count=each_side - 1)
    game.add(quad("Archer", weapon="Bow", life=10), side="party")
    game.add(quad("Raider", weapon="Mace", life=10), count=each_side).do(NamePlace(name="Well", square="J10"))
    return game.begin()


def drawing():
    game, seconds, sizes = skirmish(5), [], []
    for turn in range(21):
        game.do(Damage(target=game.up[0], amount="1"))
        game.passes()
        start = time.process_time()
        png = draw(scene_of(game.encounter, view(game.encounter)), {})
        if turn:  # the first also loads the font
            seconds.append(time.process_time() - start)
            sizes.append(len(png))
    taken = statistics.median(seconds)
    report("drawing 20 by 20 with 10 tokens", f"{taken * 1e3:.0f} ms of CPU", taken < 0.05, "under 50 ms")
    report("its largest picture", f"{max(sizes) / 1e3:.0f} KB", max(sizes) < 200_000, "under 200 KB")


async def across(plan, far_corner, host):
    await do(host, "encounter new", system="quad")
    await do(host, "map new", width=52, height=52)
    walls = squares_marked(plan.split(), "#")
    for start in range(0, len(walls), 500):
        await do(host, "map draw", what="wall", squares=",".join(walls[start : start + 500]))
    for side, square in (("party", "A1"), ("foes", far_corner)):
        await do(host, "gm add", foe="Footman", count=limits.FIGHTERS // 4, side=side, square=square)
        await do(host, "gm add", foe="Archer", count=limits.FIGHTERS // 4, side=side)
    await do(host, "encounter begin")
    await play_out(host, 6)
    await do(host, "map show", whole=True)


async def main():
    drawing()
    await beside("100 fighters in a 52 by 52 maze", partial(across, maze(), "AY51"))
    await beside("100 fighters in one corridor of 1,377 squares", partial(across, serpent(), "A51"))


if __name__ == "__main__":
    asyncio.run(main())
    finish()
