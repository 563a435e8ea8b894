"""Reading the quint game's sheets, and what they say of themselves."""

import pytest

from rules.refusal import Refusal
from tests.support.game import armed, quint, statblock


@pytest.mark.parametrize(("typed", "armour"), [("3.0", (3, 3, 3)), ("2-4-3", (2, 4, 3)), ("2 / – / 3", (2, 0, 3))])
def test_armour_is_one_rating_or_three(typed, armour):
    assert statblock("Orc", armour=typed).armour == armour


@pytest.mark.parametrize(("typed", "saying"), [("2/x/3", "or 2 4 3.$"), ("2/4/2003", "turned it into a date")])
def test_three_pieces_must_each_be_a_rating(typed, saying):
    with pytest.raises(Refusal, match=saying):
        statblock("Orc", armour=typed)


def test_a_summary_counts_attacks_only_if_there_are_several():
    assert quint("Ada").summary() == "unarmed, DX 15, AG 17, ST 15, Reaction 4, no armour"
    assert quint("Ada", armour="1", attacks=2).summary().endswith("armour 1/1/1, 2 attacks")


@pytest.mark.parametrize(("ag", "label"), [(12, "AG 12, not above 12"), (13, "(AG 13 − 12)×4")])
def test_defense_shows_its_working_only_where_there_is_any(ag, label):
    assert quint("Ada", ag=ag).defense_parts()[0].label == label


def test_a_stat_block_with_nothing_in_hand_fights_with_its_first_weapon():
    orc = armed(statblock("Orc", weapon="Sword", hit=40), "Maul", hit=30)
    assert [orc.armament(weapon).chance[0].value for weapon in (None, 0, 1)] == [40, 40, 30]
