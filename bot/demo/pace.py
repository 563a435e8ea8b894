"""Keeps simulated time in step with real time, so that deadlines fall by themselves and nothing waits for them."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from contextlib import suppress
from typing import Any

import simcord

TICK_SECONDS = 0.25
MOST_OWED_SECONDS = 1


def at_once(step: Coroutine[Any, Any, None]) -> bool:
    """Runs a step of the simulator without letting anything else run, or gives it up where it would have to wait.

    The simulator fails a tap that arrives during another step, and its page does not recover from that.
    """
    try:
        while step.send(None) is None:  # a bare pause, which is all that an idle bot needs
            pass
    except StopIteration:
        return True
    except simcord.SetupError:  # someone's tap is under way
        return False
    step.close()
    return False


class Pace:
    def __init__(self) -> None:
        self.env: simcord.Env | None = None
        self._requests_on_waking: int | None = None

    async def sleep(self, seconds: float) -> None:
        """For the bot's clock. After a tap the simulator sits out any sleep that ends soon, unless it is declared."""
        if self.env is None:
            await asyncio.sleep(seconds)
            return
        await self.env.external_wait(asyncio.sleep(seconds), reason="the clock")
        if self._requests_on_waking is None:
            self._requests_on_waking = len(self.env.http_requests)

    async def ticks(self) -> AsyncIterator[bool]:
        """Moves the time on, for ever. Gives, whenever the bot is idle, whether its clock has posted anything."""
        env = self.env
        assert env is not None, "the stage was not opened as live"
        last, owed = time.perf_counter(), 0.0
        while True:
            await asyncio.sleep(TICK_SECONDS)
            real, simulated = time.perf_counter(), env.now()
            last, owed = real, owed + real - last
            if at_once(env.advance_time(max(0, owed))):
                before, self._requests_on_waking, owed = self._requests_on_waking, None, 0
                yield before is not None and len(env.http_requests) > before
                continue
            owed -= (env.now() - simulated).total_seconds()
            if owed > MOST_OWED_SECONDS:  # once one of its own short timers has run, the simulator needs a real wait
                with suppress(simcord.SetupError, TimeoutError):
                    await env.settle()
