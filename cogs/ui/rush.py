"""When more is asked than can be answered in time, all of it is acknowledged first, and then worked through.

Nothing that waits is begun unless Discord took its acknowledgement. So whoever is told that the bot did not respond
can ask again, and it will count once.
"""

import asyncio
import logging
from collections import Counter, deque
from collections.abc import Awaitable, Callable

from cogs.ui.responder import Responder

log = logging.getLogger(__name__)

AT_ONCE = 128  # at work. Any more must wait
CATCHING_UP = 48  # those that waited leave the other places free, so newcomers are answered directly again
ACKNOWLEDGING = 64  # fewer than the client has connections, so that none grows old in a queue of aiohttp's
MOST_WAITING = 5_000
PLACE_SECONDS = 2  # a slow one, such as a forecast, then carries on without a place
EXPIRY_SECONDS = 2.8  # of Discord's 3. Spending a request on an older one would only make the next late too
TOO_BUSY = "I am too busy just now, so that was not done. Try again in a minute."


class Rush:
    def __init__(self) -> None:
        self._at_work: dict[Responder, asyncio.TimerHandle] = {}
        self._line: deque[tuple[Responder, asyncio.Future[None]]] = deque()
        self._waiting_in = Counter[int | None]()  # by channel, so that nobody there overtakes them
        self._acknowledging = asyncio.Semaphore(ACKNOWLEDGING)

    async def admit(self, responder: Responder, channel: int | None) -> bool:
        """Whether to do its work, once it is time to. Either way, the caller must `leave`."""
        if len(self._at_work) < AT_ONCE and channel not in self._waiting_in and not self._acknowledging.locked():
            self._give_a_place(responder)
            return True
        responder.stop_timer()
        if len(self._line) >= MOST_WAITING:
            await self._in_time(lambda: responder.tell(TOO_BUSY))
            return False
        turn = asyncio.get_running_loop().create_future()
        self._line.append((responder, turn))
        if len(self._line) == AT_ONCE:
            log.warning("More is being asked than can be answered at once, so some answers will be late")
        self._waiting_in[channel] += 1
        try:
            if acknowledged := await self._in_time(responder.acknowledge):
                self._call_the_next()
                await turn
            return acknowledged
        finally:
            turn.cancel()
            self._waiting_in[channel] -= 1
            if not self._waiting_in[channel]:
                del self._waiting_in[channel]

    def leave(self, responder: Responder) -> None:
        if timer := self._at_work.pop(responder, None):
            timer.cancel()
        self._call_the_next()

    async def _in_time(self, answer: Callable[[], Awaitable[bool]]) -> bool:
        loop = asyncio.get_running_loop()
        expiry = loop.time() + EXPIRY_SECONDS
        async with self._acknowledging:
            return loop.time() < expiry and await answer()

    def _give_a_place(self, responder: Responder) -> None:
        self._at_work[responder] = asyncio.get_running_loop().call_later(PLACE_SECONDS, self.leave, responder)

    def _call_the_next(self) -> None:
        while self._line and len(self._at_work) < CATCHING_UP and not self._acknowledging.locked():
            responder, turn = self._line.popleft()
            if not turn.cancelled():
                self._give_a_place(responder)
                turn.set_result(None)
