import itertools
import pickle
from random import Random
from types import SimpleNamespace

import pytest

from cogs.jobs import forecaster, plan_forecaster
from cogs.jobs.worker import Workers


@pytest.fixture(autouse=True)
def quick_workers(monkeypatch):
    """Their work is done on the spot, and a forecast plays a few seeded runs."""

    async def run(_, work, *arguments, **limits):
        return pickle.loads(pickle.dumps(work(*pickle.loads(pickle.dumps(arguments)))))

    monkeypatch.setattr(Workers, "run", run)
    for module in (forecaster, plan_forecaster):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=itertools.count(step=0.05).__next__))
        monkeypatch.setattr(module, "Random", lambda: Random(0))
