"""A forecast and its chart. The runs are shared among whichever workers are free."""

import asyncio
import time
from random import Random

from cogs.jobs.worker import Workers
from rules.dice import QuickDice
from rules.games.registry import SYSTEMS
from rules.insight.forecast import MOST_RUNS, Forecast, forecast, own_side, pooled
from rules.model.table import Encounter
from rules.refusal import Refusal

SECONDS = 2.5
TOO_LONG = "This fight is too large or too long to play out in the time that I have. Try /odds for single attacks."


async def run_forecast(workers: Workers, encounter: Encounter) -> tuple[Forecast, bytes]:
    """The forecast, and its chart as a PNG."""
    own_side(encounter.fight)
    async with workers.shares.turn():
        hands = max(1, workers.free)
        parts = [
            workers.run(timed_forecast, encounter, MOST_RUNS // hands, SECONDS, too_long=TOO_LONG) for _ in range(hands)
        ]
        return await asyncio.to_thread(_charted, pooled(await asyncio.gather(*parts)), encounter)


def charted_forecast(encounter: Encounter) -> tuple[Forecast, bytes]:
    """All of it in this one process."""
    return _charted(timed_forecast(encounter, MOST_RUNS, SECONDS), encounter)


def timed_forecast(encounter: Encounter, most: int, seconds: float) -> Forecast:
    stop = time.monotonic() + seconds
    return forecast(encounter, QuickDice(Random()), lambda: time.monotonic() > stop, most)


def _charted(result: Forecast, encounter: Encounter) -> tuple[Forecast, bytes]:
    from rules.embeds.pictures.chart import draw  # Pillow is loaded only once there is something to draw

    if not result.runs:
        raise Refusal(TOO_LONG)
    return result, draw(result, SYSTEMS[encounter.fight.system].round_word)
