"""Rolls as people say them, and those that would give a plausible wrong number."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.dice import slips
from rules.dice.notation import parse, parse_amount, parse_open
from rules.model.spell import Spell
from rules.parsing.values import read_values
from rules.refusal import Refusal, Slip
from tests.support.dice import TOKENS, expressions

SHEET = {"dx": 1, "dex": 4, "dexterity": 4, "dex_save": 7, "sleight_of_hand": 9, "stealth": 6, "prof": 3}


def read(typed, check_die="d20"):
    text = slips.as_meant(typed, SHEET, check_die)
    dice = parse(text, SHEET)
    slips.require_a_die(text, dice, check_die)
    return dice


@pytest.mark.parametrize(
    ("forms", "meant"),
    [
        ("d20+dex save | d20 + Dexterity saving throw | dex save | d20+DEX-save", "d20+dex_save"),
        ("d20+dex save+d4", "d20+dex_save+d4"),
        ("d20+sleight of hand | Sleight-of-Hand | sleight of hand check", "d20+sleight_of_hand"),
        ("stealth dc 15 | DC 15 stealth | dc15: stealth check | stealth (DC: 15)", "d20+stealth vs 15"),
        ("d20+5 vs DC 15 | d20+5, dc 15 | d20+5 vs AC 15 | d20+5 against 15", "d20+5 vs 15"),
        ("d20+5 to hide dc 15 | d20+5 dc 15 to hide | d20+5 to hide >= 15", "d20+5 vs 15 to hide"),
        ("d20 dc 8+prof", "d20 vs 8+prof"),
        ("dc 15", "d20 vs 15"),
        ("d20+5 advantage | d20+5 w/ adv | d20+5 (adv) | advantage d20+5 | adv d20+5", "d20+5 adv"),
        ("stealth with disadvantage | dis stealth", "d20+stealth dis"),
        ("4d6 drop lowest | 4d6 keep the highest 3 | 4d6, keeping 3 best", "4d6kh3"),
        ("3d6+1 exploding", "3d6!+1"),
        ("2d6 plus 3 | 2d6 ＋3", "2d6+3"),
    ],
)
def test_a_roll_is_read_as_it_was_meant(forms, meant):
    for typed in forms.split(" | "):
        assert read(typed) == parse(meant, SHEET), typed


@pytest.mark.parametrize(
    "typed",
    [
        *("4d6 d1", "2 d6 + 1 d8", "3x d6", "d20 vs d20", "d20+2 dex save", "10+stealth", "dex*3", "4+8", "10000"),
        *("d20 I rolled a d20", "d20 half-orc", "d20 round 2-3", "d20+5 attack vs 2 orcs", "d20[adv dc 5]"),
        *("d20 no advantage", "d20 taking advantage of him", "d20 # dc 15 +1 d8", "d20 ! stealth", "(2d20) adv"),
        *("d20+stealth stealth", "d20 adv check", "d20+prof save"),
    ],
)
def test_what_was_read_rightly_is_left_alone(typed):
    assert read(typed) == parse(typed, SHEET)


def test_a_game_with_no_die_for_checks_gets_none():
    assert not read("stealth", None).has_dice and read("d20 stealth", None).comment == "stealth"


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("20", "d20"),
        ("20 vs 15 # luck", "d20 vs 15 # luck"),
        ("+5", "d20+5"),
        ("5", "d5 | d20+5"),
        ("1", "d20+1"),
        ("vs 15", "d20 vs 15"),
        ("d20+5 1d8", "d20+5 | 1d8 | d20+5+1d8"),
        ("d20 climb +prof", "d20+prof climb | d20 # climb +prof"),
        ("d20+ste", "d20+stealth"),
        ("d20+5 d8+3", "d20+5 | d8+3 | d20+5+d8+3 | d20+5d8+3"),
        ("d20+5 and 1d8 # axe", "d20+5 # axe | 1d8 # axe | d20+5+1d8 # axe"),
        ("d20+5 to hit, d8+3 damage", "d20+5 to hit | d8+3 damage"),
        ("d20 vs 15 d8", "d20 vs 15 | d8"),
        ("2d6 fire d1", "2d6 fire | d1"),
        ("d20; d8", "d20 | d8 | d20+d8"),
        ("6 4d6", "6x4d6 | 6+4d6"),
        ("d20 5", "d20+5 | d20 vs 5"),
        ("d20 climb +5 vs 15", "d20+5 vs 15 climb | d20 vs 15 # climb +5"),
        ("2d6 fire + d4 cold", "2d6+d4 fire cold | 2d6 # fire + d4 cold"),
        ("2d6+3 reroll 1s", "2d6ro1+3 | 2d6r1+3 | 2d6+3 # reroll 1s"),
        ("d20 dex save", "d20+dex_save | d20 # dex save"),
        ("dexterity (stealth) adv", "d20+stealth adv | d20+dexterity adv # (stealth)"),
        ("2d20+5 advantage", "d20+5 adv | (2d20)+5 adv"),
        ("d20+stelth", "d20+stealth"),
    ],
)
def test_a_slip_comes_with_meanings_that_are_no_slips(typed, meanings):
    with pytest.raises(Slip) as slip:
        read(typed)
    offered = [meaning.changes["dice"] for meaning in slip.value.meanings]
    assert offered == meanings.split(" | ")
    assert all(read(text).has_dice for text in offered)


@settings(max_examples=100)
@given(expressions(most_dice=6))
def test_notation_is_never_read_differently(typed):
    try:
        dice = parse_open(typed)
    except Refusal:
        assume(False)
    assert parse_open(slips.as_meant(typed, SHEET)) == dice


@settings(max_examples=300)
@given(st.lists(st.sampled_from(TOKENS), max_size=8).map("".join))
def test_any_jumble_is_put_into_notation_or_refused(typed):
    try:
        text = slips.as_a_check(typed, SHEET, "d20")
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert parse_open(text).terms


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("stealth+d4", "d20+stealth+d4"),
        ("stealth+d4 vs d20+3", "d20+stealth+d4 vs d20+3"),
        ("stealth+d4[not a d20]", "d20+stealth+d4[not a d20]"),
        ("stealth+D20", "stealth+D20"),
        ("stealth+2d20kh1", "stealth+2d20kh1"),
        ("-stealth+d4", "-stealth+d4"),
        ("prof+d4", "prof+d4"),
    ],
)
def test_a_check_gets_its_die_unless_its_own_sum_has_one(typed, meant):
    assert slips.as_meant(typed, SHEET, "d20", checks=["stealth"]) == meant


@pytest.mark.parametrize(
    ("typed", "check_die", "meanings"),
    [
        ("15", "d12", "d12 vs 15 | d15"),
        ("15", None, "d20 vs 15 | d15 | d100<=15"),
        ("+2", None, "d20+2"),
        ("dx", None, "d20+dx | d6+dx | d100<=dx"),
    ],
)
def test_a_check_needs_a_die(typed, check_die, meanings):
    with pytest.raises(Slip) as slip:
        slips.as_a_check(typed, SHEET, check_die)
    assert " | ".join(meaning.changes["dice"] for meaning in slip.value.meanings) == meanings


@pytest.mark.parametrize("typed", ["dx vs 5", "10 + 2", "10+stealth"])
def test_a_passive_check_needs_none(typed):
    assert slips.as_a_check(typed, SHEET, None if "dx" in typed else "d20") == typed


@pytest.mark.parametrize("typed", ["d20+st", "d20+luck"])
def test_a_name_that_is_like_no_value_has_no_likely_meaning(typed):
    with pytest.raises(Refusal, match="The values here are"):
        read(typed)


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("2d6! fire +3", "2d6!+3 fire | 2d6! # fire +3"),
        ("2d6!! fire - 1", "2d6!!-1 fire | 2d6!! # fire - 1"),
        ("2d6 fire! +3", "2d6+3 fire! | 2d6 # fire! +3"),
        ("2d6[#1] fire +3", "2d6[#1]+3 fire | 2d6[#1] # fire +3"),
        ("2d6 fire +3 # axe", "2d6+3 fire # axe | 2d6 # fire +3 # axe"),
    ],
)
def test_a_number_after_words_is_a_slip_in_a_roll_and_in_an_amount(typed, meanings):
    for option, check in (("dice", read), ("amount", lambda text: slips.require_one_roll(text, "amount"))):
        with pytest.raises(Slip, match="count for nothing") as slip:
            check(typed)
        assert [meaning.changes[option] for meaning in slip.value.meanings] == meanings.split(" | ")


@pytest.mark.parametrize("typed", ["2d6!+3 fire", "2d6 ! a +1 axe", "2d6! # a +1 axe", "2d6[+1 axe]", "", "-", "none"])
def test_an_amount_that_loses_nothing_is_no_slip(typed):
    assert slips.require_one_roll(typed) is None


def test_a_spell_is_refused_a_number_after_words_only_when_it_is_freshly_typed():
    typed = {"damage": "2d6! fire +3"}
    with pytest.raises(Refusal, match="count for nothing"):
        read_values(Spell.columns, typed)
    assert parse_amount(read_values(Spell.columns, typed, fresh=False)["damage"]).comment == "fire +3"
