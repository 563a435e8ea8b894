"""A record is never changed, and the changes in a copy are checked."""

from dataclasses import FrozenInstanceError, field
from pathlib import Path

import pytest

from rules.model.record import Record
from rules.model.table import Seat

PROGRAM = """
from rules.model.record import Record
class Imp(Record):
    life: int
Imp(life=1).but(life=2)
Imp(life=1).but(life="lots")
Imp(life=1).but(lives=2)
"""


def test_under_test_a_field_cannot_be_assigned_to():
    with pytest.raises(FrozenInstanceError):
        Seat().missed = 1


def test_a_record_is_written_as_a_dataclass_is_since_stored_fingerprints_hash_that():
    class Imp(Record):
        name: str
        life: int = 1
        mood: int = field(default=0, repr=False)

    assert repr(Imp(life=2, name="Zig", mood=3)) == f"{Imp.__qualname__}(name='Zig', life=2)"


def test_mypy_checks_each_change_against_its_field(monkeypatch, tmp_path):
    mypy = pytest.importorskip("mypy.api", reason="it comes with the lint extra")
    monkeypatch.chdir(Path(__file__).parents[3])
    (program := tmp_path / "imp.py").write_text(PROGRAM)
    report, _, _ = mypy.run([str(program)])
    errors = [line for line in report.splitlines() if "error:" in line]
    assert [(line.split(":")[1], line.split()[-1]) for line in errors] == [("6", "[arg-type]"), ("7", "[call-arg]")]
