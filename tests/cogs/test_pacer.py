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


async def test_a_hold_keeps_every_request_back_until_its_latest_end(wait):
    pacer = Pacer(per_second=1)
    pacer.hold(10)
    request = asyncio.create_task(pacer.wait())
    await wait(4)
    for seconds in (20, 1):
        pacer.hold(seconds)
    assert pacer.backlog == 21
    await wait(6, 13)
    assert not request.done()
    await wait(1)
    assert request.done()
