"""Whom a spell is meant for, and the words of what it does."""

import pytest

from rules.model.does import LONGEST, clauses, tidy
from rules.model.spell import DOES_PHRASE, Spell
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("figures", "meant"),
    [
        ({}, None),
        ({"effect": "Glow"}, None),
        ({"damage": "1", "heal": "1"}, "harm"),
        ({"skip": True}, "harm"),
        ({"skip": True, "heal": "1"}, "help"),
        ({"modifier": -1}, "harm"),
        ({"modifier": 1, "defense": -2}, "harm"),
        ({"modifier": 1, "armour": -2}, "harm"),
        ({"modifier": 1, "defense": -1}, "help"),
        ({"defense": -2, "does": "+2 damage"}, "help"),
        ({"does": "+2 damage"}, "help"),
        ({"does": "half speed"}, "harm"),
        ({"does": "half speed", "armour": 3}, "help"),
    ],
)
def test_a_spell_is_for_an_enemy_or_a_friend_by_what_it_comes_to(figures, meant):
    spell = Spell(name="Zap", **figures)
    assert (spell.harmful, spell.helpful) == (meant == "harm", meant == "help")


@pytest.mark.parametrize(
    ("figures", "idle"), [({"effect": "Glow"}, "Glow"), ({"effect": "prone"}, None), ({"skip": True}, None), ({}, None)]
)
def test_an_effect_is_idle_with_no_figures_and_no_meaning_in_the_game(figures, idle):
    assert Spell(name="Zap", **figures).idle_effect(["Prone"]) == idle


@pytest.mark.parametrize(
    ("typed", "words", "helps"),
    [
        ("+0 damage", "+0 damage", True),
        ("-1 to death saves", "-1 to death saves", False),
        ("advantage on dexterity saves", "advantage on Dex saves", True),
        ("disadvantage on attacks", "disadvantage on attacks", False),
        ("attackers have advantage", "attackers have advantage", False),
        ("attackers have disadvantage", "attackers have disadvantage", True),
        ("+1d4 to attacks", "+d4 on attacks", True),
        ("-d4 to saves", "-d4 on saves", False),
    ],
)
def test_a_phrase_knows_whether_it_helps_its_bearer(typed, words, helps):
    [clause] = clauses(typed)
    assert (clause.words, clause.helps) == (words, helps)


def test_the_word_before_damage_is_a_manner_or_else_a_type():
    [melee], [fire] = (clause.rules for clause in clauses("+d6 melee damage, +d6 fire damage"))
    assert (melee.dice, melee.when, fire.dice, fire.when) == ((("1d6", None),), ("melee",), (("1d6", "fire"),), ())


def test_a_list_carries_its_verb_on_only_to_a_known_type():
    assert tidy("resists fire and cold") == "resists fire, resists cold"
    with pytest.raises(Refusal, match="flies"):
        tidy("resists fire and flies")


def test_the_words_may_be_none_or_as_long_as_the_limit():
    assert (tidy("none"), tidy("half speed".ljust(LONGEST))) == (None, "half speed")
    with pytest.raises(Refusal, match="at most 200"):
        tidy("half speed".ljust(LONGEST + 1))


@pytest.mark.parametrize(
    ("figures", "ward"),
    [({"defense": 5}, True), ({"armour": 1}, True), ({"modifier": 5}, False), ({"defense": 5, "damage": "1"}, False)],
)
def test_a_reaction_is_a_ward_if_it_guards_and_does_no_damage(figures, ward):
    assert Spell(name="Flare", takes="reaction", **figures).is_ward == ward


def test_a_spell_that_also_hurts_is_no_cure():
    assert Spell(name="Mend", heal="2").heals and not Spell(name="Leech", heal="2", damage="2").heals


def test_an_effect_that_does_none_has_no_clauses():
    assert clauses("none") == ()


@pytest.mark.parametrize(("words", "read"), [("resists fire", True), ("+2 defense", False)])
def test_a_phrase_that_gives_a_figure_is_left_to_that_figures_column(words, read):
    assert bool(DOES_PHRASE.read(Spell.columns, words)) == read
