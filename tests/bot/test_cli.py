import re

import discord
import pytest

from tests.loopback.api import TOKEN
from tests.loopback.host import until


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
    assert "A new fight in Quad" in host.log and "A new fight in the quint game" in host.log
    assert host.log.count("The fight is over") == 2
    assert [path.name for path in host.home.iterdir()] == ["log"] and not host.api.requests
