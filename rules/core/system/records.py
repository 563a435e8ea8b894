"""What the core and a game hand one another."""

from collections.abc import Callable, Iterable, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from typing_extensions import TypeVar

from rules.model.fight import Fighter
from rules.parsing.values import Column, Columns, Values, yes_or_no

# The engine's `Play`. It holds its `System`, so importing it here would make a circle.
P = TypeVar("P", default=Any)

TYPED = "typed"  # among a casting's options, if it came from /cast and not from a tap or from automatic play


class Blow(NamedTuple):
    """The circumstances of one attack."""

    modifier: int | None = None
    distance: int | None = None
    surprise: bool = False
    free: bool = False
    improvised: str | None = None  # something picked up for this one attack
    given: Values = MappingProxyType({})  # those of the game's `attack_columns` that were given, read
    unseen: bool = False  # a surprise that comes of hiding or of the GM's word, and not just of the round
    occasion: str = ""  # the game's name for what allowed a free attack

    @property
    def advantage(self) -> bool:
        return bool(self.given.get("advantage"))

    @property
    def disadvantage(self) -> bool:
        return bool(self.given.get("disadvantage"))


PLAIN_BLOW = Blow()

# For the `attack_columns` of any game that has them.
EDGE_COLUMNS: Columns = {
    "advantage": Column("Advantage", yes_or_no, about="Roll the attack twice, and keep the better."),
    "disadvantage": Column("Disadvantage", yes_or_no, about="Roll it twice, and keep the worse. The two cancel."),
}


class Wound(NamedTuple):
    """Damage, once all that lessens it has come off."""

    amount: int
    types: tuple[str, ...] = ()
    critical: bool = False
    absorbed: int = 0  # what heals its victim instead


class Centre(NamedTuple):
    """A square to aim an area at."""

    square: str
    caught: Sequence[Fighter]
    spared: Sequence[Fighter] = ()  # friends in the area whom the caster keeps from harm, and so not among `caught`


class Odds(NamedTuple):
    """Exact chances, from 0 to 1, for one way of attacking."""

    way: str
    hit: float | None  # none when this way makes no attack
    damage: float = 0
    drop: float = 0
    hurt_back: float | None = 0  # none for a spell
    grievous: float | None = None
    attacks: int = 1
    drop_in_turn: float = 0
    assumes: str = ""


class Topic(NamedTuple):
    """An entry of /rules, and of the manual."""

    section: str
    title: str
    source: Literal["printed", "ruling", "ours"]
    text: str
    code: str = ""


class Rulebook(NamedTuple):
    title: str
    credit: str
    lacking: str
    topics: Sequence[Topic]
    guide: str = ""  # a few lines for /help, on how the game plays here
    listed: Callable[[str], Iterable[Topic]] = lambda typed: ()  # too many to keep, so made for the name that is typed
