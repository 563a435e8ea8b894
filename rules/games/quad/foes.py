"""Quad prints no foes or heroes. These are ours, built from its lists."""

from rules.games.quad.sheet import QuadSheet, QuadWeapon


def _arms(*names: str) -> tuple[QuadWeapon, ...]:
    return tuple(QuadWeapon(name=name) for name in names)


FOES = (
    QuadSheet(name="Goblin", life=4, strength=-1, agility=1, body=-1, armour="Leather", weapons=_arms("Short Sword")),
    QuadSheet(name="Bandit", life=7, armour="Studded Leather", weapons=_arms("Mace", "Knife")),
    QuadSheet(name="Archer", life=6, agility=1, armour="Leather", weapons=_arms("Bow", "Dagger")),
    QuadSheet(name="Footman", life=8, armour="Ring Mail Coat", shield=True, weapons=_arms("Spear", "Short Sword")),
    QuadSheet(name="Ogre", life=14, strength=2, agility=-1, body=2, armour="Leather", weapons=_arms("Halberd")),
    QuadSheet(name="Lancer", life=9, armour="Chain Mail Coat", shield=True, mounted=True, weapons=_arms("Lance")),
)

READY_MADE = (
    QuadSheet(name="Soldier", life=10, strength=1, armour="Chain Mail Coat", shield=True, weapons=_arms("Long Sword")),
    QuadSheet(name="Hunter", life=8, agility=2, armour="Leather", weapons=_arms("Bow", "Broad Sword")),
    QuadSheet(name="Cutpurse", life=8, agility=2, armour="Leather", two_weapons=True, weapons=_arms("Dagger", "Knife")),
    QuadSheet(name="Berserker", life=11, strength=2, body=1, armour="Leather", weapons=_arms("2 Handed Sword")),
)
