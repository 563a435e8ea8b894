import pytest

from rules.parsing.foe_lists import Item, find, last_item, read_list, whole_names
from rules.refusal import Refusal


def test_a_list_may_reach_its_limits():
    assert read_list("100 orcs".ljust(500), []) == [Item("orcs", 100)]
    for typed in ("101 orcs", "orc".ljust(501)):
        with pytest.raises(Refusal):
            read_list(typed, [])


def test_a_name_can_have_four_pieces_and_no_more():
    assert [len(read_list(name, [name])) for name in ("A, B, C and D", "A, B, C, D and E")] == [1, 5]


@pytest.mark.parametrize(("typed", "plural"), [("wolves", True), ("wolf", False), ("wolf dire", False)])
def test_some_of_a_names_words_are_not_its_plural(typed, plural):
    assert find(typed, ["Dire Wolf"]) == (["Dire Wolf"], True, plural)


def test_one_letter_resembles_nothing():
    assert find("w", ["Dire Wolf"]).names == []


def test_the_last_name_is_completed_however_it_is_spaced():
    assert last_item("orc, 2 dire wo") == ("orc, 2 ", "dire wo")


def test_a_name_may_be_typed_at_twice_the_length_that_it_is_kept_at():
    name, spaced = "A" * 40, "a " * 40
    assert (whole_names(spaced, [name]), whole_names(f"{spaced} ", [name])) == ([name], [])
