"""What happens as characters pass between the party and its fights."""

from typing import Literal

from rules.model.events import Event, FighterEvent, Vitals
from rules.model.record import Record


class Health(Record):
    """How a character stands."""

    name: str
    player: int | None
    vitals: Vitals
    effects: tuple[str, ...] = ()
    spent: bool = False  # some uses of their spells


class Brought(FighterEvent):
    kind: Literal["brought"] = "brought"
    how: Literal["brought", "back", "merged", "refreshed"]
    side: str
    health: Health
    new_sheet: bool = False


class FreshCopy(FighterEvent):
    """A fighter whose record will replace, or has replaced, that of a member who is worse off."""

    kind: Literal["fresh_copy"] = "fresh_copy"
    member: Health
    replaced: bool = False


class Kept(FighterEvent):
    kind: Literal["kept"] = "kept"
    health: Health
    room: bool = True


class StayedBehind(Event):
    kind: Literal["stayed_behind"] = "stayed_behind"
    why: Literal["waiting", "elsewhere", "dead", "no_room"]
    members: tuple[Health, ...]


class PartyNote(Event):
    kind: Literal["party_note"] = "party_note"
    note: Literal["nobody", "guest", "copies", "kept", "not_kept", "taken_over"]


class Rested(Event):
    kind: Literal["rested"] = "rested"
    rest: str


class UsesRestored(FighterEvent):
    kind: Literal["uses_restored"] = "uses_restored"


class Dismissed(FighterEvent):
    kind: Literal["dismissed"] = "dismissed"
