import json

import pytest

from cogs.ui.controls import CONTROL_ID, Tap
from rules.files import codec
from rules.files.fights import read_fight, write_fight
from rules.files.sheet_files import read_sheets, write_json
from rules.files.versions import BUTTON_IDS, EXPORTS, SHEET_FILES, STORED_ROWS, Format, Request, Stored
from rules.refusal import Refusal
from tests.support.game import ScriptedDice, quad, skirmish


@pytest.mark.parametrize(("version", "taken"), [(1, "abc"), (2, "bc"), (3, "c"), (4, "")])
def test_an_old_version_takes_each_later_step_in_order(version, taken):
    chain = Format(lambda old: old + "a", lambda old: old + "b", lambda old: old + "c")
    assert (chain.version, chain.upgraded("", version)) == (4, taken)


def add_step(monkeypatch, kind, step):
    monkeypatch.setattr(kind, "steps", (*kind.steps, step))


def test_a_stored_row_is_upgraded_by_its_shape(monkeypatch):
    fight, sheet = codec.FIGHT.dump(skirmish().fight), codec.SHEET.dump(quad("Wren"))
    add_step(monkeypatch, STORED_ROWS, lambda old: old._replace(data=old.data | {"name": f"An old {old.shape}"}))
    assert (codec.FIGHT.load(fight).name, codec.SHEET.load(sheet).name) == ("An old fight", "An old sheet")


def test_an_export_is_upgraded_and_leaves_the_version_of_sheet_files_alone(monkeypatch):
    old, sheets = write_fight(skirmish().encounter), write_json([])
    add_step(monkeypatch, EXPORTS, lambda found: found | {"name": "Upgraded"})
    assert read_fight(old).fight.name == "Upgraded"
    assert read_fight(write_fight(skirmish().encounter)).fight.name is None
    assert write_json([]) == sheets
    with pytest.raises(Refusal, match="newer Quintain"):
        read_sheets(json.dumps({"format": SHEET_FILES.version + 1, "sheets": []}).encode(), ScriptedDice())


def test_a_sheet_file_is_upgraded(monkeypatch):
    old = write_json([quad("Wren"), quad("Pike")])
    add_step(monkeypatch, SHEET_FILES, lambda found: {"sheets": found["sheets"][1:]})
    assert read_sheets(old, ScriptedDice()).sheets == [quad("Pike")]


def test_an_old_button_is_upgraded(monkeypatch):
    add_step(monkeypatch, BUTTON_IDS, lambda old: Request(f"re{old.verb}", f"#{old.argument}"))
    found = CONTROL_ID.fullmatch("m1:engage:7:51::")
    tap = Tap.of(found, picked="3")
    assert (tap.verb, tap.argument) == ("reengage", "#3")


def test_a_name_that_looked_blank_in_version_1_is_spelt_out():
    def as_version_1(written):
        return written.replace(b'"format": 3', b'"format": 1').replace(b"Aria", "\u3164".encode())

    assert read_fight(as_version_1(write_fight(skirmish().begin().encounter))).fight.up[0].name == "U+3164"
    assert read_sheets(as_version_1(write_json([quad("Aria")])), ScriptedDice()).sheets == [quad("U+3164")]


def test_reactions_are_off_in_a_fight_from_before_them_but_not_in_a_party():
    fight, party = Stored("table", {}), Stored("table", {"camp": {"name": "The Owls"}})
    assert STORED_ROWS.upgraded(fight, 2).data["settings"] == {"reactions": "off"}
    assert STORED_ROWS.upgraded(party, 2) == party
