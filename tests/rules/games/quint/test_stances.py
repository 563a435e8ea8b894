"""What the cards offer and say of a stance, and when one comes too late."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.orders import GiveOrder
from rules.games.quint.kit import QuintKit
from rules.games.quint.stances import StanceTaken, TakeStance, applies_at_once
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked
from rules.model.spell import Spell
from rules.model.table import Button, Order
from rules.refusal import Refusal
from tests.support.game import ANN, Game, duel, statblock

QUINT = SYSTEMS["quint"]


def orc_first(**options):
    return (
        Game("quint", **options)
        .add(statblock("Orc", attacks=2))
        .add(statblock("Ada"), ANN)
        .add(statblock("Wolf"))
        .begin()
    )


def offers(game, name):
    return {offer.label: offer.menu for offer in QUINT.offers(game.fight, game[name], None)}


def tap(game, stance):
    return QUINT.answer("stance", stance, Button(1, game.encounter.version, game["Ada"].id))


@pytest.mark.parametrize(
    ("kit", "tags", "bars_turn", "bars_every_turn"),
    [
        (QuintKit(), [], None, False),
        (QuintKit(stance="defend"), ["Defend Only"], "Defend Only", False),
        (QuintKit(stance="defend", guarding=True), ["Defend Only"], None, False),
        (QuintKit(booked="defend"), ["Defend Only next quint"], None, False),
        (QuintKit(booked="defend", keep=True), ["Defend Only next quint"], None, True),
        (QuintKit(stance="attack", booked="attack", keep=True), ["Attack Only, kept"], None, False),
    ],
)
def test_what_a_stance_shows_and_bars(kit, tags, bars_turn, bars_every_turn):
    assert (kit.tags(), kit.bars_turn, kit.bars_every_turn) == (tags, bars_turn, bars_every_turn)


@pytest.mark.parametrize("kit", [QuintKit(defended=True), QuintKit(stance_used=True), QuintKit(stance="attack")])
def test_a_new_quint_forgets_the_last(kit):
    assert kit.next_round() == QuintKit()


@pytest.mark.parametrize("stance", ["defend", "attack"])
def test_between_two_attacks_it_is_too_late_for_any_stance(stance):
    game = orc_first()
    assert applies_at_once(game.fight, game["Orc"], stance)
    game.do(Attack(target="Ada"), dice=[99])
    assert not applies_at_once(game.fight, game["Orc"], stance)


def test_a_guard_from_the_last_quint_that_meets_a_blow_leaves_this_quints_choice_open():
    game = orc_first()
    game.do(Pass())
    game.do(TakeStance(stance="defend"), ANN)
    game.do(Pass())
    game.do(Attack(target="Ada"), dice=[1, 1])
    game.do(TakeStance(stance="normal"), ANN)
    assert (game.event(StanceTaken).booked, game["Ada"].kit.stance) == (False, "normal")


def test_fighting_normally_is_never_kept():
    game = orc_first()
    game.do(TakeStance(stance="normal", keep=True), ANN)
    assert not game["Ada"].kit.keep


def test_a_missed_deadline_leaves_a_booking_that_is_not_a_kept_attack_only():
    game = orc_first(pace="post")
    game.do(TakeStance(stance="attack"), ANN)
    game.do(Attack(target="Ada"), dice=[1, 1])
    game.do(TakeStance(stance="defend", keep=True), ANN)
    game.do(Pass())
    game.expire(dice=[])
    assert game["Ada"].kit.bars_every_turn


@pytest.mark.parametrize(("blow", "booked"), [([99], False), ([1, 1], True)])
def test_a_second_tap_for_the_same_stance_is_refused_whether_it_was_taken_or_booked(blow, booked):
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Attack(by="Orc", target="Ada", free=True), dice=blow)
    game.do(tap(game, "attack"), ANN)
    assert game.event(StanceTaken).booked == booked
    game.refuses(tap(game, "attack"), ANN, "already chosen Attack Only")


def test_what_is_booked_is_not_offered_again_and_can_be_taken_back():
    game = duel(statblock("Ada"), statblock("Orc"))
    game.do(Pass(), ANN)
    assert list(offers(game, "Ada")) == ["Defend Only next quint", "Attack Only next quint"]
    game.do(TakeStance(stance="attack"), ANN)
    assert list(offers(game, "Ada")) == ["Defend Only next quint", "Fight normally next quint"]


@pytest.mark.parametrize(
    ("player", "spells", "in_the_panel"),
    [(ANN, 0, []), (ANN, 1, ["Attack Only"]), (None, 0, ["Attack Only"]), (None, 1, ["Defend Only", "Attack Only"])],
)
def test_spells_and_the_autoplay_button_each_push_a_stance_into_the_panel(player, spells, in_the_panel):
    ada = statblock("Ada").but(spells=(Spell(name="Zap"),) * spells)
    game = Game("quint").add(ada, player, "party").add(statblock("Orc")).begin()
    assert [label for label, menu in offers(game, "Ada").items() if menu] == in_the_panel


@pytest.mark.parametrize(("action", "stance"), [("attack", "defend"), ("defend", "attack")])
def test_an_order_cannot_ask_for_what_its_stance_forbids(action, stance):
    QUINT.check_order(Order(action=action, stance=action))
    with pytest.raises(Refusal, match=f"does not allow an order to {action}"):
        QUINT.check_order(Order(action=action, stance=stance))


def test_an_orders_attack_only_is_left_out_after_a_defense_roll():
    game = orc_first()
    game.do(GiveOrder(order=Order(action="attack", stance="attack"), target="Orc"), ANN)
    game.do(Attack(target="Ada"), dice=[1, 1])
    game.do(Pass(), dice=[51])
    assert (game.up, game["Ada"].kit.stance) == (["Wolf"], "normal")


def test_stances_are_refused_in_other_games():
    game = Game("quad").add(SYSTEMS["quad"].ready_made[0], ANN)
    game.refuses(TakeStance(stance="defend"), ANN, "belong to the quint game")


@pytest.mark.parametrize(("booked", "freed"), [("defend", None), ("attack", "attack")])
def test_a_forecast_drops_only_a_kept_defend_only(booked, freed):
    ada = orc_first()["Ada"].but(kit=QuintKit(booked=booked, keep=True))
    assert QUINT.free_to_fight(ada).kit.booked == freed


@pytest.mark.parametrize(("stance", "told"), [("normal", None), ("attack", "attack")])
def test_only_an_attack_in_attack_only_is_told_as_one_and_commits_to_it(stance, told):
    game = duel(statblock("Ada", attacks=2), statblock("Orc"))
    if told:
        game.do(TakeStance(stance=stance), ANN)
    game.do(Attack(target="Orc"), ANN, dice=[99])
    assert (game.event(Attacked).stance, game["Ada"].kit.stance_used) == (told, bool(told))
