import pytest

from rules.parsing.names import alike, clean_name, key, pick, suggest
from rules.refusal import Refusal, quote

NAMED = {name: name for name in ("Town Guard 1", "Town Guard 10", "Troll", "Zoë's Cat")}


@pytest.mark.parametrize(
    ("typed", "found"), [("townguard 1", "Town Guard 1"), (" TR ", "Troll"), ("zoe\u0308’s", "Zoë's Cat")]
)
def test_an_exact_match_wins_then_a_unique_prefix(typed, found):
    assert pick(typed, NAMED, "fighter") == found


@pytest.mark.parametrize(
    ("typed", "saying"), [("town", "Town Guard 1 or Town Guard 10"), ("Orc", "Troll"), (" ", "Troll")]
)
def test_otherwise_the_refusal_lists_the_candidates(typed, saying):
    with pytest.raises(Refusal, match=saying):
        pick(typed, NAMED, "fighter")


def test_a_name_is_one_line_with_nothing_invisible():
    assert clean_name(" Sir\n\u202eBors\0 ") == "Sir Bors"


@pytest.mark.parametrize("typed", ["", " \u200b\u200d", "x" * 41])
def test_an_empty_or_long_name_is_refused(typed):
    with pytest.raises(Refusal, match="A name"):
        clean_name(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("seance", "Séance"), ("SØR", "Søren"), ("soren", "Søren"), ("zoe", "Zoe"), ("zoë", "Zoë"), ("sé", "Séance")],
)
def test_a_name_matches_without_its_accents(typed, meant):
    names = ["Séance", "Sereg", "Søren", "Zoë", "Zoe", "Zoey"]
    assert pick(typed, {name: name for name in names}, "fighter") == meant
    assert meant in suggest(typed, names)


def test_the_key_that_stored_sheets_are_filed_by_keeps_its_accents():
    assert key("Zoë  O’Dea") == "zoëo'dea"


@pytest.mark.parametrize("blank", ["\u3164", "\u2800 \u2800", "\uffa0\u200d", "\u115f\u1160", "\ufe0f", "\u0301"])
def test_a_name_that_looks_blank_is_refused(blank):
    with pytest.raises(Refusal, match="cannot be empty"):
        clean_name(blank)


def test_names_are_alike_if_a_reader_cannot_tell_them_apart():
    assert all(alike("Troll", twin) for twin in ("TROLL", "\u0422r\u043ell", "TroIl", "Troll\u3164", "Tr\u200doll"))
    assert not any(alike(*pair) for pair in (("Zoë", "Zoe"), ("Ali", "All"), ("Orc 1", "Orc 2")))


def test_a_refusal_echoes_nothing_that_would_reorder_it():
    assert (quote("a\u202eb"), str(Refusal("At a\u202eb\u2067: no"))) == ("“ab”", "At ab: no")


def test_a_name_of_forty_letters_may_come_with_as_many_unseen_marks():
    assert clean_name("x\u200b" * 40) == "x" * 40


@pytest.mark.parametrize(("typed", "meant"), [("zoe", "Zoë"), ("sé", "Sereg")])
def test_accents_are_passed_over_where_no_name_has_them_as_typed(typed, meant):
    assert pick(typed, {name: name for name in ("Zoë", "Zoey", "Sereg")}, "fighter") == meant


def test_names_that_begin_with_what_was_typed_are_suggested_first():
    assert suggest("or", ["Thor", "Orc", "Elf"]) == ["Orc", "Thor"]
