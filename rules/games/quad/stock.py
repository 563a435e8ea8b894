"""Quad prints no foes or heroes. These are ours, built from its lists. It prints no spells either."""

from rules.games.quad.sheet import QuadSheet, QuadWeapon
from rules.model.spell import Spell


def _arms(*names: str) -> tuple[QuadWeapon, ...]:
    return tuple(QuadWeapon(name=name) for name in names)


def _beast(name: str, life: int, strength: int, agility: int, body: int, teeth: str, hide: str = "none") -> QuadSheet:
    """Its teeth and its hide count as a class of weapon and of armour."""
    grades = {"strength": strength, "agility": agility, "body": body}
    return QuadSheet(name=name, life=life, armour=hide, weapons=_arms(f"{teeth} weapon")).but(**grades)


FOES = (
    QuadSheet(name="Goblin", life=4, strength=-1, agility=1, body=-1, armour="Leather", weapons=_arms("Short Sword")),
    QuadSheet(name="Bandit", life=7, armour="Studded Leather", weapons=_arms("Mace", "Knife")),
    QuadSheet(name="Archer", life=6, agility=1, armour="Leather", weapons=_arms("Bow", "Dagger")),
    QuadSheet(name="Footman", life=8, armour="Ring Mail Coat", shield=True, weapons=_arms("Spear", "Short Sword")),
    QuadSheet(name="Ogre", life=14, strength=2, agility=-1, body=2, armour="Leather", weapons=_arms("Halberd")),
    QuadSheet(name="Lancer", life=9, armour="Chain Mail Coat", shield=True, mounted=True, weapons=_arms("Lance")),
    QuadSheet(
        name="Witch",
        armour="Leather",
        life=6,
        agility=1,
        weapons=_arms("Knife"),
        spells=(
            Spell(name="Wither", uses=3, chance=70, damage="1d4"),
            Spell(name="Evil Eye", uses=2, chance=70, effect="Cursed", rounds=3, modifier=-2),
        ),
    ),
    QuadSheet(
        name="Efreet",
        life=16,
        strength=2,
        agility=-1,
        body=2,
        armour="Ring Mail Coat",
        weapons=_arms("Battle Axe"),
        spells=(Spell(name="Fire Breath", uses=1, damage="1d6", effect="Burning", rounds=2, turn_damage="1"),),
    ),
    QuadSheet(name="Guard", life=7, armour="Brigantine Coat", weapons=_arms("Spear", "Club")),
    QuadSheet(name="Black Knight", life=10, strength=1, armour="Plate", shield=True, weapons=_arms("Long Sword")),
    QuadSheet(name="Orc", life=8, strength=1, body=1, armour="Leather", weapons=_arms("Battle Axe")),
    QuadSheet(name="Skeleton", life=5, body=-2, shield=True, weapons=_arms("Broad Sword")),
    QuadSheet(
        name="Cave Troll", life=16, strength=2, agility=-1, body=2, armour="average", weapons=_arms("heavy weapon")
    ),
    _beast("Giant Rat", life=3, strength=-2, agility=1, body=-2, teeth="light"),
    _beast("Wolf", life=6, strength=0, agility=2, body=-1, teeth="light"),
    _beast("Boar", life=9, strength=1, agility=0, body=2, teeth="light", hide="light"),
    _beast("Bear", life=13, strength=2, agility=0, body=2, teeth="average", hide="light"),
)

READY_MADE = (
    QuadSheet(name="Soldier", life=10, strength=1, armour="Chain Mail Coat", shield=True, weapons=_arms("Long Sword")),
    QuadSheet(name="Hunter", life=8, agility=2, armour="Leather", weapons=_arms("Bow", "Broad Sword")),
    QuadSheet(
        name="Cutpurse",
        life=8,
        agility=2,
        armour="Leather",
        two_weapons=True,
        weapons=_arms("Dagger", "Knife"),
        spells=(Spell(name="Parry", takes="reaction", defense=2),),
    ),
    QuadSheet(name="Berserker", life=11, strength=2, body=1, armour="Leather", weapons=_arms("2 Handed Sword")),
    QuadSheet(
        name="Wizard",
        life=7,
        agility=1,
        weapons=_arms("Staff"),
        spells=(
            Spell(name="Spark", chance=70, damage="1d4"),
            Spell(name="Lightning", uses=2, chance=80, damage="1d6+2"),
            Spell(name="Slumber", uses=1, chance=60, effect="Asleep", rounds=2, skip=True, helpless=True),
        ),
    ),
    QuadSheet(
        name="Priest",
        life=9,
        armour="Ring Mail Coat",
        shield=True,
        weapons=_arms("Mace"),
        spells=(
            Spell(name="Mend", uses=3, heal="1d6"),
            Spell(name="Blessing", uses=2, effect="Blessed", rounds=3, modifier=1),
        ),
    ),
)
