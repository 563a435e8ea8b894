"""Runs the bot until it is told to stop."""

import asyncio
import logging
import signal
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot import tuning
from bot.client import Quintain
from bot.settings import BadSettings, Settings
from cogs.ui.messages import SEND_FAULTS
from db.claim import claimed
from db.migrations import open_database

log = logging.getLogger(__name__)

HOW_TO_GET_A_TOKEN = (
    "To get one, make an application at https://discord.com/developers/applications, open its Bot page and press "
    "Reset Token.\nThen put DISCORD_TOKEN=... in the environment, or in a file called .env here.\n"
    "To try Quintain without one, run: quintain demo"
)

NO_CERTIFICATES = (
    "Python cannot verify Discord's certificate. On macOS, run Install Certificates.command, in Python's folder under "
    "Applications. Elsewhere, install the system's CA certificates, and check the clock."
)


async def serve(settings: Settings) -> None:
    token = checked_token(settings)
    tuning.hand_back_freed_memory()
    with claimed(settings.database_url):
        database = await open_database(settings.database_url)
        try:
            with explained():
                async with Quintain(settings, database) as bot:
                    await _run(bot, token)
        finally:
            await database.close()


def checked_token(settings: Settings) -> str:
    if not settings.token:
        raise BadSettings(f"DISCORD_TOKEN is not set.\n{HOW_TO_GET_A_TOKEN}")
    if not (settings.token.isascii() and settings.token.isprintable()):
        raise BadSettings(f"DISCORD_TOKEN holds characters that no token has.\n{HOW_TO_GET_A_TOKEN}")
    return settings.token


@contextmanager
def explained() -> Iterator[None]:
    """Puts a failure to connect in words for whoever runs the bot."""
    try:
        yield
    except discord.LoginFailure:
        raise BadSettings(f"Discord rejected DISCORD_TOKEN.\n{HOW_TO_GET_A_TOKEN}") from None
    except ssl.SSLCertVerificationError:
        raise BadSettings(NO_CERTIFICATES) from None
    except (*SEND_FAULTS, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        raise BadSettings(
            f"Discord could not be reached, or turned the bot away: {error}\n"
            "Check this machine's connection and firewall, and https://discordstatus.com."
        ) from None


async def _run(bot: Quintain, token: str) -> None:
    async def connect() -> None:
        await bot.login(token)
        tuning.settle()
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
