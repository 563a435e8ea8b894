"""What one event comes to, in words."""

from functools import singledispatch
from typing import NamedTuple

from rules.core.system import System
from rules.model import events as ev


class Line(NamedTuple):
    text: str
    rolls: tuple[str, ...] = ()  # the arithmetic, which a digest leaves to the log
    colour: int | None = None  # only a line with a colour may be a card's title
    after: tuple[str, ...] = ()  # what follows from it, shown even in a digest
    upshot: str = ""  # how it leaves a fighter, in few enough words to share a line in place of `after`
    deed: bool = False  # it stands out in bold, and a digest offers its rolls
    aside: str = ""  # for a digest, which adds this to the line before instead
    mention: str = ""  # for the message's own text: inside an embed, many readers would see only an id
    follows: bool = False  # it can only have come of the deed before it, so the story page tells them as one


@singledispatch
def word(event: ev.Event, system: System) -> Line:
    raise TypeError(f"no wording for {event.kind}")
