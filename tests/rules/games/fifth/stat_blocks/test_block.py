"""A block's figures as a sheet's, and what is said of those that had to be assumed."""

import pytest

from rules.games.fifth.model.terms import ABILITIES
from rules.games.fifth.stat_blocks.sentences.block import Block, Passage, read_block

SCORES = dict.fromkeys(ABILITIES, 14)
RAT = Block(name="Rat", ac=9, hp=4, kind="Tiny beast", speed="20 ft.", scores=SCORES, challenge="1")
HUM = Passage("legendary action", "Hum", "It hums.")
HOWL = "Wisdom Saving Throw: DC 12, one creature within 30 feet. Failure: 7 (2d6) fire damage."


@pytest.mark.parametrize(
    ("changes", "figures", "doubt"),
    [
        ({}, {"size": "tiny", "creature_type": "beast", "speed": 20}, None),
        ({"kind": "beast"}, {"size": "medium"}, "I found no size, and took Medium."),
        ({"kind": "Tiny critter"}, {"creature_type": "humanoid"}, "I found no creature type, and took humanoid."),
        ({"scores": dict.fromkeys(ABILITIES[1:], 14)}, {"strength": 10}, "I found no Strength, and took 10."),
        ({"challenge": " "}, {"challenge": None}, "I found no challenge rating, so it counts for no XP."),
        ({"passages": (HUM,)}, {}, "I found no number of legendary actions, and took 3."),
        ({"passages": (HUM,), "legendary_actions": 2}, {}, None),
        ({"passages": (HUM._replace(section="action"),)}, {}, None),
        ({"immunities": "poison; poisoned", "resistances": "cold"}, {"condition_immunities": ("Poisoned",)}, None),
    ],
)
def test_only_what_is_assumed_is_put_in_doubt(changes, figures, doubt):
    sheet, doubts = read_block(RAT.but(**changes))
    assert {field: getattr(sheet, field) for field in figures} == figures
    assert doubts == ((doubt,) if doubt else ())


@pytest.mark.parametrize(("given", "kept"), [(None, None), (2, None), (5, 5)])
def test_initiative_is_kept_only_where_dexterity_would_not_give_it(given, kept):
    assert read_block(RAT.but(initiative=given)).sheet.monster.initiative == kept


@pytest.mark.parametrize(
    ("passage", "is_said"),
    [
        (Passage("action", "Howl (Wolf Form Only)", HOWL), True),
        (Passage("action", "Howl (Recharge 6)", HOWL), False),
        (Passage("action", "Hum (Wolf Form Only)", "It hums."), False),
        (Passage("trait", "Magic Weapons (Wolf Form Only)", "The rat's weapon attacks are magical."), False),
    ],
)
def test_a_mark_on_an_action_that_is_played_is_the_gms_to_keep_to(passage, is_said):
    doubts = read_block(RAT.but(passages=(passage,))).doubts
    assert doubts == (("Howl is marked “wolf form only”, which is the GM's to keep to.",) if is_said else ())
