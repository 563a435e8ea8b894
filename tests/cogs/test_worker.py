import asyncio
import os
import time

import pytest

from cogs.jobs import worker
from cogs.jobs.forecaster import run_forecast
from cogs.jobs.worker import Workers
from rules.parsing.durations import parse_deadline
from rules.refusal import Refusal
from tests.support.game import skirmish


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


@pytest.mark.parametrize(("cores", "shares"), [(1, [2_000]), (8, [1_000, 1_000])])
async def test_a_forecast_is_shared_among_as_many_workers_as_have_a_core(monkeypatch, cores, shares):
    asked = []

    async def run(_, work, encounter, most, seconds, too_long):
        asked.append(most)
        return work(encounter, 3, 60)

    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.setattr(Workers, "run", run)
    result, chart = await run_forecast(Workers(), skirmish().encounter)
    assert asked == shares and result.runs == 3 * len(shares) and chart.startswith(b"\x89PNG")
