"""Moves along the line, and horses."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, Set
from rules.games.quad.movement import Move, Retrieve, Ride, Unhorse
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, Moved
from rules.model.round_events import TurnDeclared
from tests.support.game import ANN, BEA, GM, Game, duel, quad

QUAD = SYSTEMS["quad"]


def test_a_move_tells_how_far_it_went_and_what_is_left():
    game = duel(quad("Ada"), quad("Orc"), distance=50)
    game.do(Move(toward="Orc"), ANN)
    moved = game.event(Moved)
    assert (moved.feet, moved.gap, moved.to_weapon) == (30, 20, False)


def test_a_move_to_a_thrown_weapon_names_it_and_is_refused_once_there():
    game = duel(quad("Ada", weapon="Spear"), quad("Orc"), distance=20)
    game.refuses(Retrieve(), ANN, "has thrown nothing")
    game.do(Attack(target="Orc"), ANN, dice=[1, 6])
    game.do(Move(away_from="Ada"))
    game.do(Move(toward="Spear"), ANN)
    moved = game.event(Moved)
    assert (moved.other.name, moved.gap, moved.to_weapon) == ("Spear", 0, True)
    game.do(Pass())
    game.refuses(Move(toward="Spear"), ANN, "at Ada's feet")


@pytest.mark.parametrize(
    ("move", "saying"),
    [
        (Move(away_from="Ada"), "someone other than Ada"),
        (Move(toward="Orc"), "already beside Orc"),
        (Move(toward="Orc", away_from="Orc"), "not both"),
    ],
)
def test_a_move_that_leads_nowhere_is_refused(move, saying):
    duel(quad("Ada"), quad("Orc")).refuses(move, ANN, saying)


def test_with_no_enemy_in_sight_a_move_must_name_someone():
    game = Game("quad").add(quad("Ada"), ANN).add(quad("Orc"), hidden=True).begin()
    game.refuses(Move(), ANN, "Say whom")


def riders(**options):
    game = Game("quad", **options).add(quad("Ada", mounted=True), ANN).add(quad("Bo", mounted=True), BEA)
    return game.add(quad("Orc")).begin()


@pytest.mark.parametrize(
    ("named", "on_foot", "up"), [("Ada", ["Ada"], "Bo"), ("Bo", ["Bo"], "Ada"), ("Ada, Bo", ["Ada", "Bo"], "Ada")]
)
def test_a_gms_dismount_spends_a_turn_only_of_one_rider_who_is_up(named, on_foot, up):
    game = riders()
    game.do(Ride(by=named, mount=False))
    assert ([name for name in ("Ada", "Bo") if not game[name].kit.mounted], game.up) == (on_foot, [up])


def test_a_rider_who_cannot_act_is_unhorsed_by_the_gm():
    game = riders()
    game.do(Afflict(target="Ada", name="Dazed", skip=True))
    game.do(Ride(by="Ada", mount=False))
    assert not game["Ada"].kit.mounted


def test_mounting_takes_the_riders_own_turn_whoever_asks():
    game = riders()
    game.refuses(Ride(mount=True), ANN, "already on horseback")
    game.do(Unhorse(target="Ada, Bo"))
    game.refuses(Ride(mount=False), ANN, "already on foot")
    game.refuses(Ride(by="Bo", mount=True), saying="turn")
    game.do(Ride(by="Ada", mount=True))
    assert (game["Ada"].kit.mounted, game.up) == (True, ["Bo"])


@pytest.mark.parametrize(("user", "mount", "declared"), [(GM, False, False), (GM, True, True), (ANN, False, True)])
def test_in_a_declared_round_only_the_gms_unhorsing_happens_at_once(user, mount, declared):
    game = riders(pace="declared")
    if mount:
        game.do(Unhorse(target="Ada"))
    game.do(Ride(by="Ada", mount=mount), user)
    assert (bool(game.events(TurnDeclared)), game["Ada"].kit.mounted) == (declared, declared != mount)


def test_mount_is_offered_only_to_one_on_foot_who_has_a_horse():
    def offered(name):
        return "Mount" in [offer.label for offer in QUAD.offers(game.fight, game[name], None)]

    game = riders()
    game.do(Unhorse(target="Bo"))
    assert [offered(name) for name in ("Ada", "Bo", "Orc")] == [False, True, False]


@pytest.mark.parametrize(
    ("feet", "notes"), [(5, ["Orc is in melee, where the Bow is only a club"]), (6, ["Orc is 6 ft away"])]
)
def test_the_card_gives_a_distance_only_beyond_melee(feet, notes):
    game = duel(quad("Ada", weapon="Bow"), quad("Orc"))
    game.do(Set(target="Orc", position=feet))
    assert QUAD.situation(game.fight, game["Ada"], game["Orc"]) == notes


def test_a_gm_unhorses_a_rider_who_is_up_but_cannot_act():
    game = duel(quad("Ada", mounted=True), quad("Orc"))
    game.do(Afflict(target="Ada, Orc", name="Asleep", skip=True))
    game.passes(2)
    assert (game.up, game["Ada"].kit.mounted) == (["Ada"], True)
    game.do(Ride(by="Ada", mount=False))
    assert (game.up, game["Ada"].kit.mounted) == (["Ada"], False)


@pytest.mark.parametrize("feet", [None, 5])
def test_a_blow_in_melee_tells_its_distance_only_if_one_was_given(feet):
    game = duel(quad("Ada"), quad("Orc"), distance=0)
    game.do(Attack(target="Orc", distance=feet), dice=[1, 1])
    assert (game.event(Attacked).manner, game.event(Attacked).feet) == ("melee", feet)
