import pytest

from rules.refusal import Unclear, listing, quote


@pytest.mark.parametrize(("typed", "quoted"), [("a  b\u202ec", "“a bc”"), ("abcde", "“abcde”"), ("abcdef", "“abcde…”")])
def test_a_quotation_is_cut_only_if_it_is_too_long(typed, quoted):
    assert quote(typed, 5) == quoted


@pytest.mark.parametrize(
    ("items", "listed"),
    [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c"), ("abcde", "a, b, c or 2 more")],
)
def test_a_list_counts_what_it_has_no_room_for(items, listed):
    assert listing(items, "or", most=3) == listed


def test_meanings_need_no_words_about_them():
    assert Unclear("Which?").about == {}
