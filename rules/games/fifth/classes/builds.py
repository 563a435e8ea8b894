"""Our own character of each class: the scores, gear and spells that a new name gets."""

from typing import NamedTuple


class Armour(NamedTuple):
    ac: int = 10  # with any shield
    most_dex: int = 10
    worn: bool = True


class Build(NamedTuple):
    about: str
    abilities: str  # from the best to the worst
    skills: str
    weapons: str
    armour: tuple[Armour, Armour]  # at first, and from level 5
    spells: tuple[str, ...] = ()  # by the spells' level, from cantrips up
    picks: str = ""  # in the order that they are wanted


SCORES = (15, 14, 13, 12, 10, 8)
BETTER_GEAR = 5  # the level from which it is had
USUAL_SPECIES = "Human"
SPECIES_PICKS = "Red"

_NONE = (Armour(worn=False),) * 2
_LIGHT = Armour(11), Armour(12)
_MEDIUM = Armour(14, 2), Armour(15, 2)
_HEAVY_AND_SHIELD = Armour(18, 0), Armour(19, 0)

BUILDS = {
    "Barbarian": Build(
        "Rages, hits hard, and shrugs off blows",
        "str con dex wis cha int",
        "athletics perception",
        "Greataxe, Javelin",
        _NONE,
    ),
    "Bard": Build(
        "Inspires friends, and bewilders foes",
        "cha dex con wis int str",
        "acrobatics performance persuasion",
        "Rapier, Light Crossbow",
        _LIGHT,
        (
            "Vicious Mockery",
            "Healing Word, Thunderwave, Faerie Fire, Hideous Laughter",
            "Shatter, Hold Person",
            "Hypnotic Pattern, Fear",
            "Greater Invisibility",
            "Hold Monster, Mass Cure Wounds",
            "",
            "Arcane Sword",
            "Power Word Stun",
            "Power Word Kill",
        ),
        "Persuasion, Acrobatics, Performance, Perception",
    ),
    "Cleric": Build(
        "Heals, blesses, and turns the undead",
        "wis con str dex cha int",
        "insight medicine",
        "Mace, Light Crossbow",
        (Armour(16, 2), Armour(17, 2)),
        (
            "Sacred Flame, Spare the Dying",
            "Guiding Bolt, Healing Word, Shield of Faith",
            "Hold Person, Aid",
            "Spirit Guardians, Mass Healing Word",
            "Guardian of Faith",
            "Flame Strike",
            "Heal, Harm",
            "Fire Storm",
            "",
            "Mass Heal",
        ),
    ),
    "Druid": Build(
        "Calls on nature, and takes a beast's shape",
        "wis con dex int cha str",
        "nature perception",
        "Scimitar, Sling",
        (Armour(13), Armour(14)),
        (
            "Produce Flame, Poison Spray",
            "Cure Wounds, Healing Word, Entangle, Thunderwave",
            "Moonbeam, Barkskin",
            "Call Lightning",
            "Blight, Ice Storm",
            "Mass Cure Wounds",
            "Heal, Sunbeam",
            "Fire Storm",
            "Sunburst",
        ),
    ),
    "Fighter": Build(
        "Attacks most often, in heavy armour",
        "str con dex wis cha int",
        "athletics perception",
        "Longsword, Javelin, Longbow",
        _HEAVY_AND_SHIELD,
        picks="Dueling, Defense",
    ),
    "Monk": Build(
        "Strikes fast, and stuns, with ki", "dex wis con str int cha", "acrobatics stealth", "Shortsword, Dart", _NONE
    ),
    "Paladin": Build(
        "Smites, heals by touch, and guards friends",
        "str cha con wis dex int",
        "athletics persuasion",
        "Longsword, Javelin",
        _HEAVY_AND_SHIELD,
        ("", "Bless, Cure Wounds, Shield of Faith", "Aid, Magic Weapon", "Revivify"),
        "Defense",
    ),
    "Ranger": Build(
        "Marks a quarry, and shoots it down",
        "dex wis con str int cha",
        "perception stealth survival",
        "Longbow, Shortsword, Scimitar",
        _MEDIUM,
        ("", "Hunter's Mark, Cure Wounds", "Lesser Restoration", "", "Stoneskin"),
        "Archery, Colossus Slayer, Steel Will, Volley, Evasion, Giant, Monstrosity, Dragon",
    ),
    "Rogue": Build(
        "Hides, and finds the weak spot",
        "dex con wis int cha str",
        "acrobatics perception stealth",
        "Rapier, Shortbow",
        _LIGHT,
        picks="Stealth, Perception, Acrobatics, Sleight of hand",
    ),
    "Sorcerer": Build(
        "Bends a few spells with sorcery points",
        "cha con dex wis int str",
        "arcana persuasion",
        "Dagger, Light Crossbow",
        _NONE,
        (
            "Fire Bolt, Shocking Grasp",
            "Burning Hands, Magic Missile, Shield",
            "Scorching Ray, Hold Person",
            "Fireball, Haste",
            "Wall of Fire",
            "Cone of Cold",
            "Disintegrate",
            "Fire Storm",
            "Sunburst",
            "Meteor Swarm",
        ),
        "Red, Quickened Spell, Twinned Spell, Heightened Spell, Empowered Spell",
    ),
    "Warlock": Build(
        "Blasts at will, with a few strong slots",
        "cha con dex wis int str",
        "arcana deception",
        "Dagger, Light Crossbow",
        _LIGHT,
        (
            "Eldritch Blast, Chill Touch",
            "Burning Hands, Hellish Rebuke",
            "Scorching Ray, Hold Person",
            "Fireball",
            "Blight",
            "Hold Monster",
            "Circle of Death",
            "Finger of Death",
            "Power Word Stun",
            "Power Word Kill",
        ),
        "Agonizing Blast, Repelling Blast, Fiendish Vigor, Eldritch Spear, Armor of Shadows, Thief of Five Fates, "
        "Mire the Mind, Sign of Ill Omen, Pact of the Tome, Fire",
    ),
    "Wizard": Build(
        "Has a spell for everything, and spares friends",
        "int con dex wis cha str",
        "arcana history",
        "Dagger",
        _NONE,
        (
            "Fire Bolt, Ray of Frost",
            "Magic Missile, Burning Hands, Sleep, Mage Armor, Shield",
            "Scorching Ray, Web",
            "Fireball, Lightning Bolt, Haste",
            "Ice Storm",
            "Cone of Cold",
            "Chain Lightning",
            "Finger of Death",
            "Sunburst",
            "Meteor Swarm",
        ),
    ),
}
