"""What any release wrote must open, whole, in this one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cogs.ui.controls import CONTROL_ID, Tap
from db.migrations import open_database
from db.sheets import Sheets
from rules.actions.deeds import Pass
from rules.actions.gm import Skip
from rules.actions.history import Rewind
from rules.files import codec
from rules.files.fights import read_fight, write_fight
from rules.files.sheet_files import read_sheets, write_json
from rules.files.versions import BUTTON_IDS, EXPORTS, SHEET_FILES, STORED_ROWS
from rules.model.fight import Effect
from tests.support.game import Game, ScriptedDice
from tests.support.store import Store

FORMAT_1 = Path(__file__).parent / "samples/format-1"
FORMAT_2 = FORMAT_1.parent / "format-2"
CHANNEL, PLAYER = 1456074443980800087, 1456074443980800030
STORED = {
    "encounter": {"fight": codec.FIGHT, "table_state": codec.TABLE},
    "log_entry": {"entry": codec.ENTRY},
    "snapshot": {"step": codec.STEP, "fight": codec.FIGHT},
    "sheet": {"sheet": codec.SHEET},
}
SINCE_2 = {"plan": {"plan": codec.PLAN}, "used_effect": {"effect": codec.Codec(Effect)}}


def holds(new, old):
    """A later format may add keys, and may lose none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture
async def store(tmp_path, request):
    folder = getattr(request, "param", FORMAT_1)
    database = await open_database(f"sqlite:///{shutil.copy(folder / 'quintain.db', tmp_path)}")
    store = Store(database)
    yield store
    await store.close()
    await database.close()


@pytest.mark.parametrize(
    ("kind", "sample"),
    [(STORED_ROWS, "*.db"), (EXPORTS, "*-fight.json"), (SHEET_FILES, "sheets.json"), (BUTTON_IDS, "buttons.txt")],
)
def test_every_version_has_a_sample(kind, sample):
    unsampled = {n for n in range(1, kind.version + 1) if not any(FORMAT_1.parent.glob(f"format-{n}/{sample}"))}
    assert not unsampled


def test_the_rarer_events_are_read_whole():
    stored = (FORMAT_1.parent / "events-1.0.jsonl").read_text().splitlines()
    entries = [codec.ENTRY.load(text) for text in stored]
    assert {"order_dropped", "reconnected", "revealed"} <= {event.kind for entry in entries for event in entry.events}
    assert holds([json.loads(codec.ENTRY.dump(entry)) for entry in entries], [json.loads(text) for text in stored])


@pytest.mark.parametrize(("store", "tables"), [(FORMAT_1, STORED), (FORMAT_2, STORED | SINCE_2)], indirect=["store"])
async def test_every_stored_value_is_read_whole(store, tables):
    with closing(sqlite3.connect(store.database.url.database)) as connection:
        for table, columns in tables.items():
            for column, shape in columns.items():
                stored = [text for (text,) in connection.execute(f"SELECT {column} FROM {table}")]
                assert stored and all(holds(json.loads(shape.dump(shape.load(t))), json.loads(t)) for t in stored)


async def test_the_stored_fight_plays_on_with_its_old_buttons_and_its_history(store):
    encounter = await store.encounters.get(CHANNEL)
    [gm, _] = encounter.table.gms
    ids = (FORMAT_1 / "buttons.txt").read_text().split()
    taps = [Tap.of(CONTROL_ID.fullmatch(id_)) for id_ in ids]
    assert [tap.verb for tap in taps] == ["engage", "stance", "pass", "engage"]
    passed = await store.act(Pass(button=taps[2].button), CHANNEL, PLAYER)
    assert [fighter.name for fighter in passed.fight.up] == ["Warden"]
    lives = [(await store.act(Rewind(), CHANNEL, gm)).fight.fighters[0].life for _ in range(2)]
    assert lives == [36, 40]


@pytest.mark.parametrize("name", ["sheets.json", "sheets.csv"])
async def test_a_sheet_file_gives_the_sheets_that_it_was_made_from(store, name):
    sheets = read_sheets((FORMAT_1 / name).read_bytes(), ScriptedDice()).sheets
    assert sheets == list(await Sheets(store.database).of(PLAYER))
    assert holds(json.loads(write_json(sheets)), json.loads((FORMAT_1 / "sheets.json").read_bytes()))


@pytest.mark.parametrize("name", ["sheets.json", "sheets.csv"])
def test_a_sheet_file_of_format_2_keeps_every_games_sheets_and_spells(name):
    sheets = read_sheets((FORMAT_2 / name).read_bytes(), ScriptedDice()).sheets
    frozen = json.loads((FORMAT_2 / "sheets.json").read_bytes())
    for sheet in frozen["sheets"] if name.endswith("csv") else ():
        sheet.pop("portrait", None)  # a spreadsheet holds no picture
    assert holds(json.loads(write_json(sheets)), frozen)


@pytest.mark.parametrize("store", [FORMAT_2], indirect=True)
async def test_each_games_stored_fight_of_format_2_plays_on_and_is_undone(store):
    with closing(sqlite3.connect(store.database.url.database)) as connection:
        channels = [
            channel for (channel,) in connection.execute("SELECT channel_id FROM encounter WHERE channel_id > 0")
        ]
    played = set()
    for channel in channels:
        before = await store.encounters.get(channel)
        assert (await store.act(Skip(), channel, before.table.gms[0])).fight != before.fight
        assert (await store.act(Rewind(), channel, before.table.gms[0])).fight == before.fight
        played.add(before.fight.system)
    assert played == {"quad", "quint", "any", "5e"}


@pytest.mark.parametrize("path", [*sorted(FORMAT_1.parent.glob("*/*-fight.json")), FORMAT_2 / "plan.json"])
def test_an_export_opens_whole(path):
    exported = path.read_bytes()
    opening = read_fight(exported)
    game = Game(opening.system, opening=opening)
    assert holds(json.loads(write_fight(game.encounter, opening.map_picture, opening.plan)), json.loads(exported))
