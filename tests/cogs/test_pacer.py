import asyncio
from itertools import pairwise

from cogs.ui.messages import Pacer


async def test_requests_that_a_busy_loop_held_up_still_go_apart(monkeypatch):
    loop, stalled, went = asyncio.get_running_loop(), [], []
    clock = loop.time
    monkeypatch.setattr(loop, "time", lambda: clock() + sum(stalled))
    pacer = Pacer(per_second=100)

    async def request():
        await pacer.wait()
        went.append(loop.time())

    requests = asyncio.gather(*(request() for _ in range(5)))
    await asyncio.sleep(0)
    assert pacer.backlog > 0
    stalled.append(60)
    await requests
    assert min(later - earlier for earlier, later in pairwise(went)) > 0.005
    assert pacer.backlog == 0
