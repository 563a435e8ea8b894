import pytest

from rules.parsing.prose import Rolled, Span, clean_prose, covered_rolls, inline_dice, lines_of, with_dice_replaced
from rules.refusal import Refusal


def test_paragraphs_are_kept_and_disguises_are_not():
    assert clean_prose("  One\u202e.\r\n\r\n \n\n\tTwo,\u2028three\x00  four. \n") == "One.\n\nTwo,\nthree four."


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ("x" * 2_001, "at most 2,000"),
        ("x" * 9_000, "at most 2,000"),
        (" \u200d\n", "no words"),
        ("x\n" * 61, "60 lines"),
    ],
    ids=["long", "very long", "empty", "tall"],
)
def test_what_cannot_be_told_is_refused(typed, saying):
    with pytest.raises(Refusal, match=saying):
        clean_prose(typed)


@pytest.mark.parametrize(
    ("typed", "pieces"),
    [
        ("a *b* _c_", ("a ", Span("italic", ("b",)), " ", Span("italic", ("c",)))),
        ("***a***", (Span("bold", (Span("italic", ("a",)),)),)),
        ("*a **b** c*", (Span("italic", ("a ", Span("bold", ("b",)), " c")),)),
        ("||a **b**||", (Span("spoiler", ("a ", Span("bold", ("b",)))),)),
        ("2 * 3 * 4, snake_case_name, **open", ("2 * 3 * 4, snake_case_name, **open",)),
        (r"\*a\* \_b\_ c\d", (r"*a* _b_ c\d",)),
        ("*a" + "[[b]]" * 90, ("*a" + "[[b]]" * 90,)),  # which could be matched in 2**90 ways
        ("[[2*d6*3]]", ("[[2*d6*3]]",)),
        ("*a [[d6*3]]*", (Span("italic", ("a [[d6*3]]",)),)),
    ],
)
def test_spans_are_read_as_discord_reads_them(typed, pieces):
    assert lines_of(typed) == [pieces]


def test_a_spoiler_over_two_paragraphs_is_whole_in_each():
    assert lines_of("||a\n\nb|| c") == [(Span("spoiler", ("a",)),), (), (Span("spoiler", ("b",)), " c")]


def test_dice_are_found_in_double_brackets_unless_escaped():
    assert inline_dice(r"[[ d20+3 stealth ]] [d6] \[[d8]] *[[2d6[fire]]]*") == ["d20+3 stealth", "2d6[fire]"]


def test_the_longest_passage_may_come_with_as_many_spaces():
    assert clean_prose("x" * 2_000 + " " * 2_000) == "x" * 2_000


def test_only_the_dice_that_are_named_are_replaced_or_placed():
    assert with_dice_replaced(r"\\ [[d4]] [[ d6 ]]", "d6", "d8") == r"\\ [[d4]] [[d8]]"
    assert lines_of("[[d4]] [[d6]]", ["d6"]) == [("[[d4]] ", Rolled(0))]


def test_a_roll_is_covered_only_by_a_spoiler():
    assert covered_rolls("[[d4]] *[[d6]]* ||*[[d8]]*||", ["d4", "d6", "d8"]) == {2}


def test_a_style_within_itself_is_only_text():
    assert lines_of("*a _b_*") == [(Span("italic", ("a _b_",)),)]
