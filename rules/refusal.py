"""The one way that the game says no."""

from collections.abc import Iterable


class Refusal(Exception):
    """Nothing was changed. The message is plain text for the user: why, and what to do instead."""


def quote(typed: object, most: int = 60) -> str:
    """A user's input, short enough to repeat in a refusal."""
    text = " ".join(str(typed)[: most * 4].split())
    return f"“{text if len(text) <= most else text[:most] + '…'}”"


def listing(items: Iterable[str], last: str = "and", most: int = 15) -> str:
    """'A, B and C', counting the rest once there are too many to read."""
    names = list(items)
    if len(names) > most:
        return f"{', '.join(names[:most])} {last} {len(names) - most} more"
    return f"{', '.join(names[:-1])} {last} {names[-1]}" if len(names) > 1 else "".join(names)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
