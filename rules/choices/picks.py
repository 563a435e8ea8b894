"""A set of fighters, written briefly enough to ride in a button's id and so outlive a restart."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from itertools import pairwise

from rules.refusal import Refusal

NOBODY = "."
_LONGEST = 48  # any set of a fight's first 190 arrivals fits


def write_picks(ids: Iterable[int]) -> str:
    """The gaps between the ids, in Elias gamma code: a run of neighbours takes one bit each."""
    gaps = [later - earlier for earlier, later in pairwise([-1, *sorted(set(ids))])]
    if not gaps:
        return NOBODY
    bits = "".join(f"{gap:b}".zfill(2 * gap.bit_length() - 1) for gap in gaps)
    bits += "0" * (-len(bits) % 24)  # whole letters of base 64
    text = urlsafe_b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()
    if len(text) > _LONGEST:
        raise Refusal("That is more fighters than a button can remember. Take them in two lots.")
    return text


def read_picks(text: str) -> tuple[int, ...]:
    bits = "" if text == NOBODY else "".join(f"{byte:08b}" for byte in urlsafe_b64decode(text))
    ids = [-1]
    while "1" in bits:
        width = 2 * bits.index("1") + 1
        ids.append(ids[-1] + int(bits[:width], 2))
        bits = bits[width:]
    return tuple(ids[1:])
