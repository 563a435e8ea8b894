"""The one way that the game says no."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

# Controls, and the marks that would reorder the text around them.
_DISRUPTIVE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Refusal(Exception):
    """Nothing was changed. The message is plain text for the user: why, and what to do instead."""

    def __str__(self) -> str:
        return _DISRUPTIVE.sub("", super().__str__())


class Meaning(NamedTuple):
    """What someone may have meant: the same request, with these options or fields changed."""

    label: str
    changes: Mapping[str, object]


class Slip(Refusal):
    """It can hardly have been meant. Each likely meaning is offered as a button."""

    def __init__(self, message: str, *meanings: Meaning) -> None:
        super().__init__(message)
        self.meanings = meanings


class Unclear(Slip):
    """It could mean many things, which are offered in a menu. `about` has a few words on any, by its label."""

    def __init__(self, message: str, *meanings: Meaning, about: Mapping[str, str] | None = None) -> None:
        super().__init__(message, *meanings)
        self.about = about or {}


def quote(typed: object, most: int = 60) -> str:
    """A user's input, short enough to repeat in a refusal."""
    text = _DISRUPTIVE.sub("", " ".join(str(typed)[: most * 4].split()))
    return f"“{text if len(text) <= most else text[:most] + '…'}”"


def listing(items: Iterable[str], last: str = "and", most: int = 15) -> str:
    """'A, B and C', counting the rest once there are too many to read."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
