"""A saved spell in a few words."""

import pytest

from rules.campaign.sheet_forms import spell_from
from rules.core.magic.spells import effect_of
from rules.games.registry import SYSTEMS
from rules.model.spell import Spell
from rules.wording.spells import gist, spell_figures
from tests.support.game import ANN, Game, quint

QUINT = SYSTEMS["quint"]
[ARIA] = Game("quint").add(quint("Aria"), ANN).fight.fighters


@pytest.mark.parametrize("name", ["Ward", None])
def test_an_effect_that_counts_its_casters_turns_says_so_even_with_no_rounds(name):
    spell = Spell(name="Zap", effect=name, defense=10, until="caster")
    words = spell_figures(spell, {})
    assert words == f"{name or 'an effect'} (+10 defense, until the caster's next turn)"
    read_back = spell_from(ARIA.sheet, None, {"name": "Zap", "effect": words}).spell("Zap")
    assert effect_of(ARIA, read_back) == effect_of(ARIA, spell)


@pytest.mark.parametrize(
    ("figures", "on_a_sheet", "in_a_menu"),
    [
        ({}, "no figures", "Just words"),
        ({"uses": 2, "chance": 0}, "2 uses, 0%", "2 uses left · 0%"),
        ({"damage": "d6", "damage_type": "C"}, "d6 crushing damage", "d6 crushing damage"),
        ({"damage": "d6", "heal": "2"}, "d6 damage, heals 2", "d6 damage · heals 2"),
        ({"effect": "Hex", "rounds": 2}, "Hex for 2 turns", "Hex (2 rounds)"),
        (
            {"takes": "reaction", "defense": 20},
            "reaction, an effect (+20 defense)",
            "reaction · an effect (+20 defense)",
        ),
    ],
)
def test_a_spells_figures(figures, on_a_sheet, in_a_menu):
    spell = Spell(name="Zap", **figures)
    assert (spell_figures(spell, QUINT.damage_types), gist(QUINT, ARIA, spell)) == (on_a_sheet, in_a_menu)
