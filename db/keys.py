"""A party is stored as an encounter, with a negative number where a fight has its channel. Only `db` knows that."""

import hashlib
from functools import lru_cache

from rules.model.party import Key, PartyKey


def number_of(key: Key) -> int:
    return _party_number(key) if isinstance(key, PartyKey) else key


def is_party(number: int) -> bool:
    return number < 0


@lru_cache(maxsize=1_000)
def _party_number(key: PartyKey) -> int:
    digest = hashlib.blake2b(repr((key.home, key.system)).encode(), digest_size=8).digest()
    return -(int.from_bytes(digest) >> 1)
