"""Which weapon Quad's autopilot takes, and when it closes in."""

import pytest

from rules.actions.deeds import Attack, Pass
from rules.actions.gm import Afflict, PlayNpcs
from rules.games.registry import SYSTEMS
from rules.model.events import Attacked, SpellCast
from tests.support.fifth import taught
from tests.support.game import ANN, Game, armed, quad
from tests.support.maps import on_map


def orc(*weapons, **options):
    sheet = quad("Orc", **options)
    for weapon in weapons:
        sheet = armed(sheet, weapon)
    return sheet


def facing(npc, feet, **ada):
    return Game("quad", distance=feet).add(npc).add(quad("Ada", **ada), ANN).begin()


def attacks(game):
    game.do(PlayNpcs())
    return [(event.manner, event.weapon) for event in game.events(Attacked)]


@pytest.mark.parametrize(
    ("weapons", "manner"), [(["Knife"], "melee"), (["Knife", "Club"], "thrown"), (["Knife", "Knife"], "thrown")]
)
def test_it_throws_any_weapon_but_its_last(weapons, manner):
    assert attacks(facing(orc(*weapons), 15)) == [(manner, "Knife")]


def test_a_weapon_on_the_ground_is_no_spare():
    game = facing(orc("Knife", "Spear"), 15)
    game.do(Attack(target="Ada"), dice=[1, 6])
    game.do(Pass(), ANN)
    assert attacks(game) == [("melee", "Spear")]


def test_its_last_weapon_is_thrown_at_one_whom_it_could_never_beat_in_melee():
    assert attacks(facing(orc("Knife"), 15, weapon="Mace", weapon_value=20)) == [("thrown", "Knife")]


def test_it_comes_into_throwing_range_of_such_a_foe():
    game = facing(orc("Knife"), 40, weapon="Mace", weapon_value=20)
    assert (attacks(game), game["Orc"].position) == ([], 10)


def test_at_5_ft_it_is_in_melee_and_does_not_move_in_hope_of_a_throw():
    game = facing(orc("Knife"), 5, weapon="Mace", weapon_value=20)
    assert (attacks(game), game["Orc"].position) == ([], 5)


# Two dice differ by 1 to 5 in 5, 4, 3, 2 and 1 ways of 36, which comes to 35 points each way.
@pytest.mark.parametrize(
    ("weapon", "feet", "does", "points"),
    [
        ("Club", 0, None, 56 - 20),
        ("Sling", 30, None, 56),  # a shot that loses costs nothing
        ("Club", 0, "+1 melee damage", 56 + 21 - 20),
        ("Sling", 30, "+1 melee damage", 56),
        ("Club", 30, None, 0),
    ],
)
def test_an_attack_promises_what_it_would_deal_less_what_it_would_take(weapon, feet, does, points):
    game = facing(orc(weapon), feet)
    game.do(Afflict(target="Orc", name="Mood", does=does))
    assert SYSTEMS["quad"].attack_promise(game.fight, game["Orc"], game["Ada"]) == pytest.approx(points / 36)


@pytest.mark.parametrize(
    ("bearer", "effect", "points"),
    [
        ("Ada", {"armour": 2}, 20 - 20),
        ("Ada", {"armour": 1}, 35 - 20),
        ("Orc", {"armour": 1}, 56 - 10),
        ("Ada", {"does": "+1 damage"}, 56 - 20 - 10),  # and a tie still hurts nobody
    ],
)
def test_its_promise_counts_the_effects_on_either_side(bearer, effect, points):
    game = facing(orc("Club"), 0)
    game.do(Afflict(target=bearer, name="Spell", **effect))
    assert SYSTEMS["quad"].attack_promise(game.fight, game["Orc"], game["Ada"]) == pytest.approx(points / 36)


@pytest.mark.parametrize(("plan", "points"), [(".....", 56), ("..#..", 0)])
def test_a_shot_promises_nothing_through_a_wall(plan, points):
    game = on_map(plan).add(orc("Sling"), square="A1").add(quad("Ada"), ANN, square="E1").begin()
    assert SYSTEMS["quad"].attack_promise(game.fight, game["Orc"], game["Ada"]) == pytest.approx(points / 36)


@pytest.mark.parametrize(("armour", "spells"), [(0, 0), (5, 1)])
def test_it_turns_to_a_spell_against_conjured_armour(armour, spells):
    game = facing(taught(orc("Sling"), "Sting", damage="1"), 30)
    game.do(Afflict(target="Ada", name="Stoneskin", armour=armour))
    game.do(PlayNpcs())
    assert (len(game.events(SpellCast)), len(game.events(Attacked))) == (spells, 1 - spells)
