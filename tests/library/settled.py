"""How each difference between the sources was decided. A model decided them, by the game's own sums where it could."""

import copy

# The main source is wrong: its field, and the right value.
FIELDS = {
    "Azer": {"armor_class": [{"value": 17}]},  # with the shield that it carries
    "Lizardfolk": {"armor_class": [{"value": 15}]},  # likewise
    "Basilisk": {"armor_class": [{"value": 15}]},
}
# Its bonus to hit is not its ability's modifier plus its proficiency: the wrong one, and the right one.
TO_HIT = {
    "Black Bear": (3, 4),
    "Brown Bear": (5, 6),
    "Gynosphinx": (9, 8),
    "Kraken": (7, 17),
    "Purple Worm": (9, 14),
}
# It lacks an immunity to being deafened.
DEAF = (
    "Black Pudding",
    "Flying Sword",
    "Ochre Jelly",
    "Rug of Smothering",
    "Shambling Mound",
    "Shrieker",
    "Violet Fungus",
)
RECHARGES = {"Iron Golem": ("Poison Breath", 6)}
SKILLS = {"Werewolf": ("stealth", 3)}
HEADS = 5  # the hydra's, as it starts

# The main source, or our reading of it, stands.
KEPT = {
    "the other source has lost the recharge": (
        "Air Elemental: Whirlwind power", "Ankheg: Acid Spray power", "Dragon Turtle: Steam Breath power",
        "Dust Mephit: Blinding Breath power", "Ettercap: Web", "Ghost: Possession power", "Giant Spider: Web",
        "Gibbering Mouther: Blinding Spittle power", "Gorgon: Petrifying Breath power",
        "Ice Mephit: Frost Breath power", "Nalfeshnee: Horror Nimbus power", "Steam Mephit: Steam Breath power",
        "Stone Golem: Slow power", "Storm Giant: Lightning Strike power", "Vrock: Spores power",
        "Water Elemental: Whelm power",
    ),
    "the other source has a slip of the pen": (
        "Ancient Silver Dragon: Paralyzing Breath power", "Copper Dragon Wyrmling: Slowing Breath power",
        "Solar: Searing Burst power", "Animal Friendship: save", "Shortsword: weapon", "Imp: resistances",
        "Wight: resistances", "Wight: immunities", "Zombie: immunities", "Mummy Lord: vulnerabilities",
    ),
    "the other source has left it blank, or we read its 0 as blank": (
        "Drow: speed", "Drow: cr", "Drow: spell dc", "Deep Gnome (Svirfneblin): speed", "Deep Gnome (Svirfneblin): cr",
        "Deep Gnome (Svirfneblin): spell dc", "Ogre Zombie: wis save", "Zombie: wis save",
    ),
    "both sources print +7, and Strength 30 with proficiency +7 makes +17": ("Kraken: Bite", "Kraken: Tentacle"),
    "XP follows from the challenge rating": (
        "Brass Dragon Wyrmling: xp", "Deep Gnome (Svirfneblin): xp", "Dretch: xp", "Riding Horse: xp",
    ),
    "its XP in the main source is that of this rating": ("Chain Devil: cr",),
    "no sum decides it, so the main source stands": (
        "Giant Elk: ac", "Priest: religion", "Half-Red Dragon Veteran: athletics",
        "Half-Red Dragon Veteran: perception",
    ),
    "the other source adds a variant or a creature that the main one does not list": (
        "Donkey: listed", "Ettercap: Variant: Web Garrote", "Green Hag: slots", "Night Hag: slots", "Sea Hag: slots",
    ),
    "ours is the hybrid form, and theirs the human one": (
        "Werebear: ac", "Werebear: speed", "Wereboar: ac", "Werewolf: ac", "Werewolf: Spear",
    ),
    "the main source's fields disagree with its own sentence, which we read": (
        "Aboleth: Tentacle fields", "Brown Bear: attacks", "Veteran: attacks", "Hydra: attacks",
        "Violet Fungus: attacks", "Giant Rat (Diseased): Bite average",
    ),
    "its second attack depends on the first, and so is the GM's": ("Grick: attacks",),
    "the main source counts a save action among the attacks": (
        "Chuul: attacks", "Gibbering Mouther: attacks", "Shambling Mound: attacks",
    ),
}  # fmt: skip
OTHER_NAMES = {"Elf, Drow": "Drow", "Gnome, Deep (Svirfneblin)": "Deep Gnome (Svirfneblin)"}


def mended(row):
    name = row["name"].split(",")[0]
    row = copy.deepcopy(row) | FIELDS.get(name, {})
    if name in DEAF:
        row["condition_immunities"].append({"index": "deafened"})
    if name in SKILLS:
        skill, value = SKILLS[name]
        row["proficiencies"].append({"proficiency": {"index": f"skill-{skill}"}, "value": value})
    for action in row.get("actions", ()):
        if name in TO_HIT and action.get("attack_bonus") == TO_HIT[name][0]:
            wrong, action["attack_bonus"] = TO_HIT[name]
            action["desc"] = action["desc"].replace(f"+{wrong} to hit", f"+{action['attack_bonus']} to hit")
        if action["name"] == RECHARGES.get(name, ("",))[0]:
            action["usage"]["min_value"] = RECHARGES[name][1]
        if (name, action["name"]) == ("Hydra", "Multiattack"):
            action["desc"] = f"It makes {HEADS} bite attacks."
    return row
