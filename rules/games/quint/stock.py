"""The quint game's printed stock foes, and our casters and ready-made characters. Every spell here is ours."""

from rules.games.quint.sheet import Character, StatBlock, StatWeapon, TrainedWeapon
from rules.model.spell import Spell
from rules.model.table import DamageType

_NONE = (0, 0, 0)
# Name, weapon, hit, DM, type, DP, Defense, Reaction, armour, attacks.
_STOCK: tuple[tuple[str, str, int, int, DamageType, int, int, int, tuple[int, int, int], int], ...] = (
    ("Common Fighter", "Knife", 40, 1, "S", 15, 8, 3, _NONE, 1),
    ("Town Guard", "Broadsword", 60, 4, "S", 25, 12, 4, (2, 4, 3), 1),
    ("Adventurer", "Hand & Half", 75, 5, "S", 30, 20, 6, (2, 4, 3), 1),
    ("Elite Guard", "Rapier", 85, 5, "P", 40, 36, 8, (3, 6, 3), 2),
    ("Knight", "Longsword", 95, 6, "S", 55, 40, 9, (8, 9, 8), 2),
    ("Sereg Warrior", "Sword", 85, 7, "S", 60, 30, 6, _NONE, 2),
    ("Troll", "Battle Axe", 80, 8, "S", 70, 35, 8, _NONE, 2),
)
FOES = tuple(
    StatBlock(
        name=name,
        weapons=(StatWeapon(name=weapon, hit=hit, dm=dm, damage_type=type_),),
        life=dp,
        defense=defense,
        reaction=reaction,
        armour=armour,
        attacks=attacks,
    )
    for name, weapon, hit, dm, type_, dp, defense, reaction, armour, attacks in _STOCK
)
OUR_FOES = (
    StatBlock(
        name="Warlock",
        life=24,
        defense=16,
        reaction=6,
        weapons=(StatWeapon(name="Dagger", hit=45, dm=1, damage_type="P"),),
        spells=(
            Spell(name="Black Flame", uses=4, chance=70, damage="2d6+2"),
            Spell(name="Dread", uses=2, chance=60, effect="Afraid", rounds=2, modifier=-20),
        ),
    ),
    StatBlock(
        name="Shaman",
        life=28,
        defense=12,
        armour=(1, 2, 1),
        weapons=(StatWeapon(name="Club", hit=50, dm=2, damage_type="C"),),
        spells=(
            Spell(name="Knit Flesh", uses=3, chance=80, heal="2d6"),
            Spell(
                name="Stinging Swarm", uses=2, chance=70, damage="1d6", effect="Swarmed", rounds=3, turn_damage="1d4"
            ),
        ),
    ),
)


def _with(name: str, rank: int, db: int, type_: DamageType) -> tuple[TrainedWeapon]:
    return (TrainedWeapon(name=name, rank=rank, db=db, damage_type=type_),)


READY_MADE = (
    Character(name="Sellsword", life=32, dx=16, ag=15, st=17, armour=(2, 4, 3), weapons=_with("Broadsword", 4, 4, "S")),
    Character(
        name="Duellist",
        life=26,
        dx=18,
        ag=20,
        st=13,
        reaction=7,
        weapons=_with("Rapier", 5, 3, "P"),
        spells=(Spell(name="Parry", takes="reaction", defense=20),),
    ),
    Character(name="Warden", life=36, dx=14, ag=13, st=19, armour=(4, 6, 4), weapons=_with("Mace", 3, 5, "C")),
    Character(name="Brawler", life=38, dx=17, ag=18, st=25, reaction=6, unarmed_rank=7, attacks=2),
)
CASTERS = (
    Character(
        name="Mage",
        life=24,
        dx=14,
        ag=16,
        st=10,
        reaction=6,
        weapons=_with("Staff", 1, 1, "C"),
        spells=(
            Spell(name="Ember", chance=70, damage="2d6"),
            Spell(name="Thunderbolt", uses=2, chance=75, damage="3d6+4"),
            Spell(name="Slumber", uses=2, chance=60, effect="Asleep", rounds=2, skip=True, helpless=True),
        ),
    ),
    Character(
        name="Healer",
        life=30,
        dx=14,
        ag=14,
        st=14,
        armour=(2, 4, 3),
        weapons=_with("Mace", 2, 3, "C"),
        spells=(
            Spell(name="Mend", uses=4, chance=90, heal="2d6+2"),
            Spell(name="Stoneskin", uses=2, effect="Stoneskin", armour=3, sustained=True),
        ),
    ),
)
