"""Who may do what: GMs, and the levels of trust."""

import pytest

from rules import limits
from rules.actions.arrivals import Join
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass
from rules.actions.table import AppointGm, Pause, Resume
from rules.actions.timers import CutOff, NoteRoundCard, NoteTracker
from rules.model.events import Reconnected
from rules.model.table import Tracker
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, GM, STRANGER, skirmish, statblock

LEVELS = ("strict", "table", "full")


@pytest.mark.parametrize("trust", LEVELS)
@pytest.mark.parametrize(
    ("action", "allowed_at"),
    [
        (Attack(target="Orc"), LEVELS),
        (Attack(target="Orc", modifier=5), LEVELS[1:]),
        (Attack(target="Orc", distance=5), LEVELS[1:]),
        (Cast(spell="Bolt", target="Orc", damage="5"), LEVELS[1:]),
        (Cast(spell="Mend", heal="5"), LEVELS[1:]),
        (Join(sheet=statblock("Hound"), initiative=5), LEVELS[1:]),
        (Attack(target="Orc", rolled="5"), LEVELS[2:]),
        (Attack(target="Orc", free=True), ()),
        (Attack(target="Orc", surprise=True), ()),
    ],
)
def test_trust_decides_which_numbers_a_player_may_give_and_never_binds_a_gm(action, allowed_at, trust):
    game = skirmish().set(trust=trust).begin()
    if trust not in allowed_at:
        game.refuses(action, ANN, "GM")
    assert game.do(action, ANN if trust in allowed_at else GM).public


def test_only_a_fighters_player_or_a_gm_acts_for_it_and_only_in_turn():
    game = skirmish().begin()
    game.refuses(Pass(by="Aria"), BEA, "not yours")
    game.refuses(Pass(), BEA, "not Borin's turn: Aria is up")
    game.refuses(Pass(by="Orc"), GM, "not Orc's turn")
    game.refuses(Pass(), STRANGER, "/join")


def test_a_free_attack_is_out_of_turn_and_spends_nothing():
    game = skirmish().begin()
    game.do(Attack(by="Wolf", target="Aria", free=True), dice=[1, 99, 3])
    assert (game["Aria"].life, game.passes(4)) == (27, ["Aria", "Borin", "Orc", "Wolf"])


def test_someone_with_manage_server_can_take_over_but_appoint_only_themselves():
    game = skirmish()
    game.refuses(AppointGm(member=STRANGER), STRANGER, "Only this fight's GM")
    with pytest.raises(Refusal, match="Only this fight's GM"):
        game.do(AppointGm(member=ANN), STRANGER, manages_server=True)
    game.do(AppointGm(member=STRANGER), STRANGER, manages_server=True)
    game.do(AppointGm(member=GM, remove=True), STRANGER)
    assert game.table.gms == (STRANGER,)
    game.refuses(AppointGm(member=STRANGER, remove=True), STRANGER, "needs a GM")


def test_the_limit_on_gms_does_not_keep_out_someone_with_manage_server():
    game = skirmish()
    for member in range(1, limits.GMS):
        game.do(AppointGm(member=member))
    game.refuses(AppointGm(member=STRANGER), saying="at most 10 GMs")
    with pytest.raises(Refusal, match="Only this fight's GM"):
        game.do(AppointGm(member=STRANGER, remove=True), STRANGER, manages_server=True)
    game.do(AppointGm(member=STRANGER), STRANGER, manages_server=True)
    assert len(game.table.gms) == limits.GMS + 1


@pytest.mark.parametrize(
    ("by_gm", "why", "paused"),
    [(True, "unreachable", "gm"), (True, "gone", "gone"), (False, "unreachable", "unreachable")],
)
def test_a_gms_pause_outlasts_a_lost_connection_but_not_a_lost_channel(by_gm, why, paused):
    game = skirmish().begin()
    if by_gm:
        game.do(Pause())
    game.do(CutOff(why=why), None)
    assert game.table.paused == paused
    game.do(Resume())
    assert bool(game.events(Reconnected)) == (paused != "gm")


def test_a_message_is_noted_only_for_the_fight_and_the_round_that_it_shows():
    game = skirmish(pace="declared").begin()
    note = NoteRoundCard(encounter=game.encounter.id, entry=game.table.round_card.entry, message=77)
    tracker = NoteTracker(encounter=game.encounter.id, tracker=Tracker(message=88))
    for late in (note.but(entry=1), note.but(encounter=9), tracker.but(encounter=9)):
        game.refuses(late, None)
    game.do(note, None)
    game.do(tracker, None)
    assert (game.table.round_card.message, game.table.tracker.message) == (77, 88)
    game.set(order="strict")
    assert (game.table.round_card, game.table.played_card.message) == (None, 77)
