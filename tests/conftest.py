import asyncio
import contextvars
import gc
import itertools
import logging
import os
import pickle
from contextlib import AsyncExitStack
from dataclasses import FrozenInstanceError
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from cogs.jobs import forecaster, plan_forecaster
from cogs.jobs.worker import Workers
from cogs.ui.responder import Responder
from rules.model.record import Record
from tests.support.databases import migrate, postgres_database
from tests.support.server import open_server

POSTGRES = os.environ.get("TEST_POSTGRES_URL")

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_COMMON)
settings.register_profile("thorough", max_examples=1_500, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def _set_once(record, name, value):
    if name in record.__dict__:
        raise FrozenInstanceError(f"{type(record).__name__}.{name} cannot be assigned to: use but()")
    object.__setattr__(record, name, value)


Record.__setattr__ = _set_once

# The tests start Python a hundred times, and each would compile the whole project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(50_000, 5, 10)


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays, so the collector need not walk it again and again


def pytest_collection_modifyitems(config, items):
    if not POSTGRES:
        needing = [item for item in items if _needs_postgres(item)]
        items[:] = [item for item in items if not _needs_postgres(item)]
        config.hook.pytest_deselected(items=needing)


def _needs_postgres(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return "postgres_address" in item.fixturenames or parameters.get("address") == "postgres"


def pytest_terminal_summary(terminalreporter):
    if not POSTGRES:
        terminalreporter.write_line("Any tests of PostgreSQL were left out. Set TEST_POSTGRES_URL, as .ci/run does.")


@pytest.fixture
async def server(caplog):
    """simcord only logs what a button or an autocomplete raises, so any logged error fails the test."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold_open():  # simcord must be left by the task that entered it, and a fixture runs in two
        async with open_server() as running:
            opened.set_result((running, contextvars.copy_context()))
            await finished.wait()

    holder = asyncio.create_task(hold_open())
    running, context = await next(asyncio.as_completed([opened, holder]))
    for variable, value in context.items():
        variable.set(value)
    yield running
    finished.set()
    await holder
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def refusals(monkeypatch):
    """Every error that the bot has turned into a reply."""
    errors, fail = [], Responder.fail
    monkeypatch.setattr(Responder, "fail", lambda self, error: errors.append(error) or fail(self, error))
    return errors


@pytest.fixture
def quick_workers(monkeypatch):
    """Their work is done on the spot, and a forecast plays a few seeded runs."""

    async def run(_, work, *arguments, **limits):
        return pickle.loads(pickle.dumps(work(*pickle.loads(pickle.dumps(arguments)))))

    monkeypatch.setattr(Workers, "run", run)
    for module in (forecaster, plan_forecaster):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=itertools.count(step=0.01).__next__))
        monkeypatch.setattr(module, "Random", lambda: Random(0))


@pytest.fixture
def sqlite_address(tmp_path):
    return f"sqlite:///{tmp_path}/data/bot.db"


@pytest.fixture(scope="session")
def postgres_template():
    """Copying a migrated database takes a fraction of the time of migrating one."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        stack = AsyncExitStack()
        address = runner.run(stack.enter_async_context(postgres_database(POSTGRES)))
        runner.run(migrate(address))
        yield make_url(address).database
        runner.run(stack.aclose())


@pytest.fixture
async def postgres_address(request, postgres_template):
    """It has no tables, unless the test also asks for `database`."""
    template = postgres_template if "database" in request.fixturenames else "template1"
    async with postgres_database(POSTGRES, template) as address:
        yield address
