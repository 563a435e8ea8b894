"""What a fight does to a fighter, beyond hit points and effects."""

from dataclasses import field
from typing import Annotated, Literal, NamedTuple

from rules import limits
from rules.games.fifth.model.powers import Few
from rules.games.fifth.model.terms import HIGHEST_SLOT
from rules.model.record import Count, Name, Record, at_most, within
from rules.model.sheet import Kit

_MOST_TALLIED = 3

Points = Annotated[int, within(0, limits.LIFE)]
Tally = Annotated[int, within(0, _MOST_TALLIED)]
Names = Annotated[tuple[Name, ...], at_most(60)]


class Proof(NamedTuple):
    """Against one creature's power, such as a dragon's presence."""

    source: Count
    power: Name


class Turn(Record):
    """What has been spent since the fighter's turn last started."""

    acted: bool = False
    made: Names = ()  # the attacks of this action, by weapon
    most_attacks: Few | None = None  # where their number is rolled
    bonus: bool = False
    reacted: bool = False
    dashes: Tally = 0
    disengaged: bool = False
    dying: bool = False  # as it started, so that it has a death save
    dodging: bool = False
    helping: Count | None = None  # against whom
    cast: Literal["levelled", "bonus"] | None = None
    repeated: Names = ()  # lasting spells that have had their free use
    legendary: Few = 0
    # A kit's `repr` is hashed and stored, so later fields stay out of it.
    used: Names = field(default=(), repr=False)  # what can be used only once a turn
    surges: Few = field(default=0, repr=False)  # further actions, still to come
    strikes: Few = field(default=0, repr=False)  # unarmed ones, already paid for
    sheathed: Name | None = field(default=None, repr=False)  # the weapon put aside for a bonus attack
    fought: bool = field(default=False, repr=False)  # they have attacked or been hurt since their last turn ended

    @property
    def one_more_dash(self) -> int:
        return min(self.dashes + 1, _MOST_TALLIED)


FRESH_TURN = Turn()


class FifthKit(Kit):
    kind: Literal["5e"] = "5e"
    turn: Turn = FRESH_TURN
    temporary: Points = 0
    successes: Tally = 0
    failures: Tally = 0
    stable: bool = False
    slots: Annotated[tuple[Few, ...], at_most(HIGHEST_SLOT)] = ()  # spent, by level
    hit_dice: Few = 0  # spent
    recharging: Names = ()
    resisted: Few = 0  # legendary resistances spent
    scorched: bool = False  # its regeneration misses a turn
    drained: Points = 0  # off the maximum, until a long rest
    aided: Points = 0  # on it, likewise
    resting: bool = False  # in a short rest, so that hit dice may be spent
    proof: Annotated[tuple[Proof, ...], at_most(limits.FIGHTERS)] = ()
    rising: bool = field(default=False, repr=False)  # at 0 HP, and regenerating
    lent_by: Name | None = field(default=None, repr=False)  # the effect that their temporary hit points go with
    borrowed: Points = field(default=0, repr=False)  # the hit points left to a beast's shape
    borne: Points = field(default=0, repr=False)  # and those that it has lost

    @property
    def wounds_of_shape(self) -> int | None:
        return self.borne if self.borrowed else None

    @property
    def action_spent(self) -> bool:
        return self.turn.acted

    @property
    def will_rise(self) -> bool:
        return self.rising

    def carried_into(self, fresh: Kit) -> Kit:
        kept = (
            "temporary",
            "slots",
            "hit_dice",
            "resisted",
            "drained",
            "aided",
            "resting",
            "stable",
            "successes",
            "failures",
        )
        return fresh.but(**{name: getattr(self, name) for name in kept if not (self.lent_by and name == "temporary")})
