"""The named places on a map that a fighter can head for."""

from typing import Literal, NamedTuple

from rules.core.view import View
from rules.model.fight import Fight, Fighter
from rules.parsing.squares import looks_like_square


class Landmark(NamedTuple):
    name: str
    square: str
    kind: Literal["label", "weapon", "square"]


def landmarks(fight: Fight, public: View, fighter: Fighter) -> dict[str, Landmark]:
    """By name: the fighter's own dropped weapons, the labels, and others' weapons under their owners' names."""
    assert fight.grid is not None
    found: dict[str, Landmark] = {}
    others = [other for other in public.fighters if other.id != fighter.id and other.kit.lying and not other.has_left]
    for landmark in (
        *_weapons(fighter, ""),
        *(Landmark(name, square, "label") for name, square in fight.grid.labels),
        *(landmark for other in others for landmark in _weapons(other, f"{other.name}'s ")),
    ):
        ambiguous = landmark.name in found or looks_like_square(landmark.name)
        name = f"{landmark.name} at {landmark.square}" if ambiguous else landmark.name
        found.setdefault(name, landmark._replace(name=name))
    return found


def _weapons(owner: Fighter, whose: str) -> list[Landmark]:
    names = [weapon.name for weapon in owner.sheet.weapons]
    return [Landmark(whose + names[lying.weapon], lying.square, "weapon") for lying in owner.kit.lying if lying.square]
