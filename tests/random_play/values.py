"""What people might type. An option that is not named here gets its own suggestions, or a value of its type."""

from pathlib import Path

from tests.support.pictures import halves, saved

STAT_BLOCKS = sorted((Path(__file__).parents[1] / "rules/games/fifth/blocks").iterdir())
PICTURE = "picture.png", saved(halves(60, 40))
INJURIES = "injuries.csv", b"low,high,result\n1,50,A cracked rib\n51,100,A *lost* tooth\n"

NAMES = ("Aria", "Borin", "Orc", "Old Tom, the Miller", "Éowyn", "*Star*_", "@everyone", "🐉" * 16, "W" * 32)
SPELLS = ("Ember", "Mend", "Ward", "Sleep", "Fireball", "Bless", "Hold Person", "Healing Word", "M" * 32)
EFFECTS = ("Bleeding", "Blessed", "Prone", "Stunned", "Grappled", "Frightened", "Invisible", "Unconscious")
AMOUNTS = ("1", "4", "2d6", "d10-5", "25", "90", "3d6!", "2d6[fire]+1", "d4 slowly", "4d6kh3", "DX", "d6+margin")
TESTS = ("d20+5", "d20+2 vs 12", "d100<=45", "6d10>=7", "d20 adv", "4dF", "3x2d6", "d20+dex", "d100<=AG+10", "12")
PROSE = ("Hold the line!", "*waves*\n\n||softly|| @everyone", "I creep up [[d20+3 stealth]]", "# [a](b) " * 22)
DOES = ("+2 damage", "resists fire", "immune to fire", "advantage on attacks", "+1 damage, resists slashing", "resits")
CLASSES = (
    *("Barbarian 5", "Bard 5", "Cleric 5", "Druid 4", "Fighter 3, Rogue 2", "Monk 6", "Paladin 6", "Ranger 11"),
    *("Rogue 5", "Sorcerer 5", "Warlock 5", "Wizard 20"),
)
SQUARES = tuple(f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 8))
ODD = ("?", "0", "-1", "99999999999", "party", "foes", ",", "<@1>", "```", "\u200b", "ß²", "d0", "x" * 100, "a:b c")

_TEXTS = {
    "name character foe as": NAMES,
    "foes": ("2 guards", "a troll and two wolves", "goblin x2, orc", "knights", "3 footpads", "trol"),
    "spell": SPELLS,
    "effect": EFFECTS,
    "plan": ("Ambush", "The *Crypt*", "P" * 32),
    "amount damage heal turn_damage turn_heal extra": AMOUNTS,
    "dice attack defense initiative_dice": TESTS,
    "say words reason": PROSE,
    "what": ("bars the door", "Dodge", "Dash", "Help", "Disengage", "escape", "stand up"),
    "when": ("attacks", "casts", "comes near", "the *door* opens"),
    "square at to": SQUARES,
    "squares": (*SQUARES[::5], "C1-C5", "A1:C3", "D1-D7", "B2, E5", "A1:H7"),
    "side surprise": ("party", "foes", "beasts", "foes, Aria"),
    "weapon improvised": ("Dagger", "Spear", "Bow", "Longsword", "stone"),
    "rolled": ("1", "20", "1 6", "6 1", "00", "20 20 4", "1 99 10"),
    "deadline for": ("10m", "1h", "24h", "3d", "off"),
    "weekends": ("Europe/London", "off"),
    "dead_at": ("-5", "0", "never"),
    "armour": ("2", "Leather"),
    "saves": ("dex, wis",),
    "skills": ("stealth, athletics",),
    "slots": ("2", "4 3 2"),
    "resistances immunities vulnerabilities": ("fire", "slashing, poison"),
    "roll": ("dex half", "wis", "attack", "none"),
    "range": ("30", "20/60"),
    "does": DOES,
    "class": CLASSES,
    "species": ("Halfling", "Half-Orc", "Dragonborn", "Dwarf"),
    "search": ("gob", "o", "dragon"),
}
TEXTS = {option: texts for options, texts in _TEXTS.items() for option in options.split()}

# Without these, most of the command's runs would be refused for the same reason.
USUALLY_GIVEN = {
    "encounter new": ("system",),
    "character quad": ("life",),
    "character quint": ("dx", "ag", "st", "dp"),
    "character statblock": ("hit", "dp"),
    "character any": ("life",),
    "character 5e": ("hp", "ac"),
    "character portrait": ("file",),
    "gm injuries": ("file",),
    "map new": ("width", "height"),
    "map label": ("square",),
    "plan add": ("system",),
    "join": ("character",),
    "fight": ("foes",),
    "move": ("to",),
}


def number(random, option):
    low = -99 if option.min_value is None else option.min_value
    high = 999 if option.max_value is None else option.max_value
    if option.display_name == "count":  # a crowd makes every later step slow
        return random.randint(1, 3)
    if random.random() < 0.08:
        return random.choice([low, high])
    return max(low, min(high, random.choice([-3, 0, 1, 1, 2, 2, 3, 5, 8, 9, 10, 12, 15, 20, 45, 60])))


def upload(random, command, downloads):
    """Mostly a file of the kind that the command wants. `downloads` are those that the bot gave this person."""
    if random.random() < 0.1:
        return random.choice([PICTURE, INJURIES, *(download.file for download in downloads)])
    if command == "gm injuries":
        return INJURIES
    group, *_, verb = command.split()
    if verb != "import":
        return PICTURE
    own = [download.file for download in downloads if download.command == f"{group} export"]
    if group == "character":
        block = random.choice(STAT_BLOCKS)
        own.append((block.name, block.read_bytes()))
    return random.choice(own[-3:] or [INJURIES])
