"""When a comma parts two spells, and when it is in one's name."""

import pytest

from rules.campaign.spellbook import names_in
from rules.model.spell import Spell
from rules.refusal import Refusal
from tests.support.game import quint


@pytest.mark.parametrize(
    ("typed", "with_figures", "names"),
    [
        ("Zap, Zing", True, ["Zap", "Zing"]),
        ("Burn, baby", True, ["Burn, baby"]),
        ("zap, zing", False, ["zap", "zing"]),
        ("Zap, Zing and Zoom", False, ["Zap", "Zing", "Zoom"]),
        ("Zap, and Fire and Ice", False, ["Zap", "Fire and Ice"]),
        ("Fire and Ice", False, ["Fire and Ice"]),
    ],
)
def test_only_lower_case_after_a_comma_beside_figures_makes_one_name(typed, with_figures, names):
    assert names_in(quint("Aria"), typed, with_figures) == names


def test_figures_in_a_list_are_refused_unless_they_are_part_of_a_name_that_has_its_own():
    assert names_in(quint("Aria"), "Zap, +1", with_figures=True) == ["Zap, +1"]
    with pytest.raises(Refusal, match="“2d6” is no spell's name"):
        names_in(quint("Aria"), "Zap, 2d6")


def test_a_known_spell_is_one_of_a_list_even_in_lower_case():
    assert names_in(quint("Aria").putting_spell(Spell(name="Zing")), "Zap, zing", True) == ["Zap", "zing"]


def test_a_list_has_room_for_fifty_of_the_longest_names():
    longest = "".join(f"Z{n:039}, " for n in range(50))
    assert len(names_in(quint("Aria"), longest)) == 50
    with pytest.raises(Refusal, match="too long"):
        names_in(quint("Aria"), longest + "Z")
