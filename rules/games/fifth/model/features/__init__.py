"""What a character's classes, species and choices give them. It is worked out from those, and never stored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, NamedTuple

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import devout, mages, species, warriors
from rules.games.fifth.model.grants import Choice, During, Feature, Figure, Grant, Holder, Pool, Use
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import ABILITIES, HIGHEST_LEVEL
from rules.model.record import Name, on_upload, within
from rules.model.rule import Rule
from rules.refusal import Refusal

ENTRIES: Mapping[str, Feature] = {
    **warriors.BARBARIAN,
    **warriors.STYLES,
    **warriors.FIGHTER,
    **warriors.MONK,
    **warriors.ROGUE,
    **devout.CLERIC,
    **devout.DRUID,
    **devout.PALADIN,
    **devout.RANGER,
    **mages.BARD,
    **mages.SORCERER,
    **mages.WARLOCK,
    **mages.WIZARD,
    **species.SPECIES,
}


def _listed_class(name: str) -> str:
    if name not in tables().classes:
        raise Refusal("that is not a listed class")
    return name


def _listed_species(name: str) -> str:
    if name not in tables().species:
        raise Refusal("that is not a listed species")
    return name


Species = Annotated[str, on_upload(_listed_species)]


class ClassLevel(NamedTuple):
    name: Annotated[str, on_upload(_listed_class)]
    level: Annotated[int, within(1, HIGHEST_LEVEL)]

    def __str__(self) -> str:
        return f"{self.name} {self.level}"


class Picked(NamedTuple):
    choice: Name
    option: Name


@dataclass
class Features:
    names: list[str] = field(default_factory=list)  # as they were gained, with the options that were picked
    rules: list[tuple[str, Rule]] = field(default_factory=list)  # each with its feature's name
    during: list[tuple[str, During]] = field(default_factory=list)
    pools: dict[str, Pool] = field(default_factory=dict)
    uses: dict[str, Use] = field(default_factory=dict)  # by their spells' names
    origins: dict[str, str] = field(default_factory=dict)  # the feature that gives each of those
    spells: dict[str, FifthSpell] = field(default_factory=dict)  # listed ones
    figures: list[Figure] = field(default_factory=list)
    choices: dict[str, Choice] = field(default_factory=dict)

    def figure(self, name: str) -> int:
        amounts = [figure.amount for figure in self.figures if figure.name == name]
        return max(amounts, default=0) if name in ("attacks", "unarmored ac") else sum(amounts)

    def _take(self, name: str, grant: Grant) -> None:
        if isinstance(grant, Rule):
            if (name, grant) not in self.rules:  # two classes can give the same feature
                self.rules.append((name, grant))
        elif isinstance(grant, During):
            self.during.append((name, grant))
        elif isinstance(grant, Pool):
            self.pools[grant.name] = max(grant, self.pools.get(grant.name, grant), key=lambda pool: pool.size)
        elif isinstance(grant, Use):
            self.uses[grant.spell.name], self.origins[grant.spell.name] = grant, name
        elif isinstance(grant, Figure):
            self.figures.append(grant)
        elif isinstance(grant, Choice):
            self._offer(grant)
        else:
            self.spells[grant.name] = grant

    def _offer(self, choice: Choice) -> None:
        """Where some options are entries, those that are not have no bearing on a fight."""
        options = [option for option in choice.options if option in ENTRIES] or choice.options
        before = self.choices.get(choice.name, Choice(choice.name, (), 0))
        both = list(dict.fromkeys([*before.options, *options]))
        self.choices[choice.name] = Choice(choice.name, both, min(before.most + choice.most, len(both)))

    def gain(self, name: str, holder: Holder) -> None:
        grants = ENTRIES[name].grants
        if name not in self.names:
            self.names.append(name)
        for grant in grants(holder) if callable(grants) else grants:
            self._take(name, grant)
            if isinstance(grant, Choice):
                for option in holder.picked(grant.name):
                    if option in grant.options and option in ENTRIES and option not in self.names:
                        self.gain(option, holder)


NO_FEATURES = Features()


def _possible(picked: tuple[Picked, ...]) -> Iterator[Picked]:
    """A file can hold any words."""
    for choice, option in picked:
        if choice not in ("Dragon Ancestor", "Draconic Ancestry") or option in tables().ancestries:
            yield Picked(choice, option)


@lru_cache(maxsize=256)
def features_of(
    classes: tuple[ClassLevel, ...],
    born: str | None,
    picked: tuple[Picked, ...],
    other_subclasses: tuple[tuple[str, str], ...],
    modifiers: tuple[int, ...],
    level: int,
    proficiency: int,
) -> Features:
    found = Features()
    holder = Holder(level, None, dict(zip(ABILITIES, modifiers, strict=True)), proficiency, tuple(_possible(picked)))
    for taken in classes:
        table = tables().classes[taken.name]
        for name, needed in table.features.items():
            foreign = taken.name in dict(other_subclasses) and name in table.subclass_features
            if needed <= taken.level and not foreign:
                found.gain(name, holder._replace(level=taken.level, table=table))
    for name in tables().species[born].traits if born else ():
        found.gain(name, holder)
    return found
