"""Overload. The bot as a real process is in tests/bot/test_overload.py."""

import asyncio

import pytest

from cogs.ui import rush


class Caller:
    """Stands in for a responder. The test says when Discord takes its acknowledgement, and when its work ends."""

    def __init__(self, door, channel):
        self.taken, self.finished = asyncio.Future(), asyncio.Event()
        self.steps = []
        self.task = asyncio.create_task(self._be_served(door, channel))

    async def _be_served(self, door, channel):
        try:
            if await door.admit(self, channel):
                self.steps.append("work")
                await self.finished.wait()
        finally:
            door.leave(self)

    def stop_timer(self):
        pass

    async def acknowledge(self):
        self.steps.append("defer")
        return await self.taken

    async def tell(self, text):
        self.steps.append(text)
        return True


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def finish(*callers):
    for caller in callers:
        caller.finished.set()
    await settle()


async def take(*callers, taken=True):
    for caller in callers:
        caller.taken.set_result(taken)
    await settle()


@pytest.fixture
async def call(monkeypatch):
    limits = {"AT_ONCE": 2, "CATCHING_UP": 1, "ACKNOWLEDGING": 2, "MOST_WAITING": 4}
    for name, value in (limits | {"PLACE_SECONDS": 1_000, "EXPIRY_SECONDS": 100}).items():
        monkeypatch.setattr(rush, name, value)
    door, everyone = rush.Rush(), []

    async def call(*channels):
        everyone.extend(callers := [Caller(door, channel) for channel in channels])
        await settle()
        return callers

    yield call
    for caller in everyone:
        caller.task.cancel()
    await settle()


@pytest.fixture
async def let_pass(monkeypatch):
    loop, passed = asyncio.get_running_loop(), []
    clock = loop.time
    monkeypatch.setattr(loop, "time", lambda: clock() + sum(passed))
    return passed.append


def steps(callers):
    return [" ".join(caller.steps) for caller in callers]


async def test_those_who_must_wait_are_acknowledged_first_and_then_served_in_the_order_that_they_came(call):
    direct, late = await call(1, 2), await call(3, 4, 5, 6)
    assert steps(direct) == ["work"] * 2 and steps(late) == ["defer", "defer", "", ""]
    await finish(*direct)
    await take(late[1], late[0])
    assert steps(late) == ["defer"] * 4
    await take(*late[2:])
    for served in range(1, 5):
        assert steps(late) == ["defer work"] * served + ["defer"] * (4 - served)
        await finish(late[served - 1])


async def test_a_newcomer_is_answered_directly_while_it_catches_up_but_overtakes_nobody_in_their_channel(call):
    direct, late = await call(1, 2), await call(3, 4)
    await take(*late)
    await finish(*direct)
    assert steps(late) == ["defer work", "defer"]
    behind, elsewhere = await call(4, 5)
    assert steps([behind, elsewhere]) == ["defer", "work"]
    await take(behind)
    await finish(elsewhere, *late, behind)
    assert steps([behind, *await call(4)]) == ["defer work", "work"]


async def test_what_discord_has_given_up_on_is_never_done_and_holds_up_nobody(call, let_pass):
    direct, (lost, slow, expired) = await call(1, 2), await call(3, 4, 5)
    let_pass(101)
    [fresh] = await call(6)
    await take(lost, taken=False)
    await take(slow, fresh)
    await finish(*direct, slow)
    assert steps([lost, slow, expired, fresh]) == ["defer", "defer work", "", "defer work"]
    assert lost.task.done() and expired.task.done()


async def test_past_the_longest_line_it_refuses_at_once(call):
    await call(1, 2)
    await take(*await call(3, 4, 5, 6))
    [refused] = await call(7)
    assert refused.steps == [rush.TOO_BUSY] and refused.task.done()


async def test_slow_work_gives_up_its_place(call, let_pass):
    _, _, late = await call(1, 2, 3)
    await take(late)
    assert late.steps == ["defer"]
    let_pass(1_001)
    await settle()
    assert steps([late, *await call(4)]) == ["defer work", "work"]


async def test_no_work_is_begun_while_acknowledgements_are_piled_up_and_the_log_says_so_once(call, caplog):
    direct, _ = await call(1, 2), await call(3)
    assert not caplog.records
    await call(4)
    await finish(*direct)
    assert steps(await call(5)) == [""] and len(caplog.records) == 1
