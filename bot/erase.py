"""`quintain erase`: what /privacy does, for a user who asks the operator. The bot may be running."""

import asyncio
import time
from pathlib import Path

from bot.settings import BadSettings
from db import erasure, handover
from db.database import sqlite_file
from db.encounters import Encounters
from db.errors import CannotOpen, Unavailable
from db.migrations import open_database
from rules.dice import RandomDice
from rules.refusal import Refusal


async def erase_user(address: str, user: int, folder: Path) -> list[Path]:
    """Gives the files of their copy, which is written before anything is erased."""
    if (file := sqlite_file(address)) and not file.is_file():
        raise CannotOpen(f"There is no database at {file}. Run this where the bot runs, or set DATABASE_URL.")
    database = await open_database(address)
    encounters = Encounters(database, RandomDice(), time.time)
    try:
        copies = [
            await asyncio.to_thread(_keep, part, user, folder) async for part in handover.archives(database, user)
        ]
        await erasure.erase(database, encounters, user)
    except Refusal as refusal:
        raise BadSettings(f"{refusal} In Discord, turn on Developer Mode, and choose Copy User ID.") from None
    except Unavailable as error:
        raise CannotOpen(f"The database failed part of the way through: {error}. Run this again.") from None
    finally:
        await encounters.close()
        await database.close()
    return copies


def _keep(part: bytes, user: int, folder: Path) -> Path:
    number = 1
    while (path := folder / f"quintain-{user}-{number}.zip").exists():
        number += 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(part)
    except OSError as error:
        raise BadSettings(
            f"Nothing was erased: {path} cannot be written ({error.strerror}). Try --to FOLDER."
        ) from None
    return path
