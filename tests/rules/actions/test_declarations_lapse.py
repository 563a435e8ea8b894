"""Who has declared, and whose declaration is let go."""

import pytest

from rules.actions.deeds import Attack
from rules.actions.gm import Set
from rules.actions.table import SetAway
from rules.core.flow import waiting
from rules.embeds import roll_call
from rules.model.order_events import WordsReturned
from tests.rules.actions.test_declared_rounds import skirmish
from tests.support.game import ANN, BEA, CY, statblock


@pytest.mark.parametrize(("status", "kept"), [("down", True), ("dead", False), ("fled", False)])
def test_a_declaration_lapses_as_soon_as_its_fighter_is_past_healing(status, kept):
    game = skirmish()
    game.do(Attack(target="Orc", say="Have at you!"), BEA)
    game.do(Set(target="Borin", status=status))
    assert (game["Borin"].id in game.table.declared) == kept
    assert [event.words for event in game.events(WordsReturned)] == ([] if kept else ["Have at you!"])


def test_the_roll_call_lists_each_fighter_once():
    game = skirmish().add(statblock("Cara"), CY)
    game.do(SetAway(away=True), BEA)
    assert roll_call.lines(game.encounter)[1:] == ["▫️ Waiting for **Aria** and **Cara**", "🌙 Away: Borin"]
    game.do(Attack(target="Orc"), ANN)
    game.do(SetAway(away=True), ANN)
    assert roll_call.lines(game.encounter)[1:] == ["▫️ Waiting for **Cara**", "✔️ Declared: Aria", "🌙 Away: Borin"]


def test_a_declaration_that_still_reads_is_taken_over_by_a_new_release(monkeypatch):
    game = skirmish()
    game.do(Attack(target="Orc"), ANN)
    monkeypatch.setattr(waiting, "release", lambda: "99")
    game.do(Set(target="Orc", life=5))
    assert game.table.declared[1].release == "99"
