"""A forecast and its chart, made by a worker."""

import time
from random import Random

from cogs.jobs.worker import Workers
from rules.dice import QuickDice
from rules.games.registry import SYSTEMS
from rules.insight.forecast import Forecast, forecast, own_side
from rules.model.table import Encounter
from rules.refusal import Refusal

SECONDS = 2.5
TOO_LONG = "This fight is too large or too long to play out in the time that I have. Try /odds for single attacks."


async def run_forecast(workers: Workers, encounter: Encounter) -> tuple[Forecast, bytes]:
    """The forecast, and its chart as a PNG."""
    own_side(encounter.fight)
    return await workers.run(charted_forecast, encounter, too_long=TOO_LONG)


def charted_forecast(encounter: Encounter) -> tuple[Forecast, bytes]:
    from rules.embeds.chart import draw  # only the worker needs Pillow

    stop = time.monotonic() + SECONDS
    result = forecast(encounter, QuickDice(Random()), lambda: time.monotonic() > stop)
    if not result.runs:
        raise Refusal(TOO_LONG)
    return result, draw(result, SYSTEMS[encounter.fight.system].round_word)
