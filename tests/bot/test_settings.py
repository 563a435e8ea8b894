import logging
import re
from contextlib import nullcontext
from pathlib import Path

import pytest
from dotenv import dotenv_values

from bot.logs import Redacting
from bot.serve import checked_token
from bot.settings import BadSettings, Settings, parse

ROOT = Path(__file__).parents[2]


def test_the_example_file_names_every_setting_and_changes_none():
    example = dotenv_values(ROOT / ".env.example")
    assert example.keys() == set(re.findall(r'(?:get\(|given\[)"([A-Z_]+)"', (ROOT / "bot/settings.py").read_text()))
    assert parse(example) == Settings()


@pytest.mark.parametrize(("text", "ids"), [("1", (1,)), ("0,1", (0, 1)), (" 3, 0-1 ", (0, 1, 3))])
def test_shards_are_listed_or_ranged(text, ids):
    settings = parse({"SHARD_COUNT": "4", "SHARD_IDS": text})
    assert settings.shard_ids == ids and settings.share == len(ids) / 4


@pytest.mark.parametrize(
    "given",
    [
        {"SHARD_IDS": "0"},
        {"SHARD_COUNT": "0"},
        {"SHARD_COUNT": "2", "SHARD_IDS": "2"},
        {"SHARD_COUNT": "2", "SHARD_IDS": ","},
        {"DEV_GUILD_ID": "my server"},
        {"LOG_LEVEL": "loud"},
        {"PRIVACY_POLICY_URL": "ask me"},
    ],
)
def test_a_bad_setting_is_named(given):
    with pytest.raises(BadSettings, match=list(given)[-1]):
        parse(given)


@pytest.mark.parametrize(
    "text",
    ["token hush", "POST /interactions/12/quiet/callback", "/webhooks/12/quiet?wait=1", "postgresql://me:quiet@host"],
)
def test_logs_hold_no_secret_even_in_a_traceback(text):
    record = logging.makeLogRecord({"msg": text, "exc_info": (OSError, OSError(text), None)})
    assert not re.search("hush|quiet", Redacting("hush").format(record))


@pytest.mark.parametrize("typed", ['"a.b.c"', "'a.b.c'", ' "a.b.c" ', "a.b.c"])
def test_quotes_that_dockers_env_file_keeps_are_taken_off(typed):
    assert parse({"DISCORD_TOKEN": typed, "DATABASE_URL": '""'}) == Settings(token="a.b.c")


@pytest.mark.parametrize(("typed", "token"), [('"', '"'), ("\"a'", "\"a'"), ("aba", "aba")])
def test_only_a_pair_of_quotes_is_taken_off(typed, token):
    assert parse({"DISCORD_TOKEN": typed}).token == token


@pytest.mark.parametrize(
    ("typed", "good"), [("1", True), ("9" * 20, True), ("9" * 21, False), ("0", False), ("٣", False)]
)
def test_an_id_is_up_to_twenty_plain_digits(typed, good):
    with nullcontext() if good else pytest.raises(BadSettings):
        assert parse({"DEV_GUILD_ID": typed}).dev_guild == int(typed)


def test_a_process_that_names_no_shards_has_the_whole_rate():
    assert parse({"SHARD_COUNT": "4"}).share == Settings(shard_ids=(0,)).share == 1


@pytest.mark.parametrize("token", ["é", "a\nb"])
def test_a_token_that_no_header_could_hold_is_refused(token):
    with pytest.raises(BadSettings, match="characters that no token has"):
        checked_token(Settings(token=token))
