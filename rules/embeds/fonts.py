"""The type in every picture. It comes with a package, so that no host has to install one."""

import io
import unicodedata
from functools import cache

import pymupdf_fonts
from arabic_reshaper import ArabicReshaper
from bidi import get_display
from PIL import ImageFont

# FiraGO draws a letter that stands alone under its ordinary code only.
_ARABIC = ArabicReshaper({"use_unshaped_instead_of_isolated": True})


def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    return _fira(size, bold, None)


def typeset(text: str, size: int, bold: bool = False) -> tuple[str, ImageFont.FreeTypeFont]:
    """What to give Pillow for a user's text: its letters as they stand from left to right, and their font.

    Pillow orders Hebrew and joins Arabic only on a host that has FriBiDi. So that is done here, and Pillow's basic
    layout keeps it from being done twice.
    """
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return get_display(_ARABIC.reshape(text)), _fira(size, bold, ImageFont.Layout.BASIC)
    return text, font(size, bold)


@cache
def _fira(size: int, bold: bool, layout: ImageFont.Layout | None) -> ImageFont.FreeTypeFont:
    file = io.BytesIO(pymupdf_fonts.myfont("figbo" if bold else "figo"))
    return ImageFont.truetype(file, size, layout_engine=layout)
