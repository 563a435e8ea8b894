import asyncio

import pytest

from db.errors import CannotOpen
from db.migrations import open_database
from db.sheets import Sheets
from db.transfer import backup, move
from rules.actions.history import Rewind
from tests.support.game import ANN, quad
from tests.support.store import CHANNEL, SCRATCH, Store, fight_on


async def test_a_backup_taken_during_play_is_consistent(sqlite_address, tmp_path):
    async with fight_on(sqlite_address) as store:
        await store.act(SCRATCH)
        copying = asyncio.create_task(asyncio.to_thread(backup, sqlite_address, tmp_path / "copies" / "one.db"))
        while not copying.done():
            await store.act(SCRATCH)
        await copying
    assert [file.name for file in (tmp_path / "copies").iterdir()] == ["one.db"]
    copy = Store(await open_database(f"sqlite:///{tmp_path}/copies/one.db"))
    log = [entry async for entry in copy.encounters.records.newest_first(await copy.encounters.get(CHANNEL))]
    assert await copy.scratches() == len(log) - 4 >= 1
    await copy.database.close()


async def test_a_backup_never_overwrites_a_file_or_invents_a_database(sqlite_address, tmp_path):
    with pytest.raises(CannotOpen, match="no database at"):
        backup(sqlite_address, tmp_path / "copy.db")
    async with fight_on(sqlite_address):
        with pytest.raises(CannotOpen, match="already exists"):
            backup(sqlite_address, tmp_path / "data" / "bot.db")
    with pytest.raises(CannotOpen, match="pg_dump"):
        backup("postgresql://host/db", tmp_path / "copy.db")


async def test_a_fight_moves_to_postgres_with_its_undo_and_only_into_an_empty_database(
    sqlite_address, postgres_address
):
    async with fight_on(sqlite_address) as store:
        await store.act(SCRATCH)
        await Sheets(store.database).save(ANN, lambda _: [quad("Ada")])
        await store.restart()
        before = await store.encounters.get(CHANNEL)
    assert (await move(sqlite_address, postgres_address))["encounter"] == 1
    with pytest.raises(CannotOpen, match="already holds"):
        await move(sqlite_address, postgres_address)
    moved = Store(await open_database(postgres_address))
    assert await moved.encounters.get(CHANNEL) == before
    await moved.act(Rewind())
    assert (await moved.scratches(), await Sheets(moved.database).of(ANN)) == (0, (quad("Ada"),))
    await moved.close()
    await moved.database.close()
