import pytest

from rules.wording.text import plain


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("# a\n## b\n-# c", "\\# a\n\\## b\n\\-# c"),
        ("a\n> b\n>>> c", "a\n\\> b\n\\>>> c"),
        ("a\n  - b\n+ c", "a\n  \\- b\n\\+ c"),
        ("1. a\n 2. b\n3.", "1\\. a\n 2\\. b\n3\\."),
        ("a - b # c\n2.5 feet", "a - b # c\n2.5 feet"),
        ("<:mm_lol:216154654256398347> <#1> <:a*:1>", "<:mm_lol:216154654256398347> \\<#1> \\<:a\\*:1>"),
    ],
)
def test_every_line_of_a_text_shows_as_typed(typed, shown):
    assert plain(typed) == shown
