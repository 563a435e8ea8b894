"""A foe's life, given as they are added."""

import pytest

from rules.actions.arrivals import AddFoes, Join, PlayPlan, Reinforce, Rename
from rules.actions.deeds import Leave
from rules.actions.gm import Damage, Set
from rules.actions.lifecycle import Open
from rules.actions.table import Configure
from rules.games.registry import SYSTEMS
from rules.model.events import Mustered
from rules.model.plan import Plan
from rules.refusal import Refusal
from tests.support.game import ANN, BEA, GM, Game, any_game, quad, skirmish, statblock
from tests.support.maps import field, on_map


@pytest.mark.parametrize("system", ["quad", "quint", "5e"])
def test_life_changes_nothing_else_about_a_stock_foe(system):
    game, sheet = Game(system), SYSTEMS[system].foes[0]
    game.do(AddFoes(foe=sheet.name, count=2, options={"life": 77}))
    assert [(f.life, f.max_life, f.sheet) for f in game.fight.fighters] == [(77, 77, sheet)] * 2


def test_life_that_is_given_is_not_rolled():
    game = Game("5e")
    game.do(Configure(changes={}, options={"foe_hp": "rolled"}))
    game.do(AddFoes(foe="Goblin", options={"life": 7}), dice=[])
    assert game["Goblin"].life == 7


def test_dice_say_how_many_come():
    game = Game("quad")
    game.do(AddFoes(foe="Goblin", count="1d4+1"), dice=[2])
    assert (game.event(Mustered).result.total, game.order) == (3, ["Goblin 1", "Goblin 2", "Goblin 3"])


@pytest.mark.parametrize(
    ("system", "foe", "why"),
    [
        ("5e", "undead", "“undead” could be .*Zombie.* Say which"),
        ("5e", "elemental", "no stock foe or sheet called “elemental”. Choose from Air Elemental"),
        ("quint", "guard", "no stock foe or sheet called “guard”. Choose from Town Guard or Elite Guard.*character.$"),
        ("quint", "Thug", "Thug is a quad sheet, and this is a quint fight"),
        ("any", "Blob", "Or give life too, for a new one"),
    ],
)
def test_a_foe_that_is_not_on_offer_is_refused_with_what_was_likely_meant(system, foe, why):
    Game(system).refuses(AddFoes(foe=foe, own_sheets=(quad("Thug"),)), saying=why)


def test_only_a_quick_sheets_values_can_be_given_with_a_foe():
    game = Game("any")
    game.refuses(AddFoes(foe="Blob", options={"life": 5, "dx": 9}), saying="belongs on a sheet")
    game.do(AddFoes(foe="Blob", own_sheets=(any_game("Blob"),), options={"armour": 2}))
    assert (game["Blob"].life, game["Blob"].sheet.armour) == (30, 2)


def withdrawn(game):
    game.add(quad("Aria"), ANN).do(Damage(target="Aria", amount="5"))
    game.do(Leave(), ANN)
    return game


def test_one_who_withdrew_comes_back_hurt_where_they_ask_to():
    game = withdrawn(Game("quad"))
    game.do(Join(sheet=quad("Aria"), side="Rebels", position=15, initiative=7), ANN)
    aria = game["Aria"]
    assert (aria.life, aria.side.lower(), aria.position, aria.initiative) == (15, "rebels", 15, 7)
    game = withdrawn(on_map(field()))
    game.do(Join(sheet=quad("Aria"), square="G2"), ANN)
    assert (game["Aria"].life, game["Aria"].square) == (15, "G2")


def test_nobody_else_comes_back_in_their_place():
    game = withdrawn(Game("quad"))
    game.refuses(Join(sheet=statblock("Aria")), ANN, "another game")
    game.add(quad("Aria"), BEA).add(quad("Mira"), ANN)
    assert [fighter.life for fighter in game.fight.fighters] == [20, 20]


def test_a_player_renames_only_a_fighter_that_they_joined_with():
    game = skirmish().add(statblock("Shade"), hidden=True)
    game.do(Set(target="Orc", player=ANN))
    for was in ("Borin", "Orc"):
        game.refuses(Rename(was=was, name="Kit"), ANN, f"not joined this fight as {was}")
    game.refuses(Rename(was="Aria", name="wolf"), ANN, "already called Wolf")
    game.do(Rename(was="aria", name="Shade"), ANN)
    assert (game.order[0], game["Shade"].sheet.name, game.order[-1]) == ("Shade", "Shade", "Shade 2")


def plan_of(game):
    return Plan(name="Ambush", fight=game.fight)


def test_a_plan_must_be_of_this_game_and_have_someone_in_it():
    other = plan_of(skirmish())
    Game("quad").refuses(PlayPlan(plan=other), saying="That plan is for quint")
    Game("quad").refuses(PlayPlan(plan=plan_of(Game("quad"))), saying="nobody in it")
    with pytest.raises(Refusal, match="That plan is for quint"):
        Game("quad", plan=other)


def test_each_card_plays_its_wave_once_and_each_wave_is_its_own_pack():
    plan, game = plan_of(Game("quad").add(quad("Orc"), count=2, together=True)), Game("quad")
    for card in (7, 8, None, None):
        game.do(PlayPlan(plan=plan, card=card))
    game.refuses(PlayPlan(plan=plan, card=7), saying="already come")
    assert [fighter.pack for fighter in game.fight.fighters] == [1, 1, 3, 3, 5, 5, 7, 7]


@pytest.mark.parametrize("as_a_wave", [True, False])
def test_a_plans_foes_take_the_fights_distance_unless_they_were_placed(as_a_wave):
    plan = plan_of(Game("quad", distance=20).add(quad("Orc")).add(quad("Sniper"), position=90))
    game = Game("quad", distance=50, plan=None if as_a_wave else plan)
    if as_a_wave:
        game.do(PlayPlan(plan=plan))
    assert (game["Orc"].position, game["Sniper"].position) == (50, 90)


@pytest.mark.parametrize(("height", "holds"), [(5, True), (6, False)])
def test_a_waves_squares_hold_only_on_a_map_of_the_same_size(height, holds):
    game = on_map(field(height=height))
    game.do(PlayPlan(plan=plan_of(on_map(field()).add(quad("Orc"), square="A1"))))
    assert (game["Orc"].square == "A1") == holds


def test_a_fight_opened_against_a_list_takes_its_first_plan_for_its_own():
    plan, goblin = plan_of(on_map(field()).add(quad("Orc"))), AddFoes(foe="Goblin")
    opening = Open(system="quad").against(Reinforce(arrivals=(goblin, PlayPlan(plan=plan), PlayPlan(plan=plan))))
    game = Game("quad", opening=opening)
    assert game.fight.grid and sorted(game.order) == ["Goblin", "Orc", "Orc 2"]


@pytest.mark.parametrize("hidden", [True, False])
def test_opening_against_hidden_foes_is_private(hidden):
    foes = Reinforce(arrivals=(AddFoes(foe="Ogre"), AddFoes(foe="Goblin", hidden=hidden)))
    assert Open(system="quad").against(foes).private == hidden


def test_a_foe_follows_the_gms_sheet_only_if_it_came_from_one():
    game = skirmish()
    game.do(AddFoes(foe=SYSTEMS["quint"].foes[0].name, name="Stock"))
    assert [game[name].follows_sheet_of(GM) for name in ("Orc", "Stock")] == [True, False]
