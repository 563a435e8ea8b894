import asyncio
import re
import zipfile

import discord
import pytest

from db.encounters import TRUST_SECONDS
from tests.loopback.api import TOKEN
from tests.loopback.host import until, user_id
from tests.support.sent import text_of


@pytest.mark.parametrize(("token", "saying"), [("", "is not set"), ("a.wrong.token", "rejected")])
async def test_a_missing_or_rejected_token_says_how_to_get_one(host, token, saying):
    assert await (await host.launch(DISCORD_TOKEN=token)).wait() == 1
    assert saying in host.log and "discord.com/developers" in host.log and "a.wrong.token" not in host.log


async def test_a_good_start_from_a_dotenv_migrates_and_logs_an_invite_with_just_what_is_needed(host):
    (host.home / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\nDATABASE_URL=\r\n", encoding="utf-8-sig")
    await host.launch()
    await until(lambda: "permissions=" in host.log)
    asked = discord.Permissions(int(re.search(r"permissions=(\d+)", host.log)[1]))
    needed = "read_messages send_messages send_messages_in_threads embed_links attach_files pin_messages"
    assert {name for name, on in asked if on} == {*needed.split(), "read_message_history"}
    assert (host.home / "data/quintain.db").exists()


async def test_the_demo_plays_both_games_and_writes_nothing(host):
    assert await (await host.launch("demo", DATABASE_URL="sqlite:///real.db")).wait() == 0
    assert "Aria · 12/12 LP" in host.log and "Aria · 40/40 DP" in host.log and "only you can see this" not in host.log
    assert host.log.count("The fight is over") == 2
    assert [path.name for path in host.home.iterdir()] == ["log"] and not host.api.requests


async def test_beside_a_running_bot_a_second_is_refused_and_erase_works(host):
    await host.start(PRIVACY_POLICY_URL="https://example.org/policy")
    assert "(https://example.org/policy)" in text_of(await host.say("privacy"))
    await host.save_dummy()
    await host.open_fight()
    await host.say("join", "main", "ann", character="Warden", initiative=5)

    second = host.launch(DISCORD_TOKEN=TOKEN, DATABASE_URL=f"sqlite:///{host.home}/data/../data/quintain.db")
    ends = [process.wait() for process in await asyncio.gather(second, host.launch("erase", str(user_id("ann"))))]
    assert await asyncio.gather(*ends) == [1, 0] and "Another Quintain is already running" in host.log
    [copy] = host.home.glob("*.zip")
    with zipfile.ZipFile(copy) as archive:
        assert any(b"Warden" in archive.read(name) for name in archive.namelist())
    await asyncio.sleep(TRUST_SECONDS)
    assert [fighter["name"] for fighter in (await host.export())["combatants"]] == ["Red 1", "Blue 1"]
