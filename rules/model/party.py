"""What ties fights to their channel's party. The party itself is an encounter whose phase is "between"."""

from dataclasses import field
from typing import Literal, NamedTuple

from rules.model.fight import Fighter
from rules.model.record import Record


class Place(NamedTuple):
    """Where something was asked for."""

    channel: int
    home: int  # whose party it shares: a thread's parent, or else the channel itself
    private: bool = False  # those who can read its home may not be able to read it


class PartyKey(NamedTuple):
    home: int
    system: str


Key = int | PartyKey  # what the store knows an encounter by: for a fight, its channel


class Link(Record):
    """On a fight's table. A fight of release 1.0 has none until it first meets the party."""

    home: int
    private: bool = False
    # A guest plays with copies. An unsettled fight opened when there was no party, and may yet find that there is.
    claim: Literal["own", "guest", "unsettled"] = "unsettled"
    opened_by: tuple[int, ...] = ()  # a list, so that erasure only empties it
    waiting: tuple[int, ...] = ()  # the members who could have come when it opened
    recorded: dict[int, int] = field(default_factory=dict)  # once it has ended: each character's member, by fighter
    replaced: tuple[Fighter, ...] = ()  # and those members as they were before, in case it is reopened


class PartyDetails(Record):
    """On the party's own table, as its `camp`."""

    key: int = 0  # unused, and here only because release 1.1 stored it
    home: int
    channel: int  # where it was last used
    changed_at: float = 0
    # When each character last changed, so that an older fight of release 1.0 does not overwrite them.
    stamps: dict[str, float] = field(default_factory=dict)
    lent: dict[int, int] = field(default_factory=dict)  # by member, the channel of their open fight; never stored
