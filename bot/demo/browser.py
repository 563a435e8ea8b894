"""`quintain demo --browser`: the real bot in a clickable page on loopback."""

import asyncio
import sys
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import simcord

from bot.demo import fights
from bot.demo.stage import Stage, open_stage
from bot.settings import BadSettings


@asynccontextmanager
async def page_of(stage: Stage, port: int | None = None) -> AsyncIterator[str]:
    """Serves the stage's channel, and gives its address."""
    viewers = [stage.person(fights.PLAYER), stage.person(fights.GM)]
    async with stage.env.preview(stage.channel, viewers=viewers, layout="channel", port=port) as preview:
        yield preview.url


async def run(port: int | None) -> None:
    async with open_stage() as stage:
        for who, line in fights.READY_TO_PLAY:
            await stage.type(who, line)
        try:
            async with page_of(stage, port) as url:
                print(f"A fight is ready, on a simulated Discord: {url}")
                print("Tap the buttons, or type / for commands. Switch the viewer to gm to play the foes.")
                print("Press Ctrl+C here to stop.", flush=True)
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, url)
                await asyncio.Event().wait()
        except (OSError, simcord.SetupError) as error:
            raise BadSettings(f"The page could not be served: {error}") from None
