import asyncio

import pytest


@pytest.fixture
async def wait(monkeypatch):
    """The loop's clock stands still, but for the seconds that are given to this. It then runs all that is due."""
    loop = asyncio.get_running_loop()
    passed = [round(loop.time())]
    monkeypatch.setattr(loop, "time", lambda: sum(passed))

    async def wait(*spans):
        for seconds in (0, *spans):
            passed.append(seconds)
            for _ in range(20):
                await asyncio.sleep(0)

    return wait
