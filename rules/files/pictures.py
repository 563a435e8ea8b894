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

_LONGEST_SIDE = 65_535  # as in a JPEG or a GIF. Each row and column costs memory of its own
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_NOT_A_PICTURE = "I read pictures saved as PNG, JPEG, WebP or GIF, and that is none of them. A screenshot of it works."
_DAMAGED = "That picture is damaged or cut short. Save it again, and upload that."
_TOO_MANY_PIXELS = "That picture has more than {} million pixels. Upload a smaller copy, or a screenshot of it."
_TOO_LONG_A_SIDE = f"That picture is more than {_LONGEST_SIDE:,} pixels along one side. Crop it, and upload that."
_DAMAGED_OR_TOO_LARGE = "That picture is damaged, or needs more memory than I have for one. Upload a smaller copy."
_STRIP_PIXELS = 500_000
_EASY_PIXELS = 8_000_000  # no decoder runs out of memory on so few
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
    picture = _decoded(upload, frame)
    size = frame.width, frame.height
    if frame.stretch:
        return _jpeg(picture.resize(size, Image.Resampling.LANCZOS), frame.most_bytes)
    return _saved(ImageOps.fit(picture, size, Image.Resampling.LANCZOS, centering=(0.5, _HEADROOM)), "PNG")


def _decoded(upload: bytes, frame: Frame) -> "Image":
    """The first frame, upright, in RGB or RGBA, and not much larger than `frame` needs."""
    from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

    pixels = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # of sizes that are refused below, and of broken metadata
            picture: Image.Image = Image.open(io.BytesIO(upload), formats=_FORMATS)
            _check_header(picture)
            pixels = picture.width * picture.height
            _draft(picture, frame)
            picture.load()
            orientation = picture.getexif().get(ExifTags.Base.Orientation, 1)
            picture = _reduced(picture, *_factors(picture, frame, sideways=orientation in (5, 6, 7, 8)))
            picture.getexif()[ExifTags.Base.Orientation] = orientation
            ImageOps.exif_transpose(picture, in_place=True)  # only now, since turning it makes a copy
    except UnidentifiedImageError:
        raise Refusal(_NOT_A_PICTURE) from None
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS.format(limits.PICTURE_PIXELS // 10**6)) from None
    except (Refusal, MemoryError):
        raise
    except Exception:  # Pillow's readers raise a dozen kinds of error, and the same ones when a decoder lacks memory
        raise Refusal(_DAMAGED_OR_TOO_LARGE if pixels > _EASY_PIXELS else _DAMAGED) from None
    return picture


def _check_header(picture: "Image") -> None:
    """Before any pixel is read."""
    if picture.width * picture.height > (most := _most_pixels(picture)):
        raise Refusal(_TOO_MANY_PIXELS.format(most // 10**6))
    if max(picture.size) > _LONGEST_SIDE:
        raise Refusal(_TOO_LONG_A_SIDE)


def _most_pixels(picture: "Image") -> int:
    if picture.format in ("JPEG", "MPO") and not picture.info.get("progressive"):
        return limits.JPEG_PIXELS  # a camera's, which can be decoded at a fraction of its size
    return limits.WEBP_PIXELS if picture.format == "WEBP" else limits.PICTURE_PIXELS


def _draft(picture: "Image", frame: Frame) -> None:
    """A JPEG is decoded at a half, a quarter or an eighth of its size. A large one always is, whatever its shape."""
    spare = min(picture.size) // max(frame.width, frame.height)
    needed = next(scale for scale in (1, 2, 4, 8) if picture.width * picture.height <= _EASY_PIXELS * scale**2)
    scale = max(spare, needed)
    picture.draft(None, (max(1, picture.width // scale), max(1, picture.height // scale)))


def _factors(picture: "Image", frame: Frame, sideways: bool) -> tuple[int, int]:
    """How many pixels may become one, across and down, with enough left to fill the frame."""
    width, height = (frame.height, frame.width) if sideways else (frame.width, frame.height)
    across, down = max(1, picture.width // width), max(1, picture.height // height)
    return (across, down) if frame.stretch else (min(across, down), min(across, down))


def _reduced(picture: "Image", across: int, down: int) -> "Image":
    """A strip at a time, so that no second copy of the whole is ever held."""
    from PIL import Image

    mode = "RGBA" if picture.has_transparency_data else "RGB"
    small = Image.new(mode, (math.ceil(picture.width / across), math.ceil(picture.height / down)))
    rows = down * math.ceil(_STRIP_PIXELS / picture.width / down)
    for top in range(0, picture.height, rows):
        strip = picture.crop((0, top, picture.width, min(picture.height, top + rows)))
        if strip.mode == "I;16":  # converting would clip its greys, not scale them
            strip = strip.point(lambda grey: grey / 256).convert("L")
        small.paste(strip.convert(mode).reduce((across, down)), (0, top // down))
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
