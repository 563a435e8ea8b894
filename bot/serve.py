"""Runs the bot until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import Quintain
from bot.settings import BadSettings, Settings
from db.migrations import open_database

log = logging.getLogger(__name__)

HOW_TO_GET_A_TOKEN = (
    "To get one, make an application at https://discord.com/developers/applications, open its Bot page and press "
    "Reset Token.\nThen put DISCORD_TOKEN=... in the environment, or in a file called .env here.\n"
    "To try Quintain without one, run: quintain demo"
)


async def serve(settings: Settings) -> None:
    if not settings.token:
        raise BadSettings(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise BadSettings(f"DISCORD_TOKEN holds characters that no token has.\n{HOW_TO_GET_A_TOKEN}")
    database = await open_database(settings.database_url)
    try:
        async with Quintain(settings, database) as bot:
            await _run(bot, settings.token)
    except discord.LoginFailure:
        raise BadSettings(f"Discord rejected DISCORD_TOKEN.\n{HOW_TO_GET_A_TOKEN}") from None
    except (
        aiohttp.ClientError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
        OSError,
    ) as error:
        raise BadSettings(f"Discord could not be reached, or turned the bot away: {error}") from None
    finally:
        await database.close()


async def _run(bot: Quintain, token: str) -> None:
    async def connect() -> None:
        await bot.login(token)
        gc.freeze()  # all that is loaded by now stays, so the collector need not walk it again and again
        gc.set_threshold(20_000, 5, 10)  # and a rush of short-lived objects need not set it off
        await bot.connect()

    loop = asyncio.get_running_loop()
    stop, running = asyncio.Event(), asyncio.create_task(connect())
    running.add_done_callback(lambda _: stop.set())
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            loop.add_signal_handler(number, stop.set)
    try:
        await stop.wait()
    finally:
        await bot.finish()
        running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    log.info("Stopped cleanly")
