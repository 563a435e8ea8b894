"""`quintain doctor`, against the loopback Discord."""

import sqlite3
import ssl
from contextlib import closing

import aiohttp
import discord
import pytest

from bot import doctor
from bot.client import PERMISSIONS
from bot.serve import explained
from bot.settings import BadSettings, Settings
from db.migrations import open_database
from tests.loopback.api import GUILDS, TOKEN


@pytest.fixture
def examine(host, monkeypatch, capsys, sqlite_address):
    (host.home / "log").touch()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{host.api.port}/api")

    async def examined(**settings):
        sound = await doctor.examine(Settings(**{"token": TOKEN, "database_url": sqlite_address} | settings))
        return sound, capsys.readouterr().out

    return examined


async def test_a_sound_set_up_gets_its_invite_and_nothing_is_changed(host):
    assert await (await host.launch("doctor", DISCORD_TOKEN=f'"{TOKEN}"')).wait() == 0
    assert [line.split()[:2] for line in host.log.splitlines()[:4]] == [
        ["ok", f"{subject}:"] for subject in ("Token", "Application", "Database", "Font")
    ]
    assert f"permissions={PERMISSIONS.value}" in host.log and TOKEN not in host.log
    assert [path.name for path in host.home.iterdir()] == ["log"]
    assert all(line.startswith("GET") for _, line in host.api.requests)
    assert await (await host.launch("doctor")).wait() == 1


@pytest.mark.parametrize(
    ("settings", "saying"),
    [
        ({"token": None}, "Reset Token"),
        ({"token": "a.wrong.token"}, "rejected"),
        ({"dev_guild": 5}, "not in that server"),
        ({"database_url": "mysql://host/db"}, "SQLite file or in PostgreSQL"),
    ],
)
async def test_a_bad_setting_is_a_fault_and_the_rest_is_still_checked(examine, settings, saying):
    sound, said = await examine(**settings)
    assert not sound and saying in said and "ok    Font" in said


def installs(scopes, permissions):
    return {"0": {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}}


@pytest.mark.parametrize(
    ("application", "runs", "saying"),
    [
        ({"interactions_endpoint_url": "https://example.org"}, False, "Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, False, "Code Grant"),
        ({"integration_types_config": {"1": {}}}, False, "Tick Guild Install"),
        ({"integration_types_config": {"0": {}, "1": {}}}, True, "User Install"),
        ({"integration_types_config": installs(["applications.commands"], 0)}, True, "the bot scope"),
        ({"integration_types_config": installs(["bot"], PERMISSIONS.value - (1 << 16))}, True, "Read Message History"),
        ({"integration_types_config": installs(["bot"], PERMISSIONS.value)}, True, "in order"),
        ({"bot_public": True}, True, "Install Link to None"),
        ({"flags": 1 << 17}, True, "50240"),
    ],
)
async def test_the_applications_settings(host, examine, application, runs, saying):
    host.api.application |= application
    sound, said = await examine(dev_guild=int(GUILDS[0]))
    assert sound == runs and saying in said


async def test_a_database_from_a_newer_release_or_under_a_file_is_a_fault(examine, sqlite_address):
    database = await open_database(sqlite_address)
    await database.close()
    assert "up to date" in (await examine())[1]
    assert "cannot be written to" in (await examine(database_url=f"{sqlite_address}/inside.db"))[1]
    with closing(sqlite3.connect(database.url.database)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    sound, said = await examine()
    assert not sound and "newer release" in said


async def test_a_bot_that_has_run_and_has_no_commands_is_a_fault_and_so_is_an_activitys_command(
    host, examine, sqlite_address
):
    await (await open_database(sqlite_address)).close()
    for commands, saying in [({}, "has none of them"), ({"launch": {"type": 4}}, "Turn Activities off")]:
        host.api.commands = commands
        sound, said = await examine()
        assert not sound and saying in said
    host.api.commands = {"roll": {"type": 1}}
    assert (await examine())[0]


async def test_a_missing_font_is_a_fault(examine, monkeypatch):
    def missing(*_, **__):
        raise OSError("cannot open resource")

    monkeypatch.setattr("rules.embeds.fonts.font", missing)
    sound, said = await examine()
    assert not sound and "pymupdf-fonts" in said


def test_a_python_without_certificates_is_told_where_to_get_them():
    with pytest.raises(BadSettings, match="Install Certificates"), explained():
        raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
