"""Draws a fight's picture off the event loop, one at a time, and keeps the last few."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from cachetools import LRUCache

from db.errors import Unavailable
from db.pictures import Pictures
from rules.embeds.cards import Picture
from rules.embeds.pictures.compose import describe
from rules.embeds.pictures.scene import Scene

_KEPT_BYTES = 4_000_000
_EASEL = ThreadPoolExecutor(1, "painter")  # always the same thread, since each keeps the memory that it has used


class Painter:
    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._turn = asyncio.Lock()
        self._kept: LRUCache[tuple[Scene, frozenset[str]], bytes] = LRUCache(_KEPT_BYTES, len)

    async def paint(self, scene: Scene) -> Picture:
        async with self._turn:
            stored: dict[str, bytes] = {}
            with suppress(Unavailable):
                stored = await self._pictures.get(scene.pictures)
            key = scene, frozenset(stored)  # a picture that has since been erased is not drawn again from memory
            png = self._kept.get(key) or await asyncio.get_running_loop().run_in_executor(_EASEL, _draw, scene, stored)
            if len(png) <= _KEPT_BYTES:
                self._kept[key] = png
        return Picture(png, describe(scene))


def _draw(scene: Scene, stored: dict[str, bytes]) -> bytes:
    from rules.embeds.pictures.drawing import draw  # Pillow is loaded only once there is something to draw

    return draw(scene, stored)
