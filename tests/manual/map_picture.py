"""Draws the manual's picture of a map: the real bot plays the page's first example, and its tracker is saved."""

import asyncio

from tests.manual.generate import DOCS
from tests.manual.test_manual import EXAMPLE, text
from tests.support.server import open_server


async def main():
    async with open_server(seed=5) as server:
        await server.play(EXAMPLE.findall(text(DOCS / "maps.md"))[0])
        await server.wait(10)
        [tracker] = server.trackers()
        (DOCS / "map.png").write_bytes(server.env.backend.cdn.get(tracker.attachments[0].url))


if __name__ == "__main__":
    asyncio.run(main())
