from contextlib import suppress
from random import Random

import pytest
from PIL import ExifTags, Image

from rules.files.pictures import PORTRAIT, Frame, shrink
from rules.refusal import Refusal
from tests.support.pictures import BLUE, RED, halves, is_near, opened, saved

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


@pytest.mark.parametrize(
    ("format_", "mode"), [*((format_, "RGB") for format_ in FORMATS), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "RGBA")]
)
def test_a_portrait_is_a_small_square_png_whatever_was_uploaded(format_, mode):
    copy = opened(shrink(saved(halves().convert(mode), format_), PORTRAIT))
    assert (copy.format, copy.size) == ("PNG", (160, 160))
    assert is_near(copy.getpixel((10, 80)), RED) and is_near(copy.getpixel((150, 80)), BLUE)


@pytest.mark.parametrize("format_", ["JPEG", "WEBP", "PNG"])
@pytest.mark.parametrize("frame", [PORTRAIT, Frame(160, 160, stretch=True)])
def test_a_phones_photo_is_turned_upright_and_loses_its_metadata(format_, frame):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "14 Private Road"
    kept = shrink(saved(halves(), format_, exif=exif, comment="Private", icc_profile=b"Private"), frame)
    assert is_near(opened(kept).getpixel((80, 5)), RED) and is_near(opened(kept).getpixel((80, 155)), BLUE)
    assert b"Private" not in kept and not opened(kept).getexif() and "icc_profile" not in opened(kept).info


@pytest.mark.parametrize("format_", ["GIF", "WEBP", "PNG", "MPO"])
def test_of_several_frames_the_first_is_kept(format_):
    first, second = (Image.new("RGB", (40, 40), colour) for colour in (RED, BLUE))
    kept = shrink(saved(first, format_, save_all=True, append_images=[second]), PORTRAIT)
    assert is_near(opened(kept).getpixel((80, 80)), RED)


def test_a_large_picture_is_reduced_whole():
    copy = opened(shrink(saved(halves(1_301, 1_003).transpose(Image.Transpose.ROTATE_270).convert("P")), PORTRAIT))
    assert {copy.getpixel((x, 0)) for x in range(160)} == {RED}
    assert {copy.getpixel((x, y)) for x in range(160) for y in range(110, 160)} == {BLUE}


def test_sixteen_bit_greys_are_scaled_and_transparency_is_kept_or_laid_on_white():
    assert opened(shrink(saved(Image.new("I;16", (9, 9), 0x8000)), PORTRAIT)).getpixel((0, 0)) == (128, 128, 128)
    clear = saved(Image.new("RGBA", (9, 9)))
    assert opened(shrink(clear, PORTRAIT)).getpixel((0, 0))[3] == 0
    assert opened(shrink(clear, Frame(20, 10, stretch=True))).getpixel((0, 0)) == (255, 255, 255)


def test_a_background_fits_its_bytes_however_busy_it_is():
    noise = Image.frombytes("RGB", (400, 400), Random(0).randbytes(480_000))
    assert len(shrink(saved(noise), Frame(400, 300, stretch=True, most_bytes=5_000))) <= 5_000


@pytest.mark.parametrize(
    ("upload", "saying"),
    [
        (lambda: b"", "none of them"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "none of them"),
        (lambda: saved(halves(), "TIFF"), "none of them"),
        (lambda: saved(halves(), "JPEG")[:900], "damaged"),
        (lambda: saved(Image.new("1", (6_000, 5_000))), "million pixels"),
        (lambda: b"GIF89a" + b"\xff" * 4 + saved(halves(), "GIF")[10:], "million pixels"),
        (lambda: saved(Image.new("1", (25_000_000, 1))), "65,535 pixels along one side"),
        (lambda: saved(Image.new("1", (1, 70_000))), "65,535 pixels along one side"),
        (lambda: bytes(11_000_000), "at most 10 MB"),
    ],
)
def test_what_is_no_usable_picture_is_refused(upload, saying):
    with pytest.raises(Refusal, match=saying):
        shrink(upload(), PORTRAIT)


@pytest.mark.parametrize("format_", FORMATS)
def test_a_corrupted_picture_is_read_or_refused(format_):
    chance, whole, read = Random(1), saved(halves(30, 20), format_), []
    for _ in range(25):
        upload = bytearray(whole)
        upload[chance.randrange(len(upload))] ^= 1 << chance.randrange(8)
        with suppress(Refusal):
            read.append(opened(shrink(bytes(upload), PORTRAIT)).size)
    assert set(read) == {(160, 160)}


def test_a_background_is_made_no_worse_than_its_bytes_require():
    upload, frame = saved(halves(40, 20)), Frame(40, 20, stretch=True)
    best = shrink(upload, frame)
    assert shrink(upload, frame._replace(most_bytes=len(best))) == best
    assert opened(shrink(upload, frame._replace(most_bytes=1))).size == (1, 1)


def test_a_background_that_is_turned_upright_keeps_its_detail():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    stripes = Image.frombytes("L", (64, 8), bytes([0, 0, 255, 255]) * 128)
    copy = opened(shrink(saved(stripes, "PNG", exif=exif), Frame(8, 64, stretch=True)))
    assert [copy.getpixel((4, y))[0] > 200 for y in range(8)] == [False, False, True, True] * 2
