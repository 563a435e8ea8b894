import asyncio
import os
import pickle
import sys
import time

import pytest
from PIL import Image

from cogs.jobs import shares, worker
from cogs.jobs.forecaster import run_forecast
from cogs.jobs.worker import Workers
from rules.files.pictures import PORTRAIT, Frame, shrink
from rules.parsing.durations import parse_deadline
from rules.refusal import Refusal
from tests.support.game import skirmish
from tests.support.pictures import opened, saved

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")


async def test_work_is_done_in_another_process_and_its_refusals_and_faults_come_back():
    workers = Workers()
    assert await workers.run(os.getpid, too_long="") not in (None, os.getpid())
    with pytest.raises(Refusal, match="soonish"):
        await workers.run(parse_deadline, "soonish", too_long="")
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await workers.run(divmod, 1, 0, too_long="")


async def test_endless_work_is_given_up(monkeypatch):
    monkeypatch.setattr(worker, "GIVE_UP_SECONDS", 0.05)
    with pytest.raises(Refusal, match="Too long"):
        await Workers().run(time.sleep, 600, too_long="Too long.")


@on_linux
async def test_work_is_refused_past_its_memory_or_its_cpu_time():
    workers = Workers()
    with pytest.raises(Refusal, match="250 MB"):
        await workers.run(bytearray, 250_000_000, too_long="")
    with pytest.raises(Refusal, match="Too long"):  # it would finish well within the time that we wait
        await workers.run(sum, range(400_000_000), too_long="Too long.", cpu_seconds=1)


@on_linux
@pytest.mark.parametrize(
    ("mode", "size", "format_"),
    [("RGB", (25_000, 3_100), "JPEG"), ("RGBA", (5_000, 5_000), "PNG"), ("RGB", (4_032, 3_024), "WEBP")],
)
async def test_the_largest_pictures_are_read_within_the_cap(mode, size, format_):
    sideways = Image.Exif()
    sideways[0x0112] = 6
    upload = saved(Image.new(mode, size), format_, exif=sideways, compress_level=1, method=0)
    for frame in (PORTRAIT, Frame(1_560, 1_560, stretch=True)):
        assert opened(await Workers().run(shrink, upload, frame, too_long="Too long.")).size == frame[:2]


async def test_a_users_requests_take_turns_and_leave_room_for_others(monkeypatch):
    started, release, workers = [], asyncio.Event(), Workers()

    async def in_a_process(call, cpu_seconds):
        started.append(shares.asking_user.get())
        await release.wait()
        return pickle.dumps("done")

    async def ask(user):
        shares.asking_user.set(user)
        return await workers.run(os.getpid, too_long="")

    monkeypatch.setattr(worker, "_in_a_process", in_a_process)
    others = range(2, shares.MOST_USERS + 2)
    asked = asyncio.gather(*map(ask, [1] * 12 + [*others]), return_exceptions=True)
    await asyncio.sleep(0)
    assert started == [1, 2]
    release.set()
    answers = list(map(str, await asked))
    assert answers[:3] == ["done"] * 3 and all("3 requests of yours" in answer for answer in answers[3:12])
    assert set(answers[12:-1]) == {"done"} and "Try again in a minute" in answers[-1]
    assert started == [1, *others[:-1], 1, 1] and await ask(1) == "done"


@pytest.mark.parametrize(("cores", "runs"), [(1, [2_000]), (8, [1_000, 1_000])])
async def test_a_forecast_is_shared_among_as_many_workers_as_have_a_core(monkeypatch, cores, runs):
    asked = []

    async def run(_, work, encounter, most, seconds, too_long):
        asked.append(most)
        return work(encounter, 3, 60)

    monkeypatch.setattr(os, "cpu_count", lambda: cores)
    monkeypatch.setattr(Workers, "run", run)
    result, chart = await run_forecast(Workers(), skirmish().encounter)
    assert asked == runs and result.runs == 3 * len(runs) and chart.startswith(b"\x89PNG")


async def test_each_interaction_counts_against_its_own_user(server, monkeypatch):
    asking = []

    async def in_a_process(call, cpu_seconds):
        asking.append(shares.asking_user.get())
        return pickle.dumps(Refusal("Noted."))

    monkeypatch.setattr(worker, "_in_a_process", in_a_process)
    for user in ("ann", "gm", "ann"):
        assert "Noted." in await server.say(user, "/chance dice:30d20")
    assert asking[0] == asking[2] != asking[1]
