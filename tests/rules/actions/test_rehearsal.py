"""What a declared deed is tried against, and how it is read back."""

from rules.actions import rehearsal
from rules.actions.casting import Cast
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model.events import LifeChanged
from rules.model.round_events import TurnDeclared
from tests.support.game import ANN, skirmish


def test_nobody_falls_in_a_rehearsal():
    game = skirmish(pace="declared").begin()
    tried = rehearsal.Rehearsal(game.encounter, SYSTEMS["quint"], [game["Aria"]])
    events, rolled = tried.perform(game["Aria"], Cast(spell="Zap", damage="99", target="Orc"), ANN)
    assert [event.vitals.condition for event in events if isinstance(event, LifeChanged)] == ["hurt"]
    assert not rolled


def test_a_deed_that_rolls_nothing_is_read_back_as_it_will_be_told():
    game = skirmish(pace="declared").begin()
    game.do(TakeStance(stance="attack"), ANN)
    assert "Aria takes Attack Only" in game.event(TurnDeclared).deeds[0]
