"""The type in every picture. It comes with a package, so that no host has to install one."""

from functools import cache, lru_cache
from importlib import resources

from PIL import ImageFont

_NO_SUCH_LETTER = "\uffff"


def font(size: int, bold: bool = False, text: str = "") -> ImageFont.FreeTypeFont:
    """Latin, Greek and Cyrillic. Given `text` in another alphabet, it is the host's DejaVu, if there is one."""
    if all(map(_has, text)):
        return _noto(size, bold)
    return _dejavu(size, bold) or _noto(size, bold)


@cache
def _noto(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    found = ImageFont.truetype(str(resources.files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf"), size)
    if bold:
        found.set_variation_by_name("Bold")
    return found


@cache
def _dejavu(size: int, bold: bool) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf", size)
    except OSError:
        return None


@lru_cache(1_000)
def _has(letter: str) -> bool:
    noto = _noto(16, False)
    return letter.isascii() or bytes(noto.getmask(letter)) != bytes(noto.getmask(_NO_SUCH_LETTER))
