"""Ranking answers to a question, and finding a word in any of its forms."""

import pytest

from rules.insight.matching import query
from rules.insight.questions import Index, subject_of

INDEX = Index(
    [
        ("undo", "Takes back a step"),
        ("undo", "Takes back damage"),
        ("add foe", "Brings more in"),
        ("add, healing", "Restores life"),
        ("add", "Lets a friend in"),
        ("mount", "A horse, and its weight"),
    ],
    {"foe": ["Cave Troll"]},
)


@pytest.mark.parametrize(
    ("question", "places"),
    [
        ("undo", [0, 1]),
        ("how do I undo damage", [1, 0]),  # a word of the text breaks the tie
        ("add a monster", [2, 3, 4]),
        ("add 2 trolls", [2, 3, 4]),
        ("undo or mount", [5, 0, 1]),  # the rarer cue tells more
        ("moubnt", [5]),
        ("mout", []),  # too short to guess at
        ("amount", []),
    ],
)
def test_the_best_answer_meets_the_most_telling_cues(question, places):
    assert INDEX.rank(question) == places


@pytest.mark.parametrize(("question", "places"), [("horse saddle", [5]), ("horse saddle stirrup", []), ("what", [])])
def test_a_near_answer_has_at_least_half_of_the_subject(question, places):
    assert INDEX.nearest(question) == places


def test_the_subject_is_what_is_left_without_the_asking():
    assert [subject_of(asked) for asked in ("What's DP mean?", "what happens when I die")] == ["DP", "dead"]


@pytest.mark.parametrize(
    ("typed", "text", "found"),
    [
        ("ha", "hands", False),
        ("hit", "hitting", True),
        ("hit", "hitch", False),
        ("move", "movement", True),
        ("move", "movie", False),
    ],
)
def test_a_short_word_is_found_only_in_its_own_forms(typed, text, found):
    assert query(typed).is_in(text) == found


def test_a_word_of_five_letters_is_mended_but_not_one_that_only_asks():
    index = Index([("undo", ""), ("shoulder", "")], {})
    assert [index.rank(word) for word in ("undoo", "shoulde", "should")] == [[0], [1], []]
