"""One bot to a SQLite file."""

import pytest

from db import claim
from db.errors import CannotOpen


def test_a_file_is_held_until_its_bot_lets_go(sqlite_address, monkeypatch):
    monkeypatch.setattr(claim, "WAIT_SECONDS", 0)
    for _ in range(2):
        with claim.claimed(sqlite_address), pytest.raises(claim.InUse), claim.claimed(sqlite_address):
            pass


def test_a_folder_that_cannot_be_made_is_not_taken_for_another_bot(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(CannotOpen, match="cannot be written to"), claim.claimed(f"sqlite:///{tmp_path}/data/bot.db"):
        pass
