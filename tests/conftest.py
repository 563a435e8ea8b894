import os
import uuid

import asyncpg
import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import make_url

_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", derandomize=True, max_examples=60, **_COMMON)
settings.register_profile("thorough", max_examples=1_500, **_COMMON)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture
def sqlite_address(tmp_path):
    return f"sqlite:///{tmp_path}/data/bot.db"


@pytest.fixture
async def postgres_address():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("set TEST_POSTGRES_URL to test on PostgreSQL too, as .ci/run does")
    name, admin = f"quintain_{uuid.uuid4().hex}", await asyncpg.connect(server)
    await admin.execute(f"CREATE DATABASE {name}")
    yield make_url(server).set(database=name).render_as_string(hide_password=False)
    await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await admin.close()
