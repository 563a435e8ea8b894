"""State never holds a picture, only the key that the store keeps it under."""

import hashlib
import re
from typing import Annotated

from rules.model.record import on_upload
from rules.refusal import Refusal

KEY_PREFIX = "picture-"  # pruning looks for it in whatever is stored
KEY = re.compile(KEY_PREFIX + "[0-9a-f]{24}")


def key_for(owner: int, picture: bytes) -> str:
    """Two people's copies of one picture have different keys, so that erasing one leaves the other."""
    return KEY_PREFIX + hashlib.sha256(b"%d:" % owner + picture).hexdigest()[:24]


def _check(key: str) -> str:
    if not KEY.fullmatch(key):
        raise Refusal("it is not the key of a picture that I keep, so take it out")
    return key


PictureKey = Annotated[str, on_upload(_check)]
