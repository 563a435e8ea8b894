"""Remembering what follows from a record, where hashing it would take longer than working that out again."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

S = TypeVar("S")
T = TypeVar("T")

_CACHED = 1_024


def by_identity(work: Callable[[S], T]) -> Callable[[S], T]:
    """Safe in threads. The answer is shared, so must not be changed."""
    known: dict[int, tuple[S, T]] = {}  # holding the subject keeps its id its own

    @wraps(work)
    def recall(subject: S) -> T:
        found = known.get(id(subject))
        if found is None:
            if len(known) >= _CACHED:
                known.clear()
            found = known[id(subject)] = subject, work(subject)
        return found[1]

    return recall
