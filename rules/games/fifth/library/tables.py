"""The tables of the classes and species."""

from functools import cache
from typing import Literal

from rules.games.fifth import library
from rules.games.fifth.model.terms import Ability, DamageType, Size
from rules.model.record import Record


class ClassTable(Record):
    hit_die: int
    saves: tuple[Ability, ...]
    casting: Ability | None
    subclass: str
    subclass_level: int
    features: dict[str, int]  # each with the level at which it comes, the subclass's among them
    subclass_features: frozenset[str]
    improvements: tuple[int, ...]  # the levels at which scores rise
    columns: dict[str, tuple[float, ...]]  # each by level
    slots: tuple[tuple[int, ...], ...]  # by level
    spells: dict[str, int]  # those that the subclass always has ready
    options: dict[str, dict[str, int]]  # by choice, each with the level that it needs


class SpeciesTable(Record):
    speed: int
    size: Size
    bonuses: dict[Ability, int]
    traits: tuple[str, ...]


class Tables(Record):
    classes: dict[str, ClassTable]
    species: dict[str, SpeciesTable]
    ancestries: dict[str, tuple[DamageType, Literal["line", "cone"], int, Ability]]  # with its breath's feet and save
    properties: dict[str, frozenset[str]]  # of the listed weapons
    beasts: dict[str, tuple[float, bool, bool]]  # challenge rating, and whether it swims and flies
    evocations: frozenset[str]
    slot_costs: tuple[int, ...]  # in sorcery points, by level


@cache
def tables() -> Tables:
    found: Tables = library.load("classes", Tables)
    return found
