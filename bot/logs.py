"""Logging that holds no secret."""

import logging
import re

from bot.settings import Settings

# Interactions' tokens are in the paths of their URLs, and a database's password is in its own.
_IN_URLS = re.compile(r"(/(?:webhooks|interactions)/[0-9]+/)[^/\s?'\"]+|(://[^/\s:@]*:)[^\s@]+(?=@)")
# At DEBUG these print whole payloads and statements.
_LIBRARIES = {
    "discord": logging.INFO,
    **dict.fromkeys(("sqlalchemy", "aiosqlite", "alembic", "asyncio"), logging.WARNING),
}


class Redacting(logging.Formatter):
    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)-7s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _IN_URLS.sub(lambda found: f"{found[1] or found[2]}[secret]", super().format(record))
        return text.replace(self._token, "[secret]") if self._token else text


def set_up(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings.token))
    logging.basicConfig(level=settings.log_level, handlers=[handler], force=True)
    for library, least in _LIBRARIES.items():
        logging.getLogger(library).setLevel(max(least, logging.getLogger().level))
