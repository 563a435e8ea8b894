"""What an effect or a trait does, as data: at this moment, if this holds, do this. Rules are never stored."""

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from typing import Literal, dataclass_transform

UP, DOWN = 1, -1  # advantage, and disadvantage

# Each is said of the bearer. A game plays those that it has.
Moment = Literal[
    # A roll or a figure is worked out. "attacked" is another's roll to hit them, and "damage" is what they deal.
    "attack", "attacked", "damage", "damage taken", "base defense", "defense", "armour", "save", "check",
    "initiative", "base speed", "speed", "attacks a turn", "life", "healing", "healing given", "d20", "check die",
    "critical roll", "critical dice", "weapon bonus", "weapon damage", "spell damage", "spell targets", "spell range",
    "spell save", "spell rerolls", "spell duration", "hit die", "temporary life",
    # Something happens.
    "turn start", "hit", "hit taken", "wounded", "falling", "standing up", "attack or spell", "affliction", "any time",
    "turn end", "turn start nearby", "miss", "attack taken", "ally hit", "failed save", "kill", "death", "use",
    "casting", "short rest",
    # Something is asked for. The source is whoever caused the effect.
    "action", "reaction", "opportunity attack", "drawing an attack", "harming the source", "nearing the source",
    "cover", "critical hit taken", "magical weapon", "escape by skill", "bonus dash", "bonus disengage",
    "bonus hide", "bonus attack", "bonus casting", "evasion", "spell", "concentration", "advantage against", "hiding",
    "sparing friends", "friends' saves", "half on a save", "off-hand modifier", "unseen target", "being seen",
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
    once: bool = False  # a turn
    feet: int = 0  # an aura: it also holds for allies who are this near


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


class Reroll(Rule):
    """A die that shows this or less is rolled again, and the new roll stands."""

    most: int = 20


class Absorb(Rule):
    """Damage of this type heals instead."""

    type: str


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


class Endure(Rule):
    """With 1 life, for one use of a pool. With a `dc` it takes a Constitution save, which `rises` with each use."""

    pool: str
    most: int | None = None  # the most damage that can be borne so
    dc: int | None = None
    rises: int = 0


class Push(Rule):
    """The target is driven straight back."""

    distance: int


@lru_cache(maxsize=256)
def of_figures(modifier: int, defense: int, armour: int, initiative: int, helpless: bool) -> tuple[Rule, ...]:
    """An effect's stored figures, as rules."""
    added = Add("attack", modifier), Add("defense", defense), Add("armour", armour), Add("initiative", initiative)
    return *(rule for rule in added if rule.amount), *([Forbid("defense")] if helpless else [])
