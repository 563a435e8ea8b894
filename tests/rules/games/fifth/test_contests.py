"""Grappling, shoving and hiding; and what a grapple, Heroism, Blur and Fireball must not outlast or overlook."""

import pytest

from rules.actions.casting import Cast, Dismiss
from rules.actions.gm import Heal
from rules.actions.moving import Walk
from rules.games.fifth.actions import Escape, Hide, Wrestle, named_deed
from rules.games.fifth.combat.state import kit_of
from tests.rules.games.fifth.staging import walled
from tests.support.classes import Bout, dummy, pc
from tests.support.game import ANN, GM


@pytest.mark.parametrize(
    ("hold", "theirs", "effects", "square"),
    [
        ("grapple", 12, ["Grappled"], "B1"),
        ("grapple", 13, [], "B1"),
        ("shove", 1, ["Prone"], "B1"),
        ("push", 1, [], "C1"),
    ],
)
def test_a_contest_takes_one_attack_and_a_tie_changes_nothing(hold, theirs, effects, square):
    fight = Bout(pc("Fighter 5"), squares="A1 B1")
    fight.do(Wrestle(hold=hold), ANN, [10, theirs])
    assert (fight.effects("Foe"), fight["Foe"].square, fight["Kit"].attacks_made, fight.up) == (
        effects,
        square,
        1,
        ["Kit"],
    )


def test_what_cannot_be_grappled_is_refused():
    Bout(pc("Fighter 1"), "Hill Giant").refuses(Wrestle(hold="grapple"), ANN, "too large")
    Bout(pc("Fighter 1"), "Shadow").refuses(Wrestle(hold="grapple"), ANN, "cannot be")
    Bout(pc("Fighter 1"), squares="A1 C1").refuses(Wrestle(hold="shove"), ANN, "within 5 ft")


def test_a_grapple_ends_with_an_escape_or_with_distance():
    fight = Bout(pc("Fighter 1"))
    fight.do(Wrestle(hold="grapple"), ANN, [10, 1])
    fight.do(Escape(), GM, [13])
    assert fight.effects("Foe") == []
    fight = Bout(pc("Fighter 1"), squares="B1 C1")
    fight.do(Wrestle(hold="grapple"), ANN, [10, 1])
    fight.do(Walk(to="A1"), ANN, [1])
    assert fight.effects("Foe") == []


def test_a_long_reach_keeps_its_hold():
    fight = Bout(pc("Fighter 1"), "Giant Octopus", squares="A1 D1")
    fight.strike("Giant Octopus", "Kit", 19, 1, 1)
    assert "Grappled" in fight.effects("Kit")


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("Grapple the Orc", Wrestle(hold="grapple", target="Orc")),
        ("shove Goblin 2 back", Wrestle(hold="push", target="Goblin 2")),
        ("shove prone", Wrestle(hold="shove")),
        ("I hide.", Hide()),
        ("hide the key", None),
    ],
)
def test_they_can_be_typed(typed, action):
    assert named_deed(typed) == action


def test_hiding_gives_one_attack_advantage():
    fight = Bout(pc("Rogue 2", weapon="Shortbow"), dummy(skills="perception +4"))
    fight.do(Hide(), ANN, [10])
    assert fight.round().effects("Kit") == []
    fight.do(Hide(), ANN, [11])
    fight.attack("Foe", 1, 10, 1, 6)
    assert (fight.lost(), fight.effects("Kit")) == (10, [])
    fight.attack("Kit", 1)
    fight.refuses(Hide(), ANN, "nowhere to hide")


def test_on_a_map_hiding_needs_cover():
    fight = Bout(pc("Fighter 1"), squares="A1 F1")
    fight.refuses(Hide(), ANN, "Move into cover")
    walled(fight, "cover", (0, 0)).do(Hide(), ANN, [10])
    assert fight.effects("Kit") == ["Hiding"] and kit_of(fight["Kit"]).turn.acted


@pytest.mark.parametrize(("other", "left"), [(None, 0), ("9", 9)])
def test_heroisms_temporary_hit_points_go_with_it(other, left):
    fight = Bout(pc("Bard 1", spells=["Heroism"]), ally=dummy("Pal"))
    fight.cast("Heroism", "Pal")
    while fight.up != ["Pal"]:
        fight.passes()
    assert kit_of(fight["Pal"]).temporary == 3
    if other:
        fight.do(Heal(target="Pal", amount=other, temporary=True))
    fight.do(Dismiss(), ANN)
    assert kit_of(fight["Pal"]).temporary == left


@pytest.mark.parametrize(("foe", "dice"), [("Orc", [1, 1]), ("Giant Bat", [1])])
def test_blur_is_nothing_to_blindsight(foe, dice):
    fight = Bout(pc("Wizard 3"), foe).give("Kit", "Blur")
    fight.strike(foe, "Kit", *dice)
    assert ("disadvantage" in fight.told) == (len(dice) == 2)


@pytest.mark.parametrize(
    ("spell", "walls", "caught"),
    [("Fireball", [(8, 4)], True), ("Fireball", [(8, row) for row in range(20)], False), ("Shatter", [(8, 4)], False)],
)
def test_fireball_spreads_round_a_pillar_but_not_through_a_wall(spell, walls, caught):
    fight = walled(Bout(pc("Wizard 5"), squares="A5 J5"), "wall", *walls)
    fight.do(Cast(spell=spell, options={"at": "H5"}))
    assert bool(fight.lost()) == caught
