import asyncio
import contextvars
import gc
import logging
import os
import uuid
from dataclasses import FrozenInstanceError

import asyncpg
import pytest
import simcord
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

from cogs.ui.responder import Responder
from rules.model.record import Record
from tests.support.server import open_server

POSTGRES = os.environ.get("TEST_POSTGRES_URL")

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_COMMON)
settings.register_profile("thorough", max_examples=1_500, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

# simcord idles for 50 ms after every step, and offers no setting for it.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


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
def sqlite_address(tmp_path):
    return f"sqlite:///{tmp_path}/data/bot.db"


@pytest.fixture
async def postgres_address():
    name, admin = f"quintain_{uuid.uuid4().hex}", await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()
