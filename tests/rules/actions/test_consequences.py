"""A GM's corrections of several at once, and what they may grant out of turn."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.actions.casting import Cast
from rules.actions.deeds import Attack, Leave
from rules.actions.gm import Set
from rules.actions.mapping import LayMap
from rules.choices import consequences, moves
from rules.choices.picks import read_picks, write_picks
from rules.core.view import view
from rules.games.quad.movement import Ride
from rules.games.registry import SYSTEMS
from rules.refusal import Refusal
from tests.support.game import ANN, Game, duel, quad, skirmish


@given(st.sets(st.integers(0, 189), max_size=100))
def test_any_picks_of_a_long_fight_fit_a_button(ids):
    assert read_picks(write_picks(ids)) == tuple(sorted(ids))


def test_picks_too_scattered_for_a_button_are_refused():
    with pytest.raises(Refusal, match="two lots"):
        write_picks(range(0, 10_000, 100))


def test_set_takes_a_list_or_a_side_but_a_fighters_whole_name_wins():
    game = skirmish().begin()
    game.do(Set(target="party, Wolf", max_life=60))
    assert [fighter.max_life for fighter in game.fight.fighters] == [60, 60, 30, 60]
    game.refuses(Set(target="foes", name="Twin"), saying="share a name")
    game.do(Set(target="foes", side="orc"))
    game.do(Set(target="Orc", life=5))
    assert (game["Orc"].life, game["Wolf"].life) == (5, 30)


def test_a_side_leaves_without_its_fallen_and_a_player_moves_only_their_own():
    game = skirmish().begin()
    game.refuses(Leave(by="party", surrender=True), ANN, "Borin is not yours")
    game.do(Set(target="Wolf", status="down"))
    game.do(Leave(by="foes"))
    assert (game["Orc"].status, game["Wolf"].status) == ("fled", "down")


@pytest.mark.parametrize(("life", "fate"), [(20, "fled"), (2, "down")])
def test_a_parting_blow_costs_nothing_and_stops_only_one_whom_it_drops(life, fate):
    game = Game("quad").add(quad("Ada"), ANN).add(quad("Orc", life=life)).add(quad("Wolf")).begin()
    game.do(Leave(by="Orc"))
    game.refuses(Attack(target="Orc"), ANN, "has fled")
    game.do(Attack(by="Ada", target="Orc", free=True), dice=[6, 1])
    assert (game["Orc"].life, game["Orc"].status, game.up) == (life - 5, fate, ["Ada"])


def test_only_an_enemy_in_reach_is_offered_a_parting_blow():
    game = Game("quad", distance=30).add(quad("Ada", weapon="Mace"), ANN).add(quad("Bo", weapon="Bow"), ANN)
    events = game.add(quad("Orc")).begin().do(Leave(by="Orc")).events
    blows = consequences.parting_blows(game.encounter, view(game.encounter), events)
    assert [(enemy.name, fugitive.name) for enemy, fugitive in blows] == [("Bo", "Orc")]


@pytest.mark.parametrize("key", ["quad", "quint", "any", "5e"])
def test_a_gm_grants_a_spell_in_or_out_of_turn(key):
    system = SYSTEMS[key]
    game = duel(system.ready_made[0].but(name="Ada"), system.ready_made[0].but(name="Orc"))
    for caster, target in (("Orc", "Ada"), ("Ada", "Orc")):
        game.do(Cast(by=caster, spell="Zap", target=target, options={"damage": "1", "free": True}))
        assert (game[target].max_life - game[target].life, game.up) == (1, ["Ada"])
    game.refuses(Cast(spell="Zap", target="Orc", options={"damage": "1", "free": True}), ANN, "Only a GM")


def test_a_gm_unhorses_a_rider_out_of_turn_and_it_costs_them_nothing():
    game = Game("quad").add(quad("Orc")).add(quad("Ada", mounted=True), ANN).begin()
    game.refuses(Ride(by="Ada", mount=False), ANN, "not Ada's turn")
    game.do(Ride(by="Ada", mount=False))
    assert (game["Ada"].kit.mounted, game["Ada"].turn, game.up) == (False, "waiting", ["Orc"])
    game.refuses(Ride(by="Ada", mount=False), saying="already on foot")


def test_the_squares_on_offer_are_the_free_ones_within_a_move():
    game = duel(quad("Ada"), quad("Orc")).set(move=5)
    for step in (LayMap(width=8, height=8), Set(target="Ada", square="A1"), Set(target="Orc", square="B1")):
        game.do(step)
    columns = moves.squares(game.encounter, SYSTEMS["quad"], game["Ada"])
    assert {letter: [offer.label for offer in own] for letter, own in columns.items()} == {"A": ["A2"], "B": ["B2"]}
