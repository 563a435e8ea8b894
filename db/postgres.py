"""A PostgreSQL address as hosts hand it out, in libpq's words, put in asyncpg's."""

import logging
import ssl
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from db.errors import CannotOpen

log = logging.getLogger(__name__)

CONNECT_SECONDS, COMMAND_SECONDS = 5, 60
_FOR_SQLALCHEMY = ("host", "port", "user", "password")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# asyncpg reads these itself, but only out of an address.
_FOR_ASYNCPG = (
    *_FILES,
    *("sslmode", "sslpassword", "sslnegotiation", "ssl_min_protocol_version", "ssl_max_protocol_version"),
    *("application_name", "options", "target_session_attrs", "passfile", "service", "krbsrvname", "gsslib"),
)
# These tune other clients, and mean nothing here.
_PASSED_OVER = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("gssencmode", "sslcompression", "sslsni", "client_encoding", "fallback_application_name"),
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "timeout", "command_timeout"),
    *("prepared_statement_cache_size", "statement_cache_size"),
)
_SSL_WORDS = {"true": "require", "1": "require", "false": "disable", "0": "disable", "no-verify": "require"}


def connection_for(url: URL) -> tuple[URL, dict[str, Any]]:
    """The address without its options, and the arguments that say the same."""
    options = {name: values[-1] for name, values in url.normalized_query.items() if name not in _PASSED_OVER}
    arguments: dict[str, Any] = {
        "timeout": _seconds(options.pop("connect_timeout", "0")) or CONNECT_SECONDS,
        "command_timeout": COMMAND_SECONDS,
        # A pooler may give each transaction another connection, so no statement may outlive its own.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if mode := options.pop("ssl", None):
        options["sslmode"] = _SSL_WORDS.get(mode.lower(), mode)
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    if options.pop("channel_binding", None) == "require" and "ssl" not in arguments:
        _without_channel_binding(options)
    for name in options:
        if name not in (*_FOR_ASYNCPG, *_FOR_SQLALCHEMY):
            raise CannotOpen(f"The database's address has an option, {name}, that Quintain does not know. Take it out.")
        if name in _FILES and not Path(options[name]).is_file():
            raise CannotOpen(f"The database's address gives {name} as {options[name]}, and there is no such file.")
    arguments["dsn"] = "postgresql://?" + urlencode({n: value for n, value in options.items() if n in _FOR_ASYNCPG})
    return url.difference_update_query(set(url.query) - set(_FOR_SQLALCHEMY)), arguments


def _seconds(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6):
        raise CannotOpen("In the database's address, connect_timeout must be a whole number of seconds.")
    return int(text)


def _without_channel_binding(options: dict[str, str]) -> None:
    """asyncpg lacks it. It implies encryption, and checking the server's certificate guards against the same thing."""
    if options.get("sslmode") not in ("verify-ca", "verify-full"):
        options["sslmode"] = "require"
        log.warning(
            "Quintain cannot do channel_binding, so the connection is encrypted but the server is not verified. "
            "To verify it, add sslrootcert=system to the database's address."
        )
