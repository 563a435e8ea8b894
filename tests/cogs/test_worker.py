import asyncio
import os
import time

import pytest

from cogs.jobs import worker
from cogs.jobs.worker import Workers
from rules.parsing.durations import parse_deadline
from rules.refusal import Refusal


async def test_work_is_done_in_another_process_and_its_refusals_and_faults_come_back():
    workers = Workers()
    assert await workers.run(os.getpid, too_long="") not in (None, os.getpid())
    with pytest.raises(Refusal, match="soonish"):
        await workers.run(parse_deadline, "soonish", too_long="")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.run(divmod, 1, 0, too_long="")


async def test_endless_work_is_given_up_and_a_long_queue_is_refused(monkeypatch):
    monkeypatch.setattr(worker, "GIVE_UP_SECONDS", 0.05)
    workers = Workers()
    calls = [workers.run(time.sleep, 600, too_long="Too long.") for _ in range(worker.MOST_WAITING + 1)]
    *admitted, last = map(str, await asyncio.gather(*calls, return_exceptions=True))
    assert set(admitted) == {"Too long."} and "Try again in a minute" in last
