"""The named places on a map that a fighter can head for."""

from typing import NamedTuple

from rules.core.view import View
from rules.model.fight import Fight, Fighter
from rules.parsing.squares import looks_like_square


class Place(NamedTuple):
    name: str
    square: str
    kind: str  # "label", or "weapon"


def places(fight: Fight, public: View, fighter: Fighter) -> dict[str, Place]:
    """By name: the fighter's own dropped weapons, the labels, and others' weapons under their owners' names."""
    assert fight.grid is not None
    found: dict[str, Place] = {}
    others = [other for other in public.fighters if other.id != fighter.id and other.kit.lying and not other.has_left]
    for place in (
        *_weapons(fighter, ""),
        *(Place(name, square, "label") for name, square in fight.grid.labels),
        *(place for other in others for place in _weapons(other, f"{other.name}'s ")),
    ):
        ambiguous = place.name in found or looks_like_square(place.name)
        name = f"{place.name} at {place.square}" if ambiguous else place.name
        found.setdefault(name, place._replace(name=name))
    return found


def _weapons(owner: Fighter, whose: str) -> list[Place]:
    names = [weapon.name for weapon in owner.sheet.weapons]
    return [Place(whose + names[lying.weapon], lying.square, "weapon") for lying in owner.kit.lying if lying.square]
