"""Which wards are worth trying, and what a readied action holds."""

import pytest

from rules.actions.casting import Cast
from rules.actions.deeds import Attack
from rules.actions.reacting import Ready
from rules.dice import Part
from rules.games.fifth.combat import economy
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import SpellCast, Versus
from tests.rules.games.fifth.combat.builders import FALLEN, attacked, flat, knowing, mage, power
from tests.rules.games.fifth.staging import caused, play_of, staged
from tests.support.classes import Bout, dummy, pc
from tests.support.fifth import FIFTH
from tests.support.game import ANN


@pytest.mark.parametrize(
    ("ward", "rolled", "short"),
    [
        (FifthSpell(name="Shield"), 14, False),
        (FifthSpell(name="Shield"), 15, True),
        (FifthSpell(name="Haste"), 12, True),
        (FifthSpell(name="Guard", defense=2), 11, False),
        (FifthSpell(name="Guard", defense=2), 12, True),
        (FifthSpell(name="Guard", defense=2, does="resists slashing"), 20, False),
    ],
)
def test_a_ward_falls_short_of_a_roll_that_reaches_the_raised_ac(ward, rolled, short):
    working = Versus(label="To hit", parts=(Part("d20", rolled),), against="AC", mark=(Part("AC", 10),), success=True)
    assert FIFTH.defense_falls_short(ward, [working]) == short


@pytest.mark.parametrize(("changes", "asked"), [({}, True), ({"hidden": True}, False), (FALLEN, False)])
def test_a_rebuke_is_only_for_one_who_is_standing_in_the_open(changes, asked):
    game = staged(Bout(mage(), dummy(spells=["Hellish Rebuke"])), "Kit", **changes)
    FIFTH.answer_harm(play := play_of(game), game["Foe"], game["Kit"], 5)
    assert any(isinstance(event, SpellCast) for event in play.events) == asked


def test_readying_a_spell_that_still_lasts_takes_no_slot_and_does_not_end_it():
    game = Bout(mage("Flame Blade"))
    game.cast("Flame Blade", "Foe", 2, free=True)
    game.do(Ready(when="attacks", spell="Flame Blade"), ANN)
    assert (game.effects("Kit"), economy.slots_left(game["Kit"])[1]) == (["Flame Blade"], 1)


def test_a_readied_attack_is_not_made_on_their_charmer():
    game = Bout(mage())
    game.do(Ready(when="attacks"), ANN)
    caused(game, "Kit", "Charmed", by="Foe").do(Attack(target="Kit"))
    assert attacked(game) == ["Kit"]


@pytest.mark.parametrize(
    ("foe", "name", "target", "sets_off"),
    [
        (dummy(spells=["Bless"], slots="2"), "Bless", "Foe", True),
        (knowing(dummy(), FifthSpell(name="Whim")), "Whim", None, True),
        (knowing(dummy(), power(feet=30, damage=flat(1))), "Zap", "Kit", False),
        (pc("Fighter 2", name="Foe"), "Second Wind", "Foe", False),
        (pc("Barbarian 2", name="Foe"), "Rage", None, False),
    ],
)
def test_only_a_spell_sets_off_what_was_readied_for_a_casting(foe, name, target, sets_off):
    game = staged(Bout(mage(), foe), "Foe", life=50)
    game.do(Ready(when="casts"), ANN)
    game.do(Cast(spell=name, target=target))
    assert attacked(game) == ["Foe"] * sets_off


def test_using_a_spell_that_still_lasts_is_no_casting():
    game = Bout(mage(), dummy(spells=["Spiritual Weapon"], slots="2 2"))
    game.passes()
    game.do(Cast(spell="Spiritual Weapon", target="Kit"))
    game.passes()
    game.do(Ready(when="casts"), ANN)
    game.do(Cast(spell="Spiritual Weapon", target="Kit"))
    assert attacked(game) == ["Kit"]
