"""Runs a forecast in a process of its own, so that it delays no channel and its memory goes with it."""

import asyncio
import sys

from rules.files import codec
from rules.insight.forecast import Forecast, own_side
from rules.model.table import Encounter
from rules.refusal import Refusal

MOST_WAITING = 6
GIVE_UP_SECONDS = 30
_TOO_LONG = "This fight is too large or too long to play out in the time that I have. Try /odds for single attacks."


class Forecaster:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._waiting = 0

    async def run(self, encounter: Encounter) -> tuple[Forecast, bytes]:
        """The forecast, and its chart as a PNG."""
        own_side(encounter.fight)
        if self._waiting >= MOST_WAITING:
            raise Refusal("I am working out several forecasts already. Try again in a minute.")
        self._waiting += 1
        try:
            async with self._one_at_a_time, asyncio.timeout(GIVE_UP_SECONDS):
                output = await _work(codec.ENCOUNTER.dump(encounter).encode())
        except TimeoutError:
            raise Refusal(_TOO_LONG) from None
        finally:
            self._waiting -= 1
        result, _, chart = output.partition(b"\n")
        forecast = codec.FORECAST.load(result.decode())
        if not forecast.runs:
            raise Refusal(_TOO_LONG)
        return forecast, chart


async def _work(encounter: bytes) -> bytes:
    pipe = asyncio.subprocess.PIPE
    # -P keeps the working folder off the path, where another "rules" or "cogs" could shadow ours.
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", "cogs.jobs.forecast_worker", stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        output, errors = await process.communicate(encounter)
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise RuntimeError(f"the forecast's process failed:\n{errors.decode(errors='replace')}")
    return output
