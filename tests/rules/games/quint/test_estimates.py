"""What the odds and the autopilot expect of an attack."""

import pytest

from rules.actions.deeds import Attack, Wield
from rules.actions.gm import PlayNpcs, Set
from rules.core.play import Actor, Play
from rules.dice import Part
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, Check
from rules.model.spell import Spell
from tests.support.game import ANN, Game, armed, duel, quint, statblock

QUINT = SYSTEMS["quint"]


def odds(game):
    return QUINT.odds(game.fight, game["Ada"], game["Orc"], False)[0]


@pytest.mark.parametrize(("player", "hit"), [(ANN, 0.01 + 0.99 * 0.5), (None, 0.5)])
def test_a_100_goes_undefended_only_for_a_side_with_players(player, hit):
    game = Game("quint").add(statblock("Ada", hit=100), player, "party").add(statblock("Orc", defense=50)).begin()
    assert odds(game).hit == pytest.approx(hit)


def test_a_turns_odds_count_the_attacks_that_are_left():
    """Each lands half the time, and it takes two that land."""
    game = Game("quint").add(statblock("Ada", dm=10, attacks=3), side="party")
    game.add(statblock("Orc", defense=0, dp=22)).begin()
    assert (odds(game).attacks, odds(game).drop_in_turn) == (3, pytest.approx(1 / 2))
    game.do(Attack(target="Orc"), dice=[99])
    assert (odds(game).attacks, odds(game).drop_in_turn) == (2, pytest.approx(1 / 4))


def test_one_who_is_down_cannot_be_dropped():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Set(target="Orc", life=0))
    assert odds(game).drop == 0


def test_the_promise_is_the_damage_to_expect_of_a_whole_turn():
    game = duel(statblock("Ada", hit=50, dm=1, attacks=2), statblock("Orc", defense=20))
    assert QUINT.attack_promise(game.fight, game["Ada"], game["Orc"]) == pytest.approx(2 * 0.5 * 0.8 * 6.5)


def test_the_autopilot_draws_the_weapon_that_does_best_against_the_armour():
    orc = armed(statblock("Orc", weapon="Sword", damage_type="S"), "Maul", damage_type="C")
    game = Game("quint").add(orc).add(statblock("Ada", armour="0/5/0"), ANN).begin()
    game.do(PlayNpcs(), dice=[99])
    assert game.event(Attacked).weapon == "Maul"


@pytest.mark.parametrize(
    ("doubled", "roll", "short"), [(False, 30, False), (False, 31, True), (True, 60, False), (True, 61, True)]
)
def test_a_parry_falls_short_of_a_roll_above_what_it_would_make_the_defense(doubled, roll, short):
    chance = (Part("", 20), Part("Defend Only", 20)) if doubled else (Part("", 20),)
    failed = Check(label="Defense", roll=roll, chance=chance, success=False)
    assert QUINT.defense_falls_short(Spell(name="Parry", takes="reaction", defense=10), [failed, failed]) == short


@pytest.mark.parametrize(("armour", "first_choice"), [("0", True), ("9", True), ("10", False)])
def test_one_whose_armour_no_roll_can_pierce_is_the_last_choice(armour, first_choice):
    game = Game("quint").add(statblock("Orc")).add(statblock("Ada", armour=armour), ANN).begin()
    play = Play(game.encounter, QUINT, Actor(), game.dice, now=0)
    assert (QUINT.feet_to_close(play, game["Orc"], game["Ada"], True) == 0) == first_choice


def test_the_autopilot_takes_up_its_only_weapon_again():
    orc = quint("Orc", weapon="Sabre", rank=3)
    game = Game("quint").add(orc).add(statblock("Ada"), ANN).begin()
    game.do(Wield(weapon="unarmed"))
    assert game["Orc"].weapon is None
    game.do(PlayNpcs(), dice=[99])
    assert game.event(Attacked).weapon == "Sabre"
