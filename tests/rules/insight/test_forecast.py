"""The forecast, against the exact odds of duels."""

import io
import itertools
import math
from collections import Counter
from functools import cache
from types import SimpleNamespace

import pytest
from PIL import Image

from rules.actions.gm import Set
from rules.actions.mapping import LayMap
from rules.core.autoplay import autopilot
from rules.core.flow import turns
from rules.core.play import Actor, Play
from rules.dice import QuickDice
from rules.embeds.insight import forecast_card
from rules.embeds.pictures.chart import draw
from rules.games.quint.stances import TakeStance
from rules.games.registry import SYSTEMS
from rules.insight.forecast import Forecast, Risk, forecast, own_side, pooled
from rules.refusal import Refusal
from tests.support.game import ANN, Game, duel, quad, seeded, skirmish, statblock
from tests.support.limits import assert_fits


def run(game, most):
    return forecast(game.encounter, seeded(1), lambda: False, most)


def test_a_quad_duel():
    margins = [m for a, b in itertools.product(range(1, 7), repeat=2) if (m := a + 1 - b)]

    @cache
    def wins(own, other):
        if min(own, other) <= 0:
            return own > 0
        return sum(wins(own + min(m, 0), other - max(m, 0)) for m in margins) / len(margins)

    result = run(duel(quad("Ada", life=4, strength="good"), quad("Orc", life=9)), 1_000)
    assert abs(result.chance - wins(4, 9)) < result.margin < 0.035
    assert result.risks == (Risk(name="Ada", falls=result.runs - result.wins),)


def test_a_quint_duel():
    ours, theirs = 0.01 + 0.6 * 0.8, 0.7 * (1 - 0.31)  # a 100 always goes the player's way

    @cache
    def wins(own, other):
        """With Ada to act."""
        if own <= 0:
            return 0
        struck = sum(answered(own, other - die) for die in range(1, 11)) / 10
        return (ours * struck + (1 - ours) * theirs * hurt(own, other)) / (1 - (1 - ours) * (1 - theirs))

    def hurt(own, other):
        return sum(wins(own - die - 1, other) for die in range(1, 11)) / 10

    def answered(own, other):
        return 1 if other <= 0 else theirs * hurt(own, other) + (1 - theirs) * wins(own, other)

    game = duel(statblock("Ada", hit=60, defense=30, dp=12), statblock("Orc", hit=70, defense=20, dm=1, dp=10))
    result = run(game, 1_000)
    assert abs(result.chance - wins(12, 10)) < result.margin < 0.035


def test_a_sure_thing_takes_one_round_and_still_has_a_margin():
    result = run(duel(quad("Ada", weapon="Mace", weapon_value=50), quad("Orc")), 50)
    assert (result.chance, result.lengths, result.length(0.5)) == (1, {1: 50}, 1)
    assert result.margin == pytest.approx(0.071, abs=0.001)


def test_a_stalemate_is_bounded_and_reported():
    result = run(duel(statblock("Ada", armour="99"), statblock("Orc", armour="99")), 3)
    assert (result.stalemates, result.wins, result.lengths) == (3, 0, {})
    assert "3 of 3 were a stalemate" in forecast_card(result, SYSTEMS["quint"]).description


def test_it_stops_when_its_time_is_up_and_counts_only_whole_fights():
    turns = itertools.count()
    result = forecast(skirmish().encounter, seeded(), lambda: next(turns) > 300)
    assert 0 < result.runs == sum(result.lengths.values()) < 20


def test_it_needs_two_sides():
    with pytest.raises(Refusal, match="two sides"):
        run(Game("quad").add(quad("Ada"), ANN), 1)


@pytest.mark.parametrize("lengths", [{}, {1: 5}, dict.fromkeys(range(1, 101), 1)])
def test_the_largest_forecast_can_be_told_and_drawn(lengths):
    risks = tuple(Risk(name="Ж_" * 20, falls=n) for n in range(99))
    result = Forecast(
        side="party", runs=100, wins=0, stalemates=100 - sum(lengths.values()), lengths=lengths, risks=risks
    )
    assert_fits(forecast_card(result, SYSTEMS["quad"]))
    assert Image.open(io.BytesIO(draw(result, "Round"))).height < 1_200


