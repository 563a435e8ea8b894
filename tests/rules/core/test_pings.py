"""Who is called, and who is given news."""

import pytest

from rules import engine
from rules.actions.gm import Damage, Set
from rules.actions.history import Rewind
from rules.actions.lifecycle import Begin
from rules.actions.table import AppointGm, Pause, SetAway
from rules.actions.timers import ComeBack, NoteRoundCard
from rules.core.play import Actor
from rules.model.events import SeatChanged
from tests.support.game import ANN, BEA, CY, GM, skirmish, statblock


def test_players_hear_of_a_victory_once():
    game = skirmish().begin()
    assert game.do(Set(target="foes", status="dead")).told == (ANN, BEA)
    assert game.do(Damage(target="Aria", amount="1")).told == ()


def test_a_player_hears_of_being_marked_away_and_of_a_return_that_nobody_asked_for():
    game = skirmish().begin()
    assert game.do(SetAway(away=True, member=BEA)).told == (BEA,)
    assert game.event(SeatChanged).fighter.name == "Borin"
    assert game.do(SetAway(away=False, member=BEA)).told == ()
    game.do(SetAway(away=True, seconds=60), BEA)
    game.now = 60
    assert game.do(ComeBack(), None).told == (BEA,)


def test_one_who_joins_a_block_is_called_alone_and_only_if_they_can_be_seen():
    game = skirmish(pace="post").begin()
    assert game.do(Damage(target="Orc", amount="1")).pings == ()
    assert game.add(statblock("Spy"), side="party", initiative=95, hidden=True).log[-1].pings == ()
    assert game.add(statblock("Cade"), CY, initiative=95).log[-1].pings == (CY,)


@pytest.mark.parametrize(("hidden", "pings"), [(False, (CY,)), (True, ())])
def test_a_newcomer_to_a_declared_round_is_called_only_if_they_can_be_seen(hidden, pings):
    game = skirmish(pace="declared").begin()
    game.do(AppointGm(member=CY))
    assert game.add(statblock("Spy"), hidden=hidden).log[-1].pings == pings


def test_an_undo_opens_a_declared_round_afresh_and_closes_the_last_card_that_was_shown():
    game = skirmish(pace="declared").begin()
    game.do(NoteRoundCard(encounter=1, entry=game.table.round_card.entry, message=77), None)
    for _ in range(2):
        game.do(Damage(target="Orc", amount="1"))
        assert game.do(Rewind()).number == game.table.round_card.entry
        assert game.table.played_card.message == 77


def test_a_gm_who_has_paused_is_not_called_when_a_player_goes_away():
    game = skirmish().begin()
    game.do(Damage(target="Orc", amount="1"))
    game.do(Rewind())
    game.do(Pause())
    assert game.do(SetAway(away=True), ANN).pings == ()


def test_a_hidden_fighters_player_is_not_pinged_for_being_marked_missing():
    game = skirmish().set(deadline=60).begin()
    game.do(Set(target="Aria", hidden=True))
    game.expire()
    game.passes(3)
    assert ANN not in game.expire().pings and game.table.seat(ANN).away


def test_a_deadline_counts_from_its_own_ping_and_no_other_card():
    game = skirmish().set(deadline=60)
    called = engine.apply(game.encounter, Begin(), Actor(GM), game.dice, 0).encounter
    assert engine.delivered(called, {called.version - 1: 5}).deadline is None
    assert engine.delivered(called, {called.version: 5}).deadline == 65
