"""What the source has only in prose, or has wrong, as changes to each spell's figures. These are model-read.

An effect with no name takes the spell's, and one with no rounds lasts as long as the spell.
"""

from rules.games.fifth.model.powers import Area, Damage, Infliction, Step

SECOND_TYPES = {"Flame Strike": "radiant", "Ice Storm": "cold", "Meteor Swarm": "bludgeoning"}

PARTLY = {"automated": "partly"}
INCIDENTAL = {"incidental": True} | PARTLY
LIVING = {"spares": ("construct", "undead")}


def leaves(name="", *also, **terms):
    return {"inflicts": (Infliction(name=name, **terms), *(Infliction(name=other, tied=name) for other in also))}


def boon(targets=1, more=0, **changes):
    return {"helpful": True, "targets": targets, "more_targets": more, "area": None} | leaves() | changes


def dealing(level, count, sides, kind, more=1):
    """So many dice at its own level, and more for each above."""
    steps = [Step(n, (Damage(f"{count + more * (n - level)}d{sides}", kind),)) for n in range(level, 10)]
    return {"damage": steps[0].damage, "steps": tuple(steps[1:]) if more else ()}


def shots(level, dice, kind):
    steps = tuple(Step(n, shots=3 + n - level) for n in range(level + 1, 10))
    return {"damage": (Damage(dice, kind),), "shots": 3, "targets": 0, "steps": steps}


def pool(count, sides):
    steps = tuple(Step(n, amount=f"{count + 2 * (n - 1)}d{sides}") for n in range(2, 10))
    return {"damage": (), "amount": f"{count}d{sides}", "gives": "pool", "steps": steps}


def zone(shape, feet, **changes):
    """It stays, and the caster deals it out again, once a turn, to whoever is in it."""
    return {"area": Area(shape, feet), "again": "free"} | PARTLY | changes


