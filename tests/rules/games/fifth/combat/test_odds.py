"""The odds, where they hang on whose turn it is or on what keeps a target up."""

import pytest

from rules.games.fifth.model.monster import Trait
from rules.games.fifth.model.powers import Infliction
from tests.rules.games.fifth.combat.builders import (
    beast,
    flat,
    knowing,
    mage,
    power,
    sting,
    wielding,
)
from tests.rules.games.fifth.staging import staged
from tests.support.classes import Bout
from tests.support.fifth import FIFTH


def odds(game, by="Kit", target="Foe"):
    return FIFTH.attack_odds(game.table.settings, game.fight, game[by], game[target], True)[0]


@pytest.mark.parametrize(("turn", "attacks"), [("up", 1), ("waiting", 2)])
def test_they_are_of_what_is_left_of_this_turn_or_else_of_the_whole_of_the_next(turn, attacks):
    assert odds(staged(Bout(mage(attacks=2)), "Kit", {"made": ("Longsword",)}, turn=turn)).attacks == attacks


def test_radiance_that_does_no_damage_does_not_stop_undead_fortitude():
    """It hits 80% of the time. Only a critical hit allows no save, which is at DC 5 + 6."""
    zombie = beast(undead_fortitude=True).but(life=6)
    game = Bout(wielding(mage(), sting(damage=flat(6) + flat(0, "radiant"))), zombie)
    assert odds(game).drop == pytest.approx(0.05 + 0.75 * 0.5)


def test_endurance_counts_only_once_the_save_has_failed():
    zombie = beast(undead_fortitude=True, traits=(Trait(name="Relentless", does="endure", amount=20),)).but(life=6)
    found = odds(Bout(wielding(mage(attacks=2), sting(damage=flat(6))), zombie))
    assert (found.drop, found.drop_in_turn) == (pytest.approx(0), pytest.approx(0.425**2))


def test_using_a_spell_again_keeps_what_its_concentration_holds():
    zap = power(
        save="dex",
        damage=flat(10),
        inflicts=(Infliction(name="Restrained"),),
        concentration=True,
        again="action",
        rounds=10,
    )
    game = Bout(knowing(mage(), zap))
    game.cast("Zap", "Foe", 1, free=True)
    assert FIFTH.spell_odds(game.fight, game["Kit"], zap, game["Foe"]).hit == pytest.approx(1 - 0.4**2)
