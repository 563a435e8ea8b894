"""Whom a spell can reach, and whom it is best cast on."""

import pytest

from rules.actions.casting import Cast
from rules.games.fifth.combat import areas
from rules.games.fifth.model.powers import Area
from rules.games.fifth.model.spell import FifthSpell
from rules.grid.board import spot
from tests.rules.games.fifth.combat.builders import (
    FALLEN,
    flat,
    knowing,
    mage,
    names,
    power,
    spell_of,
)
from tests.rules.games.fifth.staging import caused, play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH, taught


def trio(sheet, squares=None):
    return Bout(sheet, dummy("Ash"), dummy("Bog"), dummy("Cur"), squares=squares)


def plan(game, spell, favourite=None):
    return areas.plan(
        game.fight, play_of(game).public, game["Kit"], spell_of(game, spell), favourite and game[favourite]
    )


def by_default(game, spell):
    return names(FIFTH.default_targets(play_of(game), game["Kit"], spell_of(game, spell), {}))


@pytest.mark.parametrize(
    ("classes", "feature", "allowed"), [("Paladin 1", "Lay on Hands", True), ("Bard 1", "Bardic Inspiration", False)]
)
def test_a_feature_may_be_for_its_user_unless_it_is_for_another(classes, feature, allowed):
    game = Bout(pc(classes))
    assert FIFTH.may_target(game.fight, game["Kit"], spell_of(game, feature), game["Kit"]) == allowed


@pytest.mark.parametrize(("automated", "wasted"), [("wholly", True), ("partly", False)])
def test_healing_that_does_more_than_is_automated_is_never_wasted(automated, wasted):
    assert FIFTH.is_wasted(power(helpful=True, amount="5", automated=automated), Bout(mage())["Kit"]) == wasted


def test_preserve_life_is_for_all_who_are_hurt_or_else_for_its_user():
    game = Bout(pc("Cleric 2"), ally=dummy("Pal"))
    assert by_default(game, "Preserve Life") == ["Kit"]
    staged(staged(game, "Kit", life=1), "Pal", life=1)
    assert sorted(by_default(game, "Preserve Life")) == ["Kit", "Pal"]


def test_a_spell_with_no_figures_may_be_cast_on_anyone():
    game = Bout(knowing(mage(), FifthSpell(name="Whim")))
    assert areas.in_range(game.fight, game["Kit"], spell_of(game, "Whim").power, game["Foe"])


@pytest.mark.parametrize(("square", "allowed"), [("M1", True), ("N1", False)])
def test_an_area_is_aimed_as_far_as_its_range(square, allowed):
    game = Bout(mage("Shatter"), squares="A1 A2")
    assert areas.can_aim(game.fight, game["Kit"], spell_of(game, "Shatter").power, spot(square)) == allowed


@pytest.mark.parametrize(("slots", "options", "level"), [("0 0 1", {}, 3), ("0 0 1", {"uses": 1}, 1), ("0", {}, 1)])
def test_a_tap_casts_at_the_lowest_slot_only_if_it_takes_one(slots, options, level):
    game = Bout(taught(mage(slots=slots), "Magic Missile", **options))
    cast, at = areas.power_now(game["Kit"], spell_of(game, "Magic Missile"))
    assert (at, cast.shots) == (level, 2 + level)


@pytest.mark.parametrize(("favourite", "chosen"), [(None, "Bog"), ("Ash", "Ash"), ("Cur", "Cur")])
def test_a_plan_is_for_the_favourite_or_else_the_nearest(favourite, chosen):
    assert names(plan(trio(mage("Fire Bolt"), "A1 H1 C3 A9"), "Fire Bolt", favourite).targets) == [chosen]


def test_a_plan_passes_over_whom_it_cannot_affect_unless_there_is_nobody_else():
    assert names(plan(Bout(mage("Hold Person"), "Zombie", dummy()), "Hold Person").targets) == ["Foe"]
    futile = plan(Bout(mage("Hold Person"), "Zombie"), "Hold Person")
    assert (futile.promise, names(futile.targets)) == (0, ["Zombie"])


def test_an_area_is_planned_where_it_catches_most():
    found = plan(trio(mage("Shatter"), "A1 A6 J1 K1"), "Shatter")
    assert (names(found.targets), found.options) == (["Bog", "Cur"], {"at": "J1"})


def test_an_area_with_a_count_of_targets_picks_them_and_is_not_aimed():
    zap = power(feet=60, area=Area("sphere", 20), targets=2, damage=flat(5))
    found = plan(trio(knowing(mage(), zap), "A1 H1 I1 J1"), "Zap")
    assert (names(found.targets), found.options) == (["Ash", "Bog"], {})


@pytest.mark.parametrize(("rising", "promise"), [(True, 10), (False, 5)])
def test_the_fallen_count_in_an_area_only_if_they_would_rise(rising, promise):
    zap = power(feet=60, area=Area("sphere", 5), targets=0, damage=flat(5, "fire"))
    game = Bout(knowing(mage(), zap), dummy(), dummy("Bog"), squares="A1 H1 I1")
    assert plan(staged(game, "Bog", in_kit={"rising": rising}, **FALLEN), "Zap").promise == promise


def test_an_area_is_neither_planned_nor_aimed_where_it_would_catch_the_casters_charmer():
    game = caused(trio(mage("Shatter"), "A1 A6 J1 K1"), "Kit", "Charmed", by="Cur")
    assert names(plan(game, "Shatter").targets) == ["Ash"]
    game.refuses(Cast(spell="Shatter", options={"at": "J1"}), saying="cannot harm")
    offered = FIFTH.centres(game.fight, game.fight.fighters, game["Kit"], spell_of(game, "Shatter"))
    assert offered and not any("Cur" in names(centre.caught) for centre in offered)


def test_an_area_around_the_caster_spares_their_charmer():
    aura = power(feet=0, area=Area("around", 15), targets=0, damage=flat(5))
    game = caused(trio(knowing(mage(), aura), "A1 A2 B1 K1"), "Kit", "Charmed", by="Ash")
    assert names(plan(game, "Zap").targets) == ["Bog"]
