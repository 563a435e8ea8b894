import pytest

from rules.embeds.fonts import font


@pytest.mark.parametrize("letter", "éŁЖΩ−×…")
def test_other_alphabets_are_drawn_with_no_font_of_the_hosts(letter):
    found = font(22, text=letter)
    assert "fontpkg" in found.path
    assert bytes(found.getmask(letter)) != bytes(found.getmask("\uffff"))


def test_bold_is_wider():
    assert font(22, bold=True).getlength("Ogre") > font(22).getlength("Ogre")
