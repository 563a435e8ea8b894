"""Defend Only on a fighter's own turn, the way back from Attack Only, and things picked up."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.games.quint.injuries import LoadInjuries
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.model import events as ev
from rules.model.table import Button, Injury
from tests.support.game import ANN, Game, duel, quint, statblock
from tests.support.readings import chances, labels


def last_in_the_order(**options):
    return Game("quint", **options).add(statblock("Orc")).add(quint("Aria"), ANN).begin()


def defense(game):
    game.do(Attack(target="Aria"), dice=[1, 1])
    return chances(game)[1]


def test_defend_only_on_her_own_turn_lasts_until_her_next_turn_starts():
    game = last_in_the_order()
    game.do(Pass())
    game.do(TakeStance(stance="defend"), ANN)
    assert (defense(game), game.up) == (40, ["Aria"])
    game.do(Attack(target="Orc"), ANN, dice=[99])
    assert defense(game) == 20


def test_defend_only_out_of_turn_ends_with_the_quint():
    game = last_in_the_order()
    game.do(TakeStance(stance="defend"), ANN)
    assert (defense(game), game.fight.round) == (40, 2)
    assert defense(game) == 20


def test_a_missed_deadline_defends_and_ends_a_kept_attack_only():
    game = last_in_the_order(pace="post")
    game.do(TakeStance(stance="attack", keep=True), ANN)
    game.do(Attack(target="Aria"), dice=[1, 1])
    game.expire(dice=[])
    assert (defense(game), game["Aria"].kit.stance, game["Aria"].kit.keep) == (40, "normal", False)


@pytest.mark.parametrize(("blow", "stance"), [([99], "attack"), ([1, 1], "normal")])
def test_a_booked_attack_only_follows_the_guard_unless_that_met_a_blow(blow, stance):
    game = Game("quint").add(statblock("Orc")).add(quint("Aria"), ANN).add(statblock("Wolf")).begin()
    game.do(Pass())
    game.do(TakeStance(stance="defend"), ANN)
    game.do(TakeStance(stance="attack"), ANN)
    game.do(Pass())
    game.do(Attack(target="Aria"), dice=blow)
    assert (game.up, game["Aria"].kit.stance) == (["Aria"], stance)


def test_after_attack_only_a_button_leads_back_to_normal():
    game = duel(quint("Aria"), statblock("Orc"))
    game.do(TakeStance(stance="attack", keep=True), ANN)
    assert "Fight normally" in labels(game)
    game.do(SYSTEMS["quint"].answer("stance", "normal", Button(1, game.encounter.version)), ANN)
    assert (game["Aria"].kit.stance, game["Aria"].kit.booked) == ("normal", None)
    assert "Fight normally" not in labels(game)


def test_a_stone_is_thrown_at_dx_times_three_for_a_plain_d10():
    game = duel(quint("Aria", weapon="Sabre", rank=5, db=9), statblock("Orc", armour="9 9 2"))
    game.refuses(Attack(target="Orc", weapon="stone"), ANN, "improvised")
    game.do(Attack(target="Orc", improvised="stone"), ANN, dice=[45, 99, 6])
    assert (chances(game)[0], game.event(ev.Attacked).damage, game["Aria"].weapon_name) == (45, 4, "Sabre")


def test_a_second_identical_injury_is_recorded_too():
    game = duel(statblock("Aria", attacks=2), statblock("Orc"))
    game.do(LoadInjuries(rows=(Injury(low=1, high=100, result="Cracked rib"),)))
    for _ in range(2):
        game.do(Attack(target="Orc"), ANN, dice=[1, 99, 8, 50])
    assert [effect.name for effect in game["Orc"].effects] == ["Cracked rib", "Cracked rib 2"]


def test_odds_say_when_they_assume_surprise():
    game = Game("quint").add(statblock("Orc"), hidden=True).add(quint("Aria"), ANN).begin()
    assert "surprise" in SYSTEMS["quint"].odds(game.fight, game["Orc"], game["Aria"], False)[0].assumes
