"""What a caster's features do to a spell, and what they leave alone."""

import pytest

from rules.dice import total
from rules.games.fifth.combat import (
    shaping,
    threats,
)
from rules.games.fifth.model.powers import Area
from rules.games.fifth.model.spell import FifthSpell
from tests.rules.games.fifth.combat.builders import (
    flat,
    power,
)
from tests.support.classes import Bout, pc

ZAP = power(feet=30, area=Area("sphere", 5), save="dex", damage=flat(1))


def shaper(metamagic):
    return Bout(pc("Sorcerer 3", picks={"Metamagic": metamagic})).use(metamagic)["Kit"]


@pytest.mark.parametrize(("spell", "feet"), [(FifthSpell(name="Fire Bolt"), 240), (ZAP, 30)])
def test_metamagic_is_for_spells_and_not_for_other_powers(spell, feet):
    assert shaping.shaped(shaper("Distant Spell"), spell, spell.power).feet == feet


@pytest.mark.parametrize(("area", "targets"), [(None, 2), (Area("sphere", 5), 1)])
def test_an_area_is_not_twinned(area, targets):
    spell = FifthSpell(name="Fire Bolt")
    assert shaping.shaped(shaper("Twinned Spell"), spell, spell.power.but(area=area)).targets == targets


def test_shaping_a_spell_gives_it_no_half_damage_on_a_save():
    spell = FifthSpell(name="Sacred Flame")
    assert not shaping.shaped(shaper("Distant Spell"), spell, spell.power).half


@pytest.mark.parametrize(("spell", "rerolls"), [(FifthSpell(name="Fire Bolt"), 3), (ZAP, 0)])
def test_only_a_spells_dice_are_empowered(spell, rerolls):
    assert threats.damage_of(shaper("Empowered Spell"), spell, spell.power).rerolls == rerolls


@pytest.mark.parametrize(
    ("spell", "more"), [(FifthSpell(name="Cure Wounds"), 3), (power(level=1, helpful=True, amount="1"), 0)]
)
def test_a_disciple_of_life_adds_only_to_a_spell(spell, more):
    assert total(shaping.healing(Bout(pc("Cleric 1"))["Kit"], spell, 1, "healing given")) == more


@pytest.mark.parametrize(
    ("spell", "sculpted"),
    [(FifthSpell(name="Fireball"), True), (FifthSpell(name="Fire Bolt"), False), (ZAP.but(name="Fireball"), False)],
)
def test_only_a_spells_area_is_sculpted(spell, sculpted):
    assert bool(shaping.spares_friends(Bout(pc("Wizard 2"))["Kit"], spell)) == sculpted
