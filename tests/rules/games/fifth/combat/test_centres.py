"""The squares that are offered for an area."""

import pytest

from rules.choices.spells import at_centre
from rules.games.fifth.combat import (
    centres,
)
from rules.games.fifth.model.powers import Area
from tests.rules.games.fifth.combat.builders import (
    flat,
    knowing,
    mage,
    names,
    power,
    remarks,
    spell_of,
)
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH


def offered(game, spell):
    return FIFTH.centres(game.fight, game.fight.fighters, game["Kit"], spell_of(game, spell))


@pytest.mark.parametrize("square", ["H8", "K3", "C12"])
def test_a_lone_enemy_is_at_the_centre(square):
    [centre] = offered(Bout(mage("Shatter"), squares=f"A1 {square}"), "Shatter")
    assert (centre.square, names(centre.caught)) == (square, ["Foe"])


@pytest.mark.parametrize(("square", "centres"), [("O1", 1), ("P1", 0)])
def test_an_area_reaches_past_its_range_by_its_radius(square, centres):
    assert len(offered(Bout(mage("Shatter"), squares=f"A1 {square}"), "Shatter")) == centres


def test_a_spell_for_any_number_with_no_area_has_none():
    assert offered(Bout(knowing(mage(), power(feet=30, targets=0, damage=flat(1))), squares="A1 C1"), "Zap") is None


def test_one_target_is_never_too_scattered_for_an_area():
    game = Bout(mage("Shatter"), squares="A1 Z1")
    assert centres.could_hold(game.fight, game["Kit"], spell_of(game, "Shatter").power, [game["Foe"]])


@pytest.mark.parametrize(("square", "said"), [("I1", False), ("A9", True)])
def test_typed_targets_that_no_area_holds_are_remarked_on(square, said):
    zap = power(feet=60, area=Area("sphere", 5), targets=0, damage=flat(5))
    game = Bout(knowing(mage(), zap), dummy(), dummy("Bog"), squares=f"A1 H1 {square}")
    game.cast("Zap", "Foe, Bog")
    assert ("no one area" in remarks(game)) == said


def test_the_first_square_spares_a_friend():
    game = Bout(
        mage("Shatter"),
        dummy(),
        dummy("Bog"),
        dummy("Cur"),
        dummy("Dun"),
        ally=dummy("Pal", immunities="thunder"),
        squares="A1 H8 F8 J8 H6 H10",
    )
    first, second, *_ = (names(centre.caught) for centre in offered(game, "Shatter"))
    assert ("Pal" in first, sorted(second)) == (False, ["Bog", "Cur", "Dun", "Foe", "Pal"])


def test_a_friend_whom_the_caster_will_spare_is_no_reason_to_aim_elsewhere():
    wizard = pc("Wizard 5", spells=["Fireball"], slots="4 3 2", casting="int")
    game = Bout(wizard, dummy(), dummy("Other"), ally=dummy("Pal"), squares="B18 H3 G3 I3")
    best = offered(game, "Fireball")[0]
    assert (names(best.caught), names(best.spared)) == (["Foe", "Other"], ["Pal"])
    assert at_centre(game["Kit"], spell_of(game, "Fireball"), best).about == "Catches Foe and Other, and spares Pal"
