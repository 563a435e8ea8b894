"""Pictures as they are uploaded."""

import io

from PIL import Image

RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves(width=300, height=200):
    """Red on the left, and blue on the right."""
    picture = Image.new("RGB", (width, height), RED)
    picture.paste(BLUE, (width // 2, 0, width, height))
    return picture


def saved(picture, format_="PNG", **options):
    picture.save(file := io.BytesIO(), format_, **options)
    return file.getvalue()


def opened(data):
    return Image.open(io.BytesIO(data))


def is_near(pixel, colour):
    return all(abs(one - other) < 30 for one, other in zip(pixel, colour, strict=False))
