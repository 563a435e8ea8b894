"""Ready-made fighters and foes of our own, on a d20, so that a table can try the game before it brings its dice."""

from rules.games.any.sheet import DiceSheet, DiceWeapon
from rules.model.spell import Spell


def _fighter(name: str, life: int, defense: int, weapon: str, attack: str, damage: str, *spells: Spell) -> DiceSheet:
    weapons = (DiceWeapon(name=weapon, attack=attack, damage=damage),)
    return DiceSheet(name=name, life=life, defense=str(defense), weapons=weapons, spells=spells)


READY_MADE = (
    _fighter("Freeblade", 24, 15, "Sword", "d20+5", "d8+3").but(armour=1),
    _fighter("Knife Dancer", 18, 14, "Knives", "d20+5", "d4+2").but(attacks=2, initiative_bonus=3),
    _fighter(
        "Fen Witch",
        *(16, 12, "Staff", "d20+3", "d6+1"),
        Spell(name="Witchfire", uses=3, chance=80, damage="3d6"),
        Spell(name="Poultice", uses=2, heal="2d4+3"),
    ),
)
FOES = (
    _fighter("Footpad", 9, 12, "Cudgel", "d20+3", "d6+1"),
    _fighter("Marsh Hound", 12, 13, "Bite", "d20+4", "2d4").but(initiative_bonus=2),
    _fighter("Bone Caller", 14, 11, "Sickle", "d20+2", "d4+1", Spell(name="Wither", uses=2, chance=70, damage="2d8")),
    _fighter("Barrow Giant", 48, 13, "Gatepost", "d20+6", "2d6+3").but(armour=2, initiative_bonus=-2),
)
