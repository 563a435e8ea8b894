"""Settings, from the environment or a `.env` file in the working folder."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from dotenv import dotenv_values

DEFAULT_DATABASE = "sqlite:///data/quintain.db"


class BadSettings(Exception):
    """The message is for whoever runs the bot."""


@dataclass(frozen=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database_url: str = field(default=DEFAULT_DATABASE, repr=False)
    dev_guild: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    log_level: str = "INFO"
    privacy_policy: str | None = None

    @property
    def share(self) -> float:
        """This process's part of the whole bot, and so of Discord's global rate."""
        return len(self.shard_ids) / self.shard_count if self.shard_ids and self.shard_count else 1


def load() -> Settings:
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except (OSError, UnicodeDecodeError):
        raise BadSettings("The .env file cannot be read. Save it as UTF-8.") from None
    return parse({**saved, **os.environ})


def parse(environment: Mapping[str, str | None]) -> Settings:
    given = {name: text for name, value in environment.items() if (text := _unquoted(value or ""))}
    count = _number("SHARD_COUNT", given["SHARD_COUNT"], least=1) if "SHARD_COUNT" in given else None
    ids = _shards(given["SHARD_IDS"], count) if "SHARD_IDS" in given else None
    level = given.get("LOG_LEVEL", "INFO").upper()
    if level not in logging.getLevelNamesMapping():
        raise BadSettings("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
    return Settings(
        token=given.get("DISCORD_TOKEN"),
        database_url=given.get("DATABASE_URL", DEFAULT_DATABASE),
        dev_guild=_number("DEV_GUILD_ID", given["DEV_GUILD_ID"], least=1) if "DEV_GUILD_ID" in given else None,
        shard_count=count,
        shard_ids=ids,
        log_level=level,
        privacy_policy=_link(given["PRIVACY_POLICY_URL"]) if "PRIVACY_POLICY_URL" in given else None,
    )


def _unquoted(value: str) -> str:
    """Docker's --env-file, and Windows's set, keep the quotes round a value."""
    value = value.strip()
    return value[1:-1].strip() if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _link(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>]{1,500}", text):
        raise BadSettings("PRIVACY_POLICY_URL must be a web address, such as https://example.org/privacy.")
    return text.replace("(", "%28").replace(")", "%29")


def _number(name: str, text: str, least: int = 0) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 20 and int(text) >= least):
        raise BadSettings(f"{name} must be a whole number, at least {least}.")
    return int(text)


def _shards(text: str, count: int | None) -> tuple[int, ...]:
    """Such as 0,1 or 4-7."""
    if count is None:
        raise BadSettings("SHARD_IDS needs SHARD_COUNT too.")
    ids: set[int] = set()
    for piece in text.replace(",", " ").split() or [text]:
        first, _, last = piece.partition("-")
        low, high = _number("Each of SHARD_IDS", first), _number("Each of SHARD_IDS", last or first)
        if not low <= high < count:
            raise BadSettings(f"SHARD_IDS must be from 0 to {count - 1}, such as 0,1 or 0-3.")
        ids.update(range(low, high + 1))
    return tuple(sorted(ids))
