"""Each user's share of the heavy work: whatever waits for a worker, or holds a large file in memory."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar

from rules.refusal import Refusal

MOST_EACH, MOST_USERS = 3, 16

asking_user: ContextVar[int] = ContextVar("asking_user", default=0)  # the desk sets it for each interaction
_has_turn = ContextVar("has_turn", default=False)


class Shares:
    """A user's requests go one at a time, so any queue behind this holds at most one of theirs."""

    def __init__(self) -> None:
        self._requests: Counter[int] = Counter()
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """All that is done within it, in any task, counts as one request."""
        if _has_turn.get():
            yield
            return
        user = asking_user.get()
        if self._requests[user] >= MOST_EACH:
            raise Refusal(f"I am still working on {MOST_EACH} requests of yours. Try again once one is answered.")
        if user not in self._requests and len(self._requests) >= MOST_USERS:
            raise Refusal("I am working out several things already. Try again in a minute.")
        self._requests[user] += 1
        before = _has_turn.set(True)
        try:
            async with self._locks[user]:
                yield
        finally:
            _has_turn.reset(before)
            self._requests[user] -= 1
            if not self._requests[user]:
                del self._requests[user], self._locks[user]
