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
        (Passage("trait", "Magic Weapons (Wolf Form Only)", "The rat's weapon attacks are magical."), True),
        (Passage("trait", "Hum (Wolf Form Only)", "It hums."), False),
    ],
)
def test_a_mark_on_an_action_that_is_played_is_the_gms_to_keep_to(passage, is_said):
    doubts = read_block(RAT.but(passages=(passage,))).doubts
    said = f"{passage.heading.split(' (')[0]} is marked “wolf form only”, which is the GM's to keep to."
    assert doubts == ((said,) if is_said else ())


@pytest.mark.parametrize("mark", ["1/Day", "Only If Blessed", "Recharge 6", "1/Turn"])
def test_a_trait_with_a_limit_that_is_not_counted_is_the_gms(mark):
    ward = Passage("trait", f"Magic Resistance ({mark})", "The rat has advantage on saving throws against spells.")
    monster = read_block(RAT.but(passages=(ward,))).sheet.monster
    assert (monster.magic_resistance, monster.features[0].automated) == (False, "no")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("fire from spells", []),
        ("fire damage from nonmagical attacks", []),
        ("cold; slashing from spells", ["cold"]),
    ],
)
def test_a_resistance_that_is_limited_to_a_source_is_the_gms(typed, kept):
    sheet, [doubt] = read_block(RAT.but(resistances=typed))
    assert [ward.type for ward in sheet.resistances] == kept and "is left to the GM" in doubt


@pytest.mark.parametrize(
    ("note", "level", "unread"),
    [
        ("5th level", 5, None),
        ("as a 5th-level spell", 5, None),
        ("7th-level version", 7, None),
        ("cast at 9th level, no material components", 9, None),
        ("deals cold damage. It is blue", None, "deals cold damage. it is blue"),
    ],
)
def test_the_brackets_after_a_spell_are_read_or_pointed_out(note, level, unread):
    casting = Passage("trait", "Innate Spellcasting", f"1/day each: fireball ({note}), sleep")
    sheet, doubts = read_block(RAT.but(passages=(casting,)))
    assert [(spell.name, spell.level) for spell in sheet.spells] == [("Fireball", level), ("Sleep", None)]
    assert doubts == ((f"Fireball is marked “{unread}”, which is the GM's to keep to.",) if unread else ())


def test_a_spell_for_the_caster_alone_is_so_and_a_note_on_one_that_is_the_gms_is_no_news():
    text = "At will: invisibility (self only), conjure elemental (air elemental only)"
    sheet, doubts = read_block(RAT.but(passages=(Passage("trait", "Innate Spellcasting", text),)))
    assert (sheet.spell("Invisibility").needs_target, doubts) == (False, ())
