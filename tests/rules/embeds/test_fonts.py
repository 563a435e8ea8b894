import pytest
from PIL import ImageFont

from rules.embeds.fonts import font, typeset


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("text", ["éŁệЖΩ−×…", "שָׁלוֹם", "عبد الله الأمير", "پژمان گرگ ی"])
def test_other_alphabets_are_drawn_with_no_font_of_the_hosts(text, bold):
    letters, face = typeset(text, 22, bold)
    assert bytes(face.getmask("\uffff")) not in [bytes(face.getmask(letter)) for letter in letters]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שלום", "\u05dd\u05d5\u05dc\u05e9"),
        ("אב 12", "12 \u05d1\u05d0"),
        ("H8: אב", "H8: \u05d1\u05d0"),
        ("علي", "\ufef2\ufee0\ufecb"),  # a final, a medial and an initial form
    ],
)
def test_hebrew_and_arabic_run_from_the_right_whatever_the_host_has(text, from_the_left):
    letters, face = typeset(text, 22)
    assert letters == from_the_left and face.layout_engine == ImageFont.Layout.BASIC


def test_bold_is_wider():
    assert font(22, bold=True).getlength("Ogre") > font(22).getlength("Ogre")
