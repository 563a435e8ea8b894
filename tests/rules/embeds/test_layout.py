import re

from hypothesis import given
from hypothesis import strategies as st

from rules.embeds.layout import length, paged, paginate
from rules.wording.prose import quoted

EMOJI = "<:orc:216154654256398347>"
SPOILER = re.compile(r"\|\|.+?\|\|")
OPEN = st.sampled_from(["open", " ", "🎲🎲🎲", "~~~", EMOJI, " *open* ", " **open open** "])
COVERED = st.sampled_from(["X", "X" * 30, " ", "<<<", EMOJI, " *X X* ", " **X** "])
SPOILERS = st.lists(COVERED, max_size=30).map(lambda parts: f"||X{''.join(parts)}||")


def test_a_broken_line_keeps_its_quotation_and_its_styles():
    pages = paginate(["> ||one **two three** four five six seven||"], 34)
    assert pages == ["> ||one **two**||\n> ||**three**||", "> ||four five six seven||"]


@given(st.lists(OPEN | SPOILERS, max_size=20).map("".join).filter(str.strip), st.integers(100, 300))
def test_no_page_break_opens_a_spoiler_or_splits_an_escape_or_an_emoji(words, most):
    pages = paginate(quoted(words), most)
    assert all(length(page) <= most for page in pages)
    text = "\n".join(pages)
    assert (text.count("X"), text.count(EMOJI)) == (words.count("X"), words.count(EMOJI))
    for line in text.split("\n"):
        in_the_open = SPOILER.sub("", line)
        assert line.startswith("> ") and not line.endswith("\\")
        assert "X" not in in_the_open and "|" not in in_the_open


def test_the_breaks_between_blocks_count_toward_a_page():
    assert paginate(["ab"] * 5, 9) == ["ab\nab\nab", "ab\nab"]


def test_no_break_leaves_an_empty_span():
    for most in range(12, 40):
        pages = paginate(["**" + "a" * 9 + "**" + "b" * 30], most)
        assert all("****" not in page and page.count("**") % 2 == 0 for page in pages)


def test_a_page_with_nothing_on_it_has_only_its_title():
    [page] = paged("Every roll", [])
    assert (page.title, page.description) == ("Every roll", None)
