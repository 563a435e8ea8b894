"""What an effect or a trait does, as data: at this moment, if this holds, do this. Rules are never stored."""

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Literal, dataclass_transform

UP, DOWN = 1, -1  # advantage, and disadvantage

# Each is said of the bearer. A game plays those that it has.
Moment = Literal[
    # A roll or a figure is worked out. "attacked" is another's roll to hit them, and "damage" is what they deal.
    "attack", "attacked", "damage", "damage taken", "base defense", "defense", "armour", "save", "check",
    "initiative", "base speed", "speed", "attacks a turn", "life", "healing",
    # Something happens.
    "turn start", "hit", "hit taken", "wounded", "falling", "standing up", "attack or spell", "affliction", "any time",
    # Something is asked for. The source is whoever caused the effect.
    "action", "reaction", "opportunity attack", "drawing an attack", "harming the source", "nearing the source",
    "cover", "critical hit taken", "magical weapon", "escape by skill", "bonus dash", "bonus disengage",
]  # fmt: skip
TypedDice = tuple[tuple[str, str | None], ...]  # dice, each with its type of damage


@dataclass_transform(frozen_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Rule(_Frozen):
    """It holds given all the facts in `when`, such as "melee", and none of those in `unless`."""

    at: Moment
    _: KW_ONLY
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    label: str = ""  # in a roll's working, if not the name of what it belongs to


class Add(Rule):
    amount: int


class AddDie(Rule):
    sides: int  # below 0, it is taken off


class AddDamage(Rule):
    dice: TypedDice


class Edge(Rule):
    sign: int


class Scale(Rule):
    factor: float


class AtLeast(Rule):
    amount: int
    plus: str | None = None  # a value of the bearer's sheet


class AtMost(Rule):
    amount: int


class Maximise(Rule):
    """Its dice show their most."""


class Resist(Rule):
    type: str | None = None  # none for all damage


class Immune(Rule):
    to: str  # a type of damage, an effect's name, or a way in which spells arrive


class Allow(Rule):
    """What otherwise cannot be."""


class Forbid(Rule):
    """What otherwise could be. A save that is forbidden fails."""


class Cancel(Rule):
    """Another effect does nothing at this moment."""

    name: str


class End(Rule):
    """The effect ends."""


class Hurt(Rule):
    """The bearer takes damage."""

    dice: TypedDice


class Retort(Rule):
    """Whoever attacked the bearer takes damage."""

    dice: TypedDice


class Heal(Rule):
    amount: int
    stopped_by: tuple[str, ...] = ()  # types of damage, for a turn


class TemporaryLife(Rule):
    value: str  # of its source's sheet


class Survive(Rule):
    """With 1 life, on a save against `dc` plus the damage."""

    save: str
    dc: int


@lru_cache(maxsize=256)
def of_figures(modifier: int, defense: int, armour: int, initiative: int, helpless: bool) -> tuple[Rule, ...]:
    """An effect's stored figures, as rules."""
    added = Add("attack", modifier), Add("defense", defense), Add("armour", armour), Add("initiative", initiative)
    return *(rule for rule in added if rule.amount), *([Forbid("defense")] if helpless else [])
