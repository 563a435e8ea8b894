"""The figures that follow from a sheet, where it does not give them."""

import pytest

from rules.dice import total
from rules.games.fifth.model.entries import Bonus
from rules.games.fifth.model.imported import Imported
from rules.games.fifth.model.monster import Monster
from rules.model.training import Training
from tests.support.fifth import hero


@pytest.mark.parametrize(("life", "die"), [(32, 6), (38, 8), (40, 8), (42, 10), (44, 10), (50, 12)])
def test_with_no_hit_die_given_it_is_the_one_that_the_hit_points_suggest(life, die):
    """At level 5 with +2 Constitution, a d6 usually comes to 32, and each larger die to 6 more."""
    assert hero(level=5, con=14, hp=life).resting_die == die


def test_a_species_gives_its_features_with_no_class():
    assert "Relentless Endurance" in hero().trained(Training(None, None, "Half-Orc")).features.names


@pytest.mark.parametrize(("given", "bonus"), [(None, 3 + 2), (0, 0), (9, 9)])
def test_a_save_or_a_spell_attack_that_is_given_stands_in_for_the_usual_one(given, bonus):
    sheet = hero().but(saves=(Bonus("wis", given),), monster=Monster(spell_attack=given))
    assert (total(sheet.save("wis")), total(sheet.spell_attack)) == (bonus, bonus)


def test_an_imported_initiative_is_called_dexterity_unless_it_has_more_to_it():
    sheet = hero(dex=14)
    assert sheet.but(imported=Imported()).quickness == sheet.quickness
    assert sheet.but(imported=Imported(initiative=5)).quickness == ("initiative", 7)
