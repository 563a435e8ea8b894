import pytest

from rules.parsing.names import clean_name, pick
from rules.refusal import Refusal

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