UNTIL_CASTER = {"rounds": 1, "until": "caster"}
UNTIL_CASTERS_END = {"rounds": 1, "until": "caster's end"}
READINGS = {
    # Damage.
    "Acid Arrow": {"half": True} | leaves(rounds=1, damage=(Damage("2d4", "acid"),)) | PARTLY,
    "Acid Splash": {"targets": 2},
    "Arcane Sword": {"again": "bonus"},
    "Black Tentacles": zone("cube", 20) | leaves("Restrained", escape=1),
    "Blade Barrier": zone("line", 100),
    "Blight": LIVING | PARTLY,
    "Branding Smite": boon(also="arm"),
    "Call Lightning": {"save": "dex", "half": True, "again": "action"},
    "Chain Lightning": {"targets": 4, "more_targets": 1},
    "Chill Touch": leaves(festers=True, **UNTIL_CASTER) | PARTLY,
    "Shatter": PARTLY,
    "Cloudkill": zone("sphere", 20),
    "Control Water": zone("cube", 25) | INCIDENTAL,
    "Delayed Blast Fireball": {"concentration": False} | PARTLY,
    "Dimension Door": INCIDENTAL,
    "Disintegrate": {
        "automated": "partly",
        "area": None,
        "steps": tuple(Step(n, (Damage(f"{3 * n - 8}d6+40", "force"),)) for n in range(7, 10)),
    },
    "Divine Favor": boon(also="arm"),
    "Dream": INCIDENTAL,
    "Eldritch Blast": {"shots": 1, "targets": 0, "steps": (Step(5, shots=2), Step(11, shots=3), Step(17, shots=4))},
    "Faithful Hound": {"again": "free"} | PARTLY,
    "Feeblemind": {"rounds": None, "regardless": True} | leaves() | PARTLY,
    "Fire Shield": boon(also="arm"),
    "Fire Storm": {"area": Area("cube", 30)} | PARTLY,
    "Flame Blade": {"attack": "melee", "feet": 5, "again": "action", "time": "action"},
    "Flame Strike": {"area": Area("sphere", 10)},
    "Flaming Sphere": {"save": "dex", "half": True, "again": "bonus", "targets": 0} | PARTLY,
    "Freezing Sphere": dealing(6, 10, 6, "cold"),
    "Guardian of Faith": zone("sphere", 10),
    "Guiding Bolt": leaves(**UNTIL_CASTERS_END),
    "Harm": {"also": "drain"} | PARTLY,
    "Heat Metal": {"save": None, "again": "bonus"} | PARTLY,
    "Incendiary Cloud": zone("sphere", 20),
    "Insect Plague": zone("sphere", 20),
    "Magic Missile": shots(1, "1d4+1", "force"),
    "Moonbeam": zone("sphere", 5),
    "Phantasmal Killer": {"damage": ()}
    | leaves("Frightened", repeat=True, damage=(Damage("4d10", "psychic"),))
    | PARTLY,
    "Prismatic Spray": {"half": True} | PARTLY,
    "Produce Flame": {"feet": 30},
    "Ray of Frost": leaves(**UNTIL_CASTER),
    "Scorching Ray": shots(2, "2d6", "fire") | {"attack": "ranged"},
    "Shocking Grasp": leaves(rounds=1),
    "Spirit Guardians": zone("around", 15, save="wis", half=True) | dealing(3, 3, 8, "radiant"),
    "Spiritual Weapon": {"again": "bonus"},
    "Storm of Vengeance": leaves("Deafened", rounds=50) | PARTLY,
    "Sunbeam": {"again": "action"} | leaves("Blinded", **UNTIL_CASTER) | PARTLY,
    "Sunburst": leaves("Blinded", rounds=10, repeat=True) | PARTLY,
    "Thunderwave": PARTLY,
    "Vampiric Touch": {"feet": 5, "also": "leech", "again": "action"},
    "Vicious Mockery": leaves(rounds=1),
    "Wall of Fire": zone("line", 60) | dealing(4, 5, 8, "fire"),
    "Wall of Ice": zone("sphere", 10),
    "Wall of Thorns": zone("line", 60),
    "Weird": {"save": "wis", "area": Area("sphere", 30)}
    | leaves("Frightened", repeat=True, damage=(Damage("4d10", "psychic"),)),
    "Wind Wall": zone("line", 50),
    # Healing.
    "Aid": {"gives": "maximum", "targets": 3},
    "Cure Wounds": LIVING,
    "False Life": {"gives": "temporary"},
    "Heal": LIVING | {"cures": ("Blinded", "Deafened", "Diseased")},
    "Healing Word": LIVING,
    "Lesser Restoration": boon(inflicts=(), cures=("Paralyzed", "Blinded", "Poisoned", "Deafened", "Diseased")),
    "Mass Cure Wounds": LIVING | {"targets": 6, "area": None},
    "Mass Heal": LIVING | {"targets": 0, "gives": "shared healing", "cures": ("Blinded", "Deafened", "Diseased")},
    "Mass Healing Word": LIVING | {"targets": 6},
    "Prayer of Healing": LIVING | {"targets": 6},
    "Regenerate": leaves(),
    "Revivify": boon(inflicts=(), also="revive"),
    "Spare the Dying": boon(inflicts=(), also="stabilise") | LIVING,
    # Conditions.
    "Animal Friendship": {"only": ("beast",), "more_targets": 1} | leaves("Charmed", fragile=True),
    "Bestow Curse": leaves() | PARTLY,
    "Blindness/Deafness": {"more_targets": 1} | leaves("Blinded", repeat=True),
    "Charm Person": {"only": ("humanoid",), "more_targets": 1} | leaves("Charmed", fragile=True) | PARTLY,
    "Color Spray": pool(6, 10) | {"area": Area("cone", 15)} | leaves("Blinded", **UNTIL_CASTERS_END),
    "Command": {"more_targets": 1, "spares": ("undead",)} | leaves() | PARTLY,
    "Entangle": leaves("Restrained", escape=1),
    "Fear": leaves("Frightened") | PARTLY,
    "Grease": leaves("Prone") | PARTLY,
    "Greater Invisibility": boon() | leaves("Invisible"),
    "Hideous Laughter": leaves("Incapacitated", "Prone", repeat=True) | PARTLY,
    "Hold Monster": {"spares": ("undead",), "more_targets": 1} | leaves("Paralyzed", repeat=True),
    "Hold Person": {"only": ("humanoid",), "more_targets": 1} | leaves("Paralyzed", repeat=True),
    "Hypnotic Pattern": {"area": Area("cube", 30)} | leaves("Charmed", "Incapacitated", fragile=True),
    "Invisibility": boon(more=1) | leaves("Invisible", shy=True),
    "Power Word Kill": {"threshold": 100, "also": "kill"},
    "Power Word Stun": {"threshold": 150, "save": None, "rounds": None, "repeats_with": "con"}
    | leaves("Stunned", repeat=True),
    "Sleep": pool(5, 8) | {"spares": ("undead",)} | leaves("Unconscious", fragile=True),
    "Stinking Cloud": zone("sphere", 20) | leaves(rounds=1),
    "Suggestion": leaves() | PARTLY,
    "Web": zone("cube", 20, save="dex") | leaves("Restrained", escape=1),
    # Bonuses and penalties. `rules.games.fifth.model.effects` has what each does.
    "Bane": {"targets": 3, "more_targets": 1} | leaves(),
    "Barkskin": boon(),
    "Beacon of Hope": boon(0),
    "Bless": boon(3, 1),
    "Blur": boon(),
    "Enlarge/Reduce": boon(save=None, also="arm", damage=(Damage("1d4"),)) | PARTLY,
    "Expeditious Retreat": boon(),
    "Faerie Fire": leaves(),
    "Fly": boon(more=1) | PARTLY,
    "Haste": boon() | PARTLY,
    "Heroism": boon(more=1, cures=("Frightened",)),
    "Hunter's Mark": {"again": "bonus", "also": "arm", "damage": (Damage("1d6"),)} | leaves(),
    "Longstrider": boon(more=1),
    "Mage Armor": boon(),
    "Magic Weapon": boon(),
    "Protection from Evil and Good": boon() | PARTLY,
    "Protection from Poison": boon(cures=("Poisoned",)) | PARTLY,
    "Ray of Enfeeblement": {"save": None, "repeats_with": "con"} | leaves(repeat=True),
    "Resistance": boon(),
    "Shield": boon() | leaves(**UNTIL_CASTER),
    "Shield of Faith": boon(),
    "Slow": {"targets": 6} | leaves(repeat=True) | PARTLY,
    "Stoneskin": boon(),
    "True Strike": boon(feet=0) | leaves(rounds=1),
    "Warding Bond": boon() | PARTLY,
}
