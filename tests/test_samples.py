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
from rules.actions.answering import Reply
from rules.actions.deeds import Pass
from rules.actions.gm import Skip
from rules.actions.history import Rewind
from rules.core.flow import waiting
from rules.files import codec
from rules.files.fights import read_fight, write_fight
from rules.files.sheet_files import read_sheets, write_json
from rules.files.versions import BUTTON_IDS, EXPORTS, SHEET_FILES, STORED_ROWS
from rules.model.fight import Effect
from tests.support.game import Game, ScriptedDice
from tests.support.store import Store

FORMAT_1 = Path(__file__).parent / "samples/format-1"
FORMAT_2 = FORMAT_1.parent / "format-2"
FORMAT_3 = FORMAT_1.parent / "format-3"
CHANNEL, PLAYER = 1456074443980800087, 1456074443980800030
STORED = {
    "encounter": {"fight": codec.FIGHT, "table_state": codec.TABLE},
    "log_entry": {"entry": codec.ENTRY},
    "snapshot": {"step": codec.STEP, "fight": codec.FIGHT},
    "sheet": {"sheet": codec.SHEET},
}
SINCE_2 = {"plan": {"plan": codec.PLAN}, "used_effect": {"effect": codec.Codec(Effect)}}


def holds(new, old):
    """A later format may add keys, or empty fields at the end of a tuple, and may lose none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items() if key != "format")
    if isinstance(old, list):
        return len(new) >= len(old) and all(map(holds, new, old)) and not any(new[len(old) :])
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


@pytest.mark.parametrize(
    ("store", "tables"),
    [(FORMAT_1, STORED), (FORMAT_2, STORED | SINCE_2), (FORMAT_3, STORED | SINCE_2)],
    indirect=["store"],
)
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
    fights = await fights_of(store)
    for before in fights.values():
        assert (await store.act(Skip(), before.channel, before.table.gms[0])).fight != before.fight
        assert (await store.act(Rewind(), before.channel, before.table.gms[0])).fight == before.fight
    assert set(fights) == {"quad", "quint", "any", "5e"}


def test_a_sheet_file_of_format_3_keeps_classes_reactions_and_effects_in_words():
    frozen = (FORMAT_3 / "sheets.json").read_bytes()
    sheets = read_sheets(frozen, ScriptedDice()).sheets
    assert holds(json.loads(write_json(sheets)), json.loads(frozen))
    table = (FORMAT_3 / "sheets.csv").read_bytes()
    from_table = read_sheets(table, ScriptedDice()).sheets
    assert [sheet.name for sheet in from_table] == [sheet.name for sheet in sheets]
    assert [sheet for sheet in from_table if sheet.system != "5e"] == [s for s in sheets if s.system != "5e"]


async def fights_of(store):
    with closing(sqlite3.connect(store.database.url.database)) as connection:
        channels = connection.execute("SELECT channel_id FROM encounter WHERE channel_id > 0").fetchall()
    return {fight.fight.system: fight for fight in [await store.encounters.get(channel) for (channel,) in channels]}


@pytest.mark.parametrize("store", [FORMAT_3], indirect=True)
@pytest.mark.parametrize(("release", "life"), [("its own", 48), ("a later one", 60)])
async def test_a_stored_question_is_answered_or_else_withdrawn(store, monkeypatch, release, life):
    asked = (await fights_of(store))["quint"]
    monkeypatch.setattr(waiting, "release", lambda: asked.table.suspended.release if release == "its own" else "99")
    decline = Reply(entry=asked.table.question.entry, choice=1)
    after = await store.act(decline, asked.channel, asked.table.gms[0])
    assert (after.table.question, after.fight.get(asked.table.question.fighter).life) == (None, life)


@pytest.mark.parametrize("store", [FORMAT_3], indirect=True)
async def test_a_stored_declaration_is_played_with_its_words(store):
    sealed = (await fights_of(store))["quad"]
    priest = next(fighter for fighter in sealed.fight.fighters if fighter.name == "Priest")
    after = await store.act(Pass(), sealed.channel, priest.player)
    entry = await store.encounters.records.entry(after.id, after.version)
    assert "And again." in [event.words for event in entry.events if event.kind == "said"]


@pytest.mark.parametrize(
    "path", [*sorted(FORMAT_1.parent.glob("*/*-fight.json")), *sorted(FORMAT_1.parent.glob("*/plan.json"))]
)
def test_an_export_opens_whole(path):
    exported = path.read_bytes()
    opening = read_fight(exported)
    game = Game(opening.system, opening=opening)
    frozen = json.loads(exported)
    if frozen.pop("question", None) or frozen["settings"]["order"] == "declared":
        del frozen["turn"]  # a file holds no suspended action and no declaration, so others are awaited
    assert holds(json.loads(write_fight(game.encounter, opening.map_picture, opening.plan)), frozen)
