"""Who may do what: GMs, and the levels of trust."""

import pytest

from rules.actions.arrivals import Join
from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Pass
from rules.actions.table import AppointGm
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
