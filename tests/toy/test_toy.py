import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_a_new_game_plays_through_the_real_bot_with_no_edit_to_shared_code():
    run = subprocess.run([sys.executable, "-m", "tests.toy.fight"], cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("played\n", "")


def test_another_asks_a_question_in_mid_attack_which_outlives_a_restart():
    run = subprocess.run([sys.executable, "-m", "tests.toy.bout"], cwd=ROOT, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("played\n", "")


def test_the_manual_shows_the_whole_game_and_it_is_short():
    source = (ROOT / "tests/toy/snowballs.py").read_text(encoding="utf-8")
    assert source in (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert len(source.splitlines()) < 60
