"""Which of the game's own buttons a fighter is offered."""

import pytest

from rules.actions.lifecycle import End
from tests.rules.games.fifth.staging import caused, staged, walled
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, Fight, hero, taught


def offers(game, verb, target="Foe"):
    """Each one's label, and the menu that it is in."""
    found = FIFTH.offers(game.fight, game["Kit"], game[target])
    return {offer.label: offer.menu for offer in found if offer.verb == verb}


def test_a_druid_is_offered_shapes_in_the_more_panel():
    shapes = offers(Bout(pc("Druid 2")), "feature")
    assert set(shapes.values()) == {"more"} and all(label.startswith("Wild Shape: ") for label in shapes)


@pytest.mark.parametrize(("square", "holds"), [("B1", ["Grapple Foe", "Shove Foe over", "Shove Foe back"]), ("C1", [])])
def test_a_grapple_or_a_shove_is_offered_within_reach(square, holds):
    assert list(offers(Bout(dummy("Kit"), squares=f"A1 {square}"), "wrestle")) == holds


@pytest.mark.parametrize(
    ("classes", "ground", "acted", "menus"),
    [
        ("Rogue 1", "cover", False, ["more"]),
        ("Rogue 1", "cover", True, []),
        ("Rogue 2", "cover", True, [None]),
        ("Rogue 2", "rough", False, []),
    ],
)
def test_hiding_needs_cover_and_an_action_or_a_quicker_way(classes, ground, acted, menus):
    game = walled(Bout(pc(classes), squares="A1 E1"), ground, (0, 0))
    staged(game, "Kit", {"acted": acted}, committed=acted)
    assert list(offers(game, "hide").values()) == menus


@pytest.mark.parametrize(("square", "helps"), [("B1", ["Help against Foe"]), ("C1", [])])
def test_help_is_offered_against_an_enemy_within_5_ft(square, helps):
    game = Bout(dummy("Kit"), ally=dummy("Pal"), squares=f"A1 A2 {square}")
    assert list(offers(game, "assist")) == helps


def test_another_weapon_that_reaches_the_target_comes_before_one_that_does_not():
    game = Bout(pc("Fighter 1", weapons=["Mace", "Longbow"]), squares="A1 J1")
    assert list(offers(game, "use")) == ["Use Longbow", "Use Mace"]


@pytest.mark.parametrize(("charmed", "uses"), [(False, ["Use Mace on Siren"]), (True, [])])
def test_one_who_cannot_move_is_offered_an_enemy_in_reach_but_not_their_charmer(charmed, uses):
    game = Bout(pc("Fighter 1", weapons=["Mace"]), dummy(), dummy("Siren"), squares="A1 J1 B1")
    if charmed:
        caused(game, "Kit", "Charmed", "Siren")
    assert list(offers(staged(game, "Kit", moved=30), "use")) == uses


def test_no_legendary_action_is_offered_on_the_card_that_ends_the_fight():
    game = Fight(hero(), "Unicorn")
    fighters = game.fight.fighters
    assert FIFTH.follow_ups(fighters, 0, [])
    assert FIFTH.follow_ups(fighters, 0, game.do(End()).events) == []


@pytest.mark.parametrize(("area", "leads"), [("60", True), ("15 cone", False)])
def test_a_cantrip_with_an_area_never_leads_the_card(area, leads):
    kit = taught(dummy("Kit"), "Flare", level=0, damage="4d6", range=area)
    assert bool(FIFTH.staple(Bout(kit)["Kit"])) == leads
