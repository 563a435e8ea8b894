"""When a comma parts two spells, and when it is in one's name."""

import pytest

from rules.campaign.spellbook import names_in
from tests.support.game import quint


@pytest.mark.parametrize(
    ("typed", "with_figures", "names"),
    [
        ("Zap, Zing", True, ["Zap", "Zing"]),
        ("Burn, baby", True, ["Burn, baby"]),
        ("zap, zing", False, ["zap", "zing"]),
    ],
)
def test_only_lower_case_after_a_comma_beside_figures_makes_one_name(typed, with_figures, names):
    assert names_in(quint("Aria"), typed, with_figures) == names
