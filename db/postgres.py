"""A PostgreSQL address as hosts hand it out, in libpq's words, put in asyncpg's."""

import logging
import re
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlencode

from sqlalchemy import URL, Dialect, make_url

from db.errors import CannotOpen

log = logging.getLogger(__name__)

CONNECT_SECONDS, COMMAND_SECONDS = 5, 60
_HOST_LIST = re.compile(r"\A(postgres[\w+]*://(?:[^/@]*@)?)([^/?@]*[,%][^/?@]*)(?=[/?]|\Z)")
_HOST_AND_PORT = re.compile(r"(\[.*\]|[^:]*):([0-9]*)")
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
    *("sslcompression", "sslsni", "client_encoding", "fallback_application_name"),
    *("pgbouncer", "supa", "connection_limit", "pool_timeout", "timeout", "command_timeout"),
    *("prepared_statement_cache_size", "statement_cache_size"),
)
_SSL_WORDS = {"true": "require", "1": "require", "false": "disable", "0": "disable", "no-verify": "require"}


def read_url(text: str) -> URL:
    """SQLAlchemy reads several hosts, or a socket's folder, only among the options. So they are moved there."""
    if not (listed := _HOST_LIST.match(text)):
        return make_url(text)
    url = make_url(listed[1] + text[listed.end() :])
    return url if "host" in url.query else url.update_query_dict({"host": unquote(listed[2])})


def connection_for(url: URL) -> tuple[URL, dict[str, Any]]:
    """The bare driver, and the arguments for `connect`. As in psql, an option overrides the rest of the address."""
    options = {name: values[-1] for name, values in url.normalized_query.items() if name not in _PASSED_OVER}
    options.pop("host", None)
    hosts = ",".join(url.normalized_query.get("host", [url.host or ""]))
    arguments: dict[str, Any] = {
        "servers": _servers(hosts, options.pop("port", str(url.port or ""))),
        "user": options.pop("user", url.username),
        "password": options.pop("password", url.password),
        "database": options.pop("dbname", url.database) or None,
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
    if options.pop("gssencmode", "prefer") not in ("prefer", "disable"):
        raise CannotOpen(
            "The database's address has gssencmode set to demand GSSAPI encryption, which Quintain cannot do. "
            "Put sslmode=require in its place."
        )
    for name in options:
        if name not in _FOR_ASYNCPG:
            raise CannotOpen(f"The database's address has an option, {name}, that Quintain does not know. Take it out.")
        if name in _FILES and not Path(options[name]).is_file():
            raise CannotOpen(f"The database's address gives {name} as {options[name]}, and there is no such file.")
    arguments["dsn"] = "postgresql://?" + urlencode(options)
    return URL.create(url.drivername), arguments


def connect(dialect: Dialect, _record: object, _positional: object, given: dict[str, Any]) -> Any:
    """To the first server that will have us. asyncpg would spend all of its timeout on one that is silent."""
    arguments = given.copy()
    *others, last = arguments.pop("servers")
    for server in others:
        with suppress(Exception):
            return dialect.connect(**server, **arguments)
    return dialect.connect(**last, **arguments)


def _servers(hosts: str, ports: str) -> list[dict[str, Any]]:
    """Both are lists with commas. A host may have a port of its own, and one with none has the driver's default."""
    each_host, each_port = hosts.split(","), ports.split(",")
    if len(each_port) == 1:
        each_port *= len(each_host)
    if len(each_port) != len(each_host):
        raise CannotOpen("The database's address must give one port, or one for each host.")
    servers = []
    for host, port in zip(each_host, each_port, strict=True):
        if both := _HOST_AND_PORT.fullmatch(host):
            host, port = both[1], both[2] or port
        if port and not (re.fullmatch("[0-9]{1,5}", port) and int(port) < 2**16):
            raise CannotOpen("That database address cannot be read: its port must be a number, up to 65535.")
        servers.append({"host": host.strip("[]") or None, "port": int(port) if port else None})
    return servers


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