def test_a_kept_defend_only_is_set_aside_and_the_card_says_so():
    game = duel(statblock("Ada", hit=200, dm=99), statblock("Orc", hit=0, defense=0))
    game.do(TakeStance(stance="defend", keep=True), ANN)
    result = forecast(game.encounter, seeded(), lambda: False, 50)
    assert result.chance == 1
    assert "Ada fighting normally" in forecast_card(result, SYSTEMS["quint"]).description


def test_shares_of_a_forecast_add_up_to_the_whole():
    game, dice = skirmish(), seeded(1)
    shares = [forecast(game.encounter, dice, lambda: False, runs) for runs in (7, 0, 13)]
    assert pooled(shares) == run(game, 20)


@pytest.mark.parametrize("on_a_map", [False, True])
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_fight_goes_the_same_way_whether_or_not_it_is_watched(system, on_a_map):
    game = Game(system.key)
    if on_a_map:
        game.do(LayMap(width=12, height=8))
    for number, (hero, foe) in enumerate(zip(list(system.ready_made)[-3:], list(system.foes)[-3:], strict=True)):
        game.add(hero, ANN + number).add(foe)
    game.begin()
    watched, unwatched = (Play(game.encounter, system, Actor(), seeded(2), now=0) for _ in range(2))
    unwatched.watched = False

    def state(play):
        return [f.but(dealt=0, taken=0, news=None, injury_chances=()) for f in play.fight.fighters], play.fight.grid

    while not watched.fight.decided and watched.fight.round < 10:
        for play in (watched, unwatched):
            autopilot.autopilot(play, play.fight.up[0])
            turns.advance(play)
        assert state(watched) == state(unwatched)
    assert any(fighter.taken for fighter in watched.fight.fighters)
    assert watched.events and not unwatched.events


@pytest.mark.parametrize("sides", [1, 6, 100])
def test_quick_dice_give_each_face_an_equal_share_of_their_source(sides):
    fractions = [(step + 0.5) / 300 for step in range(300)]
    dice = QuickDice(SimpleNamespace(random=iter([*fractions, 0.0, math.nextafter(1, 0)]).__next__))
    assert Counter(dice.roll(sides) for _ in fractions) == dict.fromkeys(range(1, sides + 1), 300 // sides)
    assert (dice.roll(sides), dice.roll(sides)) == (1, sides)


@pytest.mark.parametrize(("quantile", "rounds"), [(0.25, 2), (0.26, 3), (0.5, 3), (0.51, 7), (1, 7)])
def test_a_length_is_the_fewest_rounds_that_end_that_share_of_fights(quantile, rounds):
    result = Forecast(side="party", runs=4, wins=4, stalemates=0, lengths={7: 2, 2: 1, 3: 1}, risks=())
    assert result.length(quantile) == rounds


def test_with_no_party_it_is_for_the_side_that_has_players():
    game = Game("quad").add(quad("Orc"), side="reds").add(quad("Ada"), ANN, side="blues")
    assert own_side(game.fight) == game["Ada"].side


def test_it_tells_only_of_those_who_are_standing_and_of_their_own_sides_risks():
    game = Game("quint").add(statblock("Ada", hit=200, dm=99), ANN).add(statblock("Bo"), ANN + 1)
    game.add(statblock("Orc", defense=0)).begin().do(TakeStance(stance="defend", keep=True), ANN + 1)
    game.do(Set(target="Bo", status="fled"))
    result = run(game, 2)
    assert (result.risks, result.unbound) == ((Risk(name="Ada", falls=0),), ())


def test_a_length_counts_the_present_round_and_those_to_come():
    game = duel(statblock("Ada", hit=200, dm=20), statblock("Orc", hit=0, defense=0, dp=31))
    game.passes(4)
    assert (game.fight.round, run(game, 2).lengths) == (3, {2: 2})
