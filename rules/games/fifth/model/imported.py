"""What a sheet remembers of the file that it was read from."""

from typing import Annotated

from rules import limits
from rules.model.record import Modifier, Name, Record, at_most

MOST_NAMES = 60


class Imported(Record):
    # Those that the file gave. Any others are the player's own, and outlast the next import.
    weapons: Annotated[tuple[Name, ...], at_most(limits.WEAPONS)] = ()
    spells: Annotated[tuple[Name, ...], at_most(limits.SPELLS)] = ()

    by_name: Annotated[tuple[Name, ...], at_most(MOST_NAMES)] = ()  # feats, features and the like that are not played

    # What its totals have beyond what the scores and the features give.
    initiative: Modifier = 0
    spell_attack: Modifier = 0
    spell_dc: Modifier = 0
