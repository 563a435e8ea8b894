"""An uploaded picture, as a small upright copy with none of its metadata.

Decoding can take hundreds of megabytes, so `shrink` is only ever called in a worker process.
"""

import io
import math
import warnings
from typing import TYPE_CHECKING, NamedTuple

from rules import limits
from rules.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_NOT_A_PICTURE = "I read pictures saved as PNG, JPEG, WebP or GIF, and that is none of them. A screenshot of it works."
_DAMAGED = "That picture is damaged or cut short. Save it again, and upload that."
_TOO_MANY_PIXELS = "That picture has more than {} million pixels. Upload a smaller copy, or a screenshot of it."
_STRIP = 64
_HEADROOM = 0.25  # a tall picture is cropped nearer its top, where the face is
_JPEG_QUALITIES = (85, 70, 55, 40, 25, 10)


class Frame(NamedTuple):
    """The copy to keep: a PNG cropped to this size, or with `stretch` a JPEG of the whole, within `most_bytes`."""

    width: int
    height: int
    stretch: bool = False
    most_bytes: int = 300_000


PORTRAIT = Frame(160, 160)  # twice what Discord shows, for a phone's screen


def check_picture_size(size: int) -> None:
    if size > limits.PICTURE_BYTES:
        raise Refusal(f"That file is {size:,} bytes, and a picture can be at most 10 MB. Upload a smaller copy.")


def shrink(upload: bytes, frame: Frame) -> bytes:
    from PIL import Image, ImageOps

    check_picture_size(len(upload))
    picture = _decoded(upload, max(frame.width, frame.height))
    size = frame.width, frame.height
    if frame.stretch:
        return _jpeg(picture.resize(size, Image.Resampling.LANCZOS), frame.most_bytes)
    return _saved(ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=(0.5, _HEADROOM)), "PNG")


def _decoded(upload: bytes, least_side: int) -> "Image":
    """The first frame, upright, in RGB or RGBA. Its size is checked from its header, before any pixel is read."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes that are refused below, and of broken metadata
            picture: Image.Image = Image.open(io.BytesIO(upload), formats=_FORMATS)
            if picture.width * picture.height > (most := _most_pixels(picture)):
                raise Refusal(_TOO_MANY_PIXELS.format(most // 10**6))
            picture.draft(None, (least_side, least_side))
            ImageOps.exif_transpose(picture, in_place=True)
    except UnidentifiedImageError:
        raise Refusal(_NOT_A_PICTURE) from None
    except (Image.DecompressionBombError, MemoryError):
        raise Refusal(_TOO_MANY_PIXELS.format(limits.PICTURE_PIXELS // 10**6)) from None
    except Refusal:
        raise
    except Exception:  # Pillow's readers raise a dozen kinds of error on a malformed file
        raise Refusal(_DAMAGED) from None
    return _reduced(picture, max(1, min(picture.size) // least_side // 2))


def _most_pixels(picture: "Image") -> int:
    if picture.format in ("JPEG", "MPO") and not picture.info.get("progressive"):
        return limits.JPEG_PIXELS  # a camera's, which can be decoded at a fraction of its size
    return limits.WEBP_PIXELS if picture.format == "WEBP" else limits.PICTURE_PIXELS


def _reduced(picture: "Image", factor: int) -> "Image":
    """A strip at a time, so that no second copy of the whole is ever held."""
    from PIL import Image

    mode = "RGBA" if picture.has_transparency_data else "RGB"
    small = Image.new(mode, (math.ceil(picture.width / factor), math.ceil(picture.height / factor)))
    for top in range(0, picture.height, _STRIP * factor):
        strip = picture.crop((0, top, picture.width, min(picture.height, top + _STRIP * factor)))
        if strip.mode == "I;16":  # converting would clip its greys, not scale them
            strip = strip.point(lambda grey: grey / 256).convert("L")
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _jpeg(picture: "Image", most_bytes: int) -> bytes:
    from PIL import Image

    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")
    while True:
        for quality in _JPEG_QUALITIES:
            if len(saved := _saved(picture, "JPEG", quality=quality)) <= most_bytes or picture.size == (1, 1):
                return saved
        picture = picture.reduce(2)


def _saved(picture: "Image", format_: str, **options: int) -> bytes:
    picture.info.clear()  # Pillow would carry a comment or a colour profile over
    picture.save(file := io.BytesIO(), format_, **options)
    return file.getvalue()
