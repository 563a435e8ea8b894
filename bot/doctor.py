"""`quintain doctor`: tests what a first run needs, and says how to mend each fault. It changes nothing."""

import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

import discord

from bot.client import PERMISSIONS, invite_link
from bot.serve import checked_token, explained
from bot.settings import BadSettings, Settings
from bot.sync import ACTIVITIES_ADVICE, is_entry_point, registered
from db.claim import InUse, claimed
from db.database import sqlite_file
from db.errors import CannotOpen
from db.migrations import is_up_to_date


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    text: str


async def examine(settings: Settings) -> bool:
    """Prints its findings, and says whether the bot can run."""
    database, has_run = await _database(settings.database_url)
    findings, invite = await _discord(settings, has_run)
    findings += [database, _font()]
    for verdict, subject, text in findings:
        print(f"{verdict:<6}{subject}: {text}".replace("\n", "\n      "))
    if invite:
        print(f"\nInvite the bot with {invite}\nThen, in a channel, /help topic:permissions says what it can do there.")
    return all(finding.verdict != "FAULT" for finding in findings)


async def _discord(settings: Settings, has_run: bool) -> tuple[list[Finding], str | None]:
    try:
        with explained():
            async with discord.Client(intents=discord.Intents(guilds=True), max_ratelimit_timeout=30) as client:
                await client.login(checked_token(settings))
                assert client.application is not None
                findings = [Finding("ok", "Token", f"Discord knows it as {client.user}.")]
                findings += list(_install(client.application, settings)) or [Finding("ok", "Application", "in order.")]
                if settings.dev_guild:
                    findings.append(await _dev_guild(client, settings.dev_guild))
                if not settings.dev_guild or findings[-1].verdict != "FAULT":  # or that server's cannot be listed
                    findings += await _commands(client, client.application, settings.dev_guild, has_run)
                return findings, invite_link(client.application.id)
    except BadSettings as problem:
        unchecked = Finding("note", "Application", "not checked, for want of a token that works.")
        return [Finding("FAULT", "Token", str(problem)), unchecked], None


def _install(application: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    def finding(verdict: Literal["note", "FAULT"], text: str, page: str) -> Finding:
        return Finding(
            verdict, "Application", f"{text}\nhttps://discord.com/developers/applications/{application.id}/{page}"
        )

    if application.interactions_endpoint_url:
        text = "Discord sends commands to its Interactions Endpoint URL, so the bot would get none. Empty that field."
        yield finding("FAULT", text, "information")
    if application.bot_require_code_grant:
        yield finding("FAULT", "No invite can work while Requires OAuth2 Code Grant is on. Turn it off.", "bot")
    for_servers = application.guild_integration_config
    if application.user_integration_config and not for_servers:
        yield finding("FAULT", "It cannot be added to a server. Tick Guild Install.", "installation")
    elif application.user_integration_config:
        yield finding("note", "User Install is on, and gives users no commands. Untick it.", "installation")
    if defaults := (for_servers and for_servers.oauth2_install_params) or application.install_params:
        lacking = [name.replace("_", " ").title() for name, on in PERMISSIONS & ~defaults.permissions if on]
        if "bot" not in defaults.scopes or lacking:
            gap = f"the permissions {', '.join(lacking)}" if "bot" in defaults.scopes else "the bot scope"
            text = f"Discord's Add App button leaves out {gap}. Mend Default Install Settings, or use the link below."
            yield finding("note", text.replace("Read Messages", "View Channels"), "installation")
    if application.bot_public and not (application.privacy_policy_url and settings.privacy_policy):
        text = (
            "Anyone can add this bot, so it needs a privacy policy. Publish one (docs/privacy-policy.md is a start), "
            "and give its address as PRIVACY_POLICY_URL and on this page. Or set Install Link to None on the "
            "Installation page, and then turn Public Bot off on the Bot page."
        )
        yield finding("note", text, "information")


async def _commands(
    client: discord.Client, application: discord.AppInfo, dev_guild: int | None, has_run: bool
) -> list[Finding]:
    commands = await registered(client, application.id, dev_guild)
    if any(map(is_entry_point, commands)):
        return [Finding("FAULT", "Commands", ACTIVITIES_ADVICE)]
    findings = [Finding("note", "Commands", ACTIVITIES_ADVICE)] if application.flags.embedded else []
    if has_run and not commands:
        text = "Discord has none of them. Start the bot: it sends them, or says why Discord refuses them."
        findings.append(Finding("FAULT", "Commands", text))
    return findings


async def _dev_guild(client: discord.Client, guild: int) -> Finding:
    try:
        await client.fetch_guild(guild)
    except (discord.Forbidden, discord.NotFound):
        return Finding("FAULT", "DEV_GUILD_ID", "The bot is not in that server. Invite it, or empty the setting.")
    return Finding("note", "DEV_GUILD_ID", "The commands are kept up to date in that server alone.")


async def _database(address: str) -> tuple[Finding, bool]:
    """With whether this release has been started on it."""
    try:
        if file := sqlite_file(address):
            nearest = next(path for path in (file, *file.absolute().parents) if path.exists())
            if not os.access(nearest, os.W_OK) or (nearest != file and not nearest.is_dir()):
                raise CannotOpen(f"{nearest} cannot be written to. Mend its permissions, or change DATABASE_URL.")
            if nearest != file:
                return Finding("ok", "Database", f"{file} will be made at the first start."), False
        has_run = await is_up_to_date(address)
        state = "It is up to date." if has_run else "The next start will set up its tables."
        with claimed(address):
            return Finding("ok", "Database", state), has_run
    except InUse:
        return Finding("ok", "Database", "A running Quintain is using it."), True
    except CannotOpen as problem:
        return Finding("FAULT", "Database", str(problem)), False


def _font() -> Finding:
    try:
        from rules.embeds.fonts import font

        font(20, bold=True).getmask("éЖ")
    except (ImportError, OSError, ValueError) as error:
        mend = "Install Quintain again, or run: pip install --force-reinstall pillow pymupdf-fonts"
        return Finding("FAULT", "Font", f"Pictures cannot be drawn ({error}). {mend}")
    return Finding("ok", "Font", "Pictures can show Latin, Greek, Cyrillic, Hebrew and Arabic.")
