"""Quad's printed tables."""

from typing import Literal, NamedTuple

GRADES = {"very poor": -2, "poor": -1, "average": 0, "good": 1, "very good": 2}
ARMOUR_VALUES = {"none": 0, "light": 1, "average": 2, "heavy": 4}
WEAPON_VALUES = {"improvised": 1, "light": 1, "average": 2, "heavy": 3}
SHIELD, TWO_WEAPONS, HORSE = 1, 2, 2
SHIELD_COST = 2
COVER = 1  # ours, on a map
MELEE_FEET = 5
RANGES = {"melee": MELEE_FEET, "thrown": 20, "ranged": 50}


class Armour(NamedTuple):
    name: str
    grade: str
    cost: int | None = None

    @property
    def value(self) -> int:
        return ARMOUR_VALUES[self.grade]


class Arm(NamedTuple):
    name: str
    grade: str
    use: Literal["melee", "thrown", "ranged"]
    hands: int
    cost: str | None = None
    one_hand_mounted: bool = False


LISTED_ARMOUR = (
    *(Armour(name, "light", 2) for name in ("Leather", "Studded Leather", "Back and Breast")),
    *(Armour(name, "average", 4) for name in ("Ring Mail Coat", "Brigantine Coat", "Chain Mail Coat")),
    *(Armour(name, "heavy", 6) for name in ("Full Chain Mail", "Plate")),
)
LISTED_ARMS = (
    *(Arm(name, "light", "thrown", 1, "1+1") for name in ("Dagger", "Knife", "Hatchet")),
    *(Arm(name, "light", "melee", 1, "1") for name in ("Club", "Short Sword")),
    Arm("Staff", "light", "melee", 2, "1"),
    Arm("Sling", "light", "ranged", 2, "3"),
    *(Arm(name, "average", "melee", 1, "2") for name in ("Long Sword", "Broad Sword", "Mace", "Flail", "Battle Axe")),
    Arm("Spear", "average", "thrown", 1, "2+1"),
    Arm("Bow", "average", "ranged", 2, "4"),
    *(Arm(name, "heavy", "melee", 2, "3") for name in ("2 Handed Sword", "Halberd")),
    Arm("Cross Bow", "heavy", "ranged", 2, "5"),
    Arm("Lance", "heavy", "melee", 2, "3", one_hand_mounted=True),
)

# A sheet may name just a class. Such a weapon is for melee, and a heavy one takes both hands.
ARMOUR = {armour.name: armour for armour in LISTED_ARMOUR} | {grade: Armour(grade, grade) for grade in ARMOUR_VALUES}
ARMS = {arm.name: arm for arm in LISTED_ARMS} | {
    f"{grade} weapon": Arm(f"{grade} weapon", grade, "melee", 2 if grade == "heavy" else 1) for grade in WEAPON_VALUES
}
