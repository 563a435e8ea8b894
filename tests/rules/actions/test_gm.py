"""The GM's corrections."""

import pytest

from rules.actions.gm import Afflict, Damage, PlayNpcs, Set, Skip
from rules.actions.orders import ClearOrders, GiveOrder
from rules.model.events import Attacked, Corrected, LifeChanged, Passed, Revealed
from rules.model.order_events import OrderCancelled
from rules.model.table import Order
from tests.support.game import ANN, BEA, CY, GM, Game, any_game, skirmish, statblock


@pytest.mark.parametrize(
    ("given", "expected"),
    [({"life": 31}, (31, 31)), ({"life": 20, "max_life": 20}, (20, 20)), ({"max_life": 12}, (12, 12))],
)
def test_life_and_its_maximum_keep_in_step(given, expected):
    game = skirmish()
    game.do(Set(target="Aria", **given))
    assert (game["Aria"].life, game["Aria"].max_life) == expected


def test_the_channel_hears_of_a_foes_life_only_if_its_word_changes():
    game = skirmish()
    game.do(Set(target="Orc", life=20))
    assert not game.event(LifeChanged).secret and (game.event(Corrected).value, game.event(Corrected).secret) == (
        20,
        True,
    )
    game.do(Set(target="Orc", life=19))
    assert game.event(LifeChanged).secret and not game.events(Corrected)


def test_revealing_a_side_tells_only_of_those_who_were_hidden():
    game = skirmish().add(statblock("Shade"), hidden=True)
    game.do(Set(target="foes", hidden=False))
    assert game.event(Revealed).who.name == "Shade"


def test_a_hidden_fighter_gives_up_a_name_to_one_in_sight_and_takes_nobodys():
    game = skirmish().add(statblock("Shade"), hidden=True).add(statblock("Wisp"), hidden=True)
    game.refuses(Set(target="Wisp", name="Shade"), saying="already called Shade")
    game.do(Set(target="Wisp", name="WISP"))
    game.do(Set(target="Orc", name="Shade"))
    assert game.order == ["Aria", "Borin", "Shade", "Wolf", "Shade 2", "WISP"]


def test_a_standing_order_does_not_change_hands_and_its_player_is_told():
    game = skirmish()
    game.do(GiveOrder(order=Order(action="pass"), standing=True), ANN)
    assert ANN in game.do(Set(target="Aria", npc=True)).pings
    assert (game.table.standing, game.event(OrderCancelled).why, game.event(Corrected).value) == ({}, "handed", 0)
    game.do(Set(target="Aria", player=CY))
    assert game.event(Corrected).value == CY


def test_a_skip_with_a_name_leaves_the_rest_of_the_block_up():
    game = skirmish().set(order="blocks").begin()
    game.do(Skip(target="Borin"))
    assert game.event(Passed).skipped and game.up == ["Aria"]


@pytest.mark.parametrize(("passes", "round_reached"), [(0, 2), (1, 3)])
def test_with_no_player_standing_npcs_play_one_whole_round(passes, round_reached):
    game = Game("quint").add(statblock("Orc", dp=999)).add(statblock("Guard", dp=999), side="party")
    game.add(statblock("Borin"), BEA).begin().do(Set(target="Borin", status="dead"))
    game.passes(passes)
    game.do(PlayNpcs())
    assert game.fight.round == round_reached


def test_npcs_play_on_into_the_next_round_to_reach_a_player():
    game = Game("quint").add(statblock("Orc", hit=1)).add(statblock("Aria"), ANN).begin()
    game.do(Afflict(target="Aria", name="Stunned", skip=True, rounds=1))
    game.do(PlayNpcs())
    assert (game.fight.round, game.up) == (2, ["Aria"])


def test_a_run_of_npcs_follows_their_orders():
    game = Game("quint").add(statblock("Orc")).add(statblock("Aria"), ANN).begin()
    game.encounter = game.encounter.but(table=game.table.but(queued={game["Orc"].id: Order(action="pass")}))
    game.do(PlayNpcs(), dice=[])
    assert not game.events(Attacked) and game.up == ["Aria"]


@pytest.mark.parametrize(("fields", "private"), [({}, False), ({"hidden": True}, True), ({"does": "Hidden"}, True)])
def test_a_hidden_effect_keeps_its_command_private(fields, private):
    assert Afflict(target="Orc", name="Hex", **fields).private == private


@pytest.mark.parametrize(("user", "told"), [(GM, ["cleared"]), (ANN, [])])
def test_a_player_is_told_when_someone_else_clears_their_standing_order(user, told):
    game = skirmish()
    game.do(GiveOrder(order=Order(action="pass"), standing=True), ANN)
    game.do(ClearOrders(by="Aria"), user)
    assert (game.table.standing, [event.why for event in game.events(OrderCancelled)]) == ({}, told)


def test_a_side_takes_in_its_dead_only_to_stand_them_up():
    game = skirmish().begin()
    game.do(Set(target="Orc", status="dead"))
    game.do(Set(target="foes", life=5))
    assert game["Orc"].status == "dead"
    game.do(Set(target="foes", status="up"))
    assert game["Orc"].standing


def test_setting_the_life_of_one_who_has_fled_does_not_bring_them_back():
    game = skirmish().begin()
    game.do(Set(target="Orc", status="fled"))
    game.do(Set(target="Orc", life=5))
    assert (game["Orc"].life, game["Orc"].status) == (5, "fled")


def test_a_damage_type_of_ones_own_is_held_to_the_length_of_a_name():
    game = Game("any").add(any_game("Orc"))
    game.refuses(Damage(target="Orc", amount="1", damage_type="x" * 200), saying="characters")


@pytest.mark.parametrize(
    ("amount", "damage_type", "taken"),
    [("10 slashing", None, 6), ("10 Slashing damage", None, 6), ("10 slashing", "C", 7), ("10 falling", None, 10)],
)
def test_a_type_that_is_typed_with_the_amount_counts(amount, damage_type, taken):
    game = Game("quint").add(statblock("Knight", armour="2/4/3"))
    game.do(Damage(target="Knight", amount=amount, damage_type=damage_type))
    assert game["Knight"].life == 30 - taken
