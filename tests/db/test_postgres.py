"""Addresses as hosts hand them out, and PgBouncer between us and the server."""

import asyncio
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

import pytest
from sqlalchemy import make_url, text

from db.database import parse_url
from db.errors import CannotOpen
from db.migrations import open_database
from db.postgres import CONNECT_SECONDS, connection_for
from db.sheets import Sheets
from rules.actions.history import Rewind
from tests.support.game import ANN, statblock
from tests.support.store import SCRATCH, fight_on

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
SETTINGS = """
[databases]
* = host={url.host} port={url.port} user={url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = {mode}
default_pool_size = {connections}
server_round_robin = 1
client_tls_sslmode = allow
client_tls_cert_file = {home}/own.crt
client_tls_key_file = {home}/own.key
"""


def certify(home, name):
    command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={name} -days 2"
    files = f"-addext subjectAltName=IP:127.0.0.1 -out {name}.crt -keyout {name}.key"
    subprocess.run(f"{command} {files}".split(), cwd=home, check=True, capture_output=True)


@pytest.fixture
def bouncer(postgres_address, request):
    """Its address, and its folder. In transaction mode our six connections share two of the server's."""
    if not PGBOUNCER:
        pytest.skip("install pgbouncer to test through it, as .ci/run does")
    url, mode = make_url(postgres_address), getattr(request, "param", "transaction")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        home, connections = Path(folder), 2 if mode == "transaction" else 20
        for name in ("own", "other"):
            certify(home, name)
        (home / "ini").write_text(SETTINGS.format(url=url, port=port, mode=mode, connections=connections, home=home))
        for path in (home, *home.iterdir()):
            path.chmod(0o755)
        as_nobody = ["-u", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        with subprocess.Popen([PGBOUNCER, *as_nobody, home / "ini"], stderr=subprocess.PIPE, text=True) as process:
            assert any("process up" in line for line in process.stderr)
            yield str(url.set(host="127.0.0.1", port=port)), home
            process.kill()


async def setting(address, name):
    database = await open_database(address)
    try:
        async with database.writing() as connection:
            return await connection.scalar(text(f"SHOW {name}"))
    finally:
        await database.close()


@pytest.mark.parametrize("bouncer", ["session", "transaction"], indirect=True)
async def test_many_fights_are_played_at_once_through_pgbouncer(bouncer):
    async def play(channel):
        await store.fight(channel)
        for action in (SCRATCH, SCRATCH, Rewind()):
            await store.act(action, channel)
        await sheets.save(ANN, lambda _: [statblock(f"Sheet {channel}")])
        return await store.stored_scratches(channel)

    async with fight_on(f"{bouncer[0]}?application_name=quintain&pgbouncer=true&keepalives=1") as store:
        sheets = Sheets(store.database)
        assert await asyncio.gather(*map(play, range(1, 9))) == [1] * 8
        assert len(await sheets.of(ANN)) == 8
    assert await setting(bouncer[0], "lock_timeout") == "5s"


async def test_a_hosts_options_reach_the_server(postgres_address):
    address = f"{postgres_address}?connect_timeout=10&application_name=my%20bot&options=-c%20work_mem%3D7MB"
    assert [await setting(address, name) for name in ("application_name", "work_mem")] == ["my bot", "7MB"]


@pytest.mark.parametrize(
    ("address", "servers", "database"),
    [
        ("me:a,b%40@one:5433,two,[::1]:6/db", [("one", 5433), ("two", None), ("::1", 6)], "db"),
        ("me:a,b%40@[::1]/db", [("::1", None)], "db"),
        ("me:a,b%40@%2Frun%2Fpostgresql:5433?dbname=db", [("/run/postgresql", 5433)], "db"),
        ("you@nowhere:1/old?host=one,two&port=2,3&user=me&password=a,b%40&dbname=db", [("one", 2), ("two", 3)], "db"),
        ("me:a,b%40@/db?host=one:2&host=two:3&gssencmode=disable", [("one", 2), ("two", 3)], "db"),
        ("me:a,b%40@/", [(None, None)], None),
    ],
)
def test_an_address_is_read_as_psql_reads_it(address, servers, database):
    _, read = connection_for(parse_url(f"postgresql://{address}"))
    assert [(server["host"], server["port"]) for server in read["servers"]] == servers
    assert (read["user"], read["password"], read["database"]) == ("me", "a,b@", database)


async def test_the_server_is_reached_past_a_silent_host_by_its_socket_and_by_dbname(postgres_address):
    url = make_url(postgres_address)
    folder = (await setting(postgres_address, "unix_socket_directories")).split(",")[0]
    with socket.create_server(("127.0.0.1", 0)) as silent:
        for rest in (
            f"127.0.0.1:{silent.getsockname()[1]},{url.host}:{url.port}/{url.database}?connect_timeout=1",
            f"{quote(folder, safe='')}:{url.port}/{url.database}",
            f"{url.host}:{url.port}/absent?dbname={url.database}",
        ):
            assert await setting(f"postgresql://{url.username}@{rest}", "port") == str(url.port)


async def test_the_servers_certificate_is_checked_against_sslrootcert(bouncer):
    address, home = bouncer
    assert await setting(f"{address}?sslmode=verify-full&sslrootcert={home}/own.crt", "lock_timeout")
    for root in (f"{home}/other.crt", "system"):
        with pytest.raises(CannotOpen, match="certificate verify failed"):
            await open_database(f"{address}?sslmode=verify-full&sslrootcert={root}")


async def test_channel_binding_gives_encryption_and_a_warning(bouncer, postgres_address, caplog):
    assert await setting(f"{bouncer[0]}?sslmode=require&channel_binding=require", "lock_timeout")
    assert "sslrootcert=system" in caplog.text
    assert await setting(f"{postgres_address}?channel_binding=prefer", "lock_timeout")


@pytest.mark.parametrize(
    ("options", "saying"),
    [
        ("colour=red", "colour"),
        ("connect_timeout=soon", "connect_timeout"),
        ("sslrootcert=nowhere.crt", "no such file"),
        ("sslmode=perhaps", "sslmode"),
        ("gssencmode=require", "gssencmode"),
        ("port=1,2", "one for each host"),
        ("port=first", "cannot be read"),
    ],
)
async def test_a_bad_option_is_named(options, saying):
    with socket.create_server(("127.0.0.1", 0)) as own, pytest.raises(CannotOpen, match=saying):
        await open_database(f"postgresql://me@127.0.0.1:{own.getsockname()[1]}/db?{options}")


def arguments_for(rest):
    return connection_for(parse_url(f"postgresql://me@{rest}"))[1]


def passed_on(arguments):
    return dict(parse_qsl(urlsplit(arguments["dsn"]).query))


@pytest.mark.parametrize(
    ("options", "mode", "warned"),
    [
        ("channel_binding=require", "require", True),
        ("channel_binding=require&sslmode=prefer", "require", True),
        ("channel_binding=require&sslmode=verify-full", "verify-full", False),
        ("channel_binding=require&sslmode=verify-ca", "verify-ca", False),
        ("channel_binding=prefer", None, False),
    ],
)
def test_channel_binding_raises_a_weaker_mode_and_never_lowers_a_stronger(options, mode, warned, caplog):
    assert (passed_on(arguments_for(f"host/db?{options}")).get("sslmode"), bool(caplog.records)) == (mode, warned)


def test_the_systems_certificates_verify_the_server_so_channel_binding_needs_no_warning(caplog):
    arguments = arguments_for("host/db?sslrootcert=system&channel_binding=require")
    assert (arguments["ssl"].verify_mode, arguments["ssl"].check_hostname) == (ssl.CERT_REQUIRED, True)
    assert not passed_on(arguments) and not caplog.records


def test_a_certificate_that_exists_is_passed_on(tmp_path):
    (root := tmp_path / "root.crt").touch()
    assert passed_on(arguments_for(f"host/db?sslrootcert={root}")) == {"sslrootcert": str(root)}


@pytest.mark.parametrize(("typed", "seconds"), [("0", CONNECT_SECONDS), ("99999", 99_999)])
def test_connecting_always_has_a_time_limit(typed, seconds):
    assert arguments_for(f"host/db?connect_timeout={typed}")["timeout"] == seconds


def test_a_host_with_a_bare_colon_takes_the_shared_port():
    assert [server["port"] for server in arguments_for("one:,two:65535/db?port=7")["servers"]] == [7, 65_535]


@pytest.mark.parametrize(("option", "saying"), [("port=65536", "up to 65535"), ("connect_timeout=100000", "seconds")])
def test_a_number_that_is_too_large_is_refused(option, saying):
    with pytest.raises(CannotOpen, match=saying):
        arguments_for(f"host/db?{option}")
