"""Quad's rules, for /rules and for the manual."""

from rules.core.system import Rulebook, Topic
from rules.games.quad import gear
from rules.games.quad.stock import FOES, READY_MADE
from rules.wording.spells import stock_entry

_PRINTED = {
    "Combat roll": "A fighter's Combat Roll Modifier (CRM) is the sum of their modifiers, weapon skill among them. "
    "CRM + d6 is their Combat Roll Value (CRV).",
    "Melee": "Both fighters roll. The lower CRV loses the difference in life, even if it is the attacker's.",
    "Range": "An attack at a distance needs a thrown or ranged weapon, and a target in range: 20 ft for a thrown "
    "weapon, 50 ft for a bow or crossbow. Beyond that it cannot hit.",
    "Distance attacks": "At a distance the attacker leaves out armour, and the defender leaves out the weapon.",
    "Returning fire": "If both fighters have a distance attack in range, both may attack. If only one has, only that "
    "one attacks, and the other is free to do something else.",
    "Life, down and dead": "Life (LP) is 2d6 + the Body modifier, and at least 1. Skill points can add more: enter "
    "the total. At 0 a fighter is down, and below -5 they are dead.",
}
_RULINGS = {
    "Weapon value": "The game's example gives its heavy and its light weapon +2 each, apparently for slots spent, "
    "where its table gives +3 and +1. The table is the default, and a sheet's weapon_value replaces it.",
    "Ties and attributes": "A tie hurts nobody. Strength and Agility both count, in melee and at a distance.",
    "Turn order": "Quad has no initiative, so we roll d6 + Agility. Ties go to the higher Agility, then to whoever "
    "joined first. A melee attack is one exchange, which the game calls a combat round. Being attacked does not use "
    "up your turn, so a pair may exchange twice in one pass through the order.",
    "Losing a shot": "A distance attack never hurts the attacker: losing it is a miss. Mutual fire is two attacks, "
    "each on its owner's turn.",
    "Shields and two weapons": "A shield is armour, so a shooter leaves it out and a defender keeps it. Two-weapon "
    "style adds to a weapon in hand in melee, and counts for neither side at a distance.",
    "Reach": "A range includes its limit, and a sling reaches 50 ft. An attack out of reach is refused and costs "
    "nothing.",
    "Positions and moving": "Fighters stand on a line: the party at 0 ft, and every other side at the encounter's "
    "distance. Up to 5 ft apart is melee. A move is an action of up to 30 ft (a setting), doubled on horseback, and "
    "stops at the fighter or thrown weapon that it is toward. If it ends in melee with a standing enemy, the "
    "fighter may still attack, so that "
    "nobody can back away for ever. From a shared spot, away means toward your own side's end.",
    "Thrown weapons": "A thrown weapon also serves in melee. Once thrown it lies at the target's position until it is "
    "retrieved there, which is an action, and the fighter holds their next weapon or nothing (+0). To fetch it, "
    "/move toward takes its name. A ranged weapon in melee is improvised (+1), and so is anything picked up for one "
    "attack with /attack improvised, which can be thrown 20 ft.",
    "Hands, horses and costs": "Too much for two hands earns a warning on the sheet, not a refusal. A lance takes one "
    "hand on horseback, and only a sheet with a horse can mount. Costs are listed, not enforced. The weapon list's "
    "legend is cut off: we read T, M and R as thrown, melee and ranged.",
    "Attacking the fallen": "A fighter who is down rolls no die and hurts nobody. Their CRV is their armour alone, "
    "without shield.",
    "Surprise in Quad": "Quad has no surprise rule. A surprise round only lets that side act first, and its targets "
    "defend as usual.",
    "Quad's foes": "Quad prints no foes. Those that come with Quintain are ours, built from its lists.",
    "Damage types in Quad": "Quad has no damage types. When a spell or the GM gives one, the target's armour value "
    "(1, 2 or 4) comes off the damage.",
    "Cover in Quad": "On a map, a target on a cover square gets +1 against a shot or a throw, and nothing in melee. "
    "A move is still an action, and leaves an attack if it ends beside a standing enemy. A thrown weapon lies on its "
    "target's square, and can be retrieved from there or from beside it.",
    "Effects in Quad": "An effect's modifier adds to CRM, and its defense only when its bearer is the one attacked. "
    "Its armour comes off a counter-blow too. A helpless fighter defends as the fallen do.",
    "Dice by hand in Quad": "The attacker's d6, then the defender's.",
}
_WORDS = {
    "LP": "Life points. At 0 a fighter is down, and below -5 they are dead.",
    "CRM and CRV": "The Combat Roll Modifier is the sum of a fighter's modifiers. With a d6 it makes the Combat Roll "
    "Value, and the higher value wins.",
    "Strikes back": "Both fighters roll in melee. A defender who wins strikes back, and the attacker takes the damage.",
    "Wield, throw and retrieve": "Wield changes weapons, which is free. A thrown weapon lies where its target stood: "
    "Fetch moves toward it, and Retrieve picks it up, which is an action.",
}


def _signed(values: dict[str, int]) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in values.items() if name != "none")


def _weapon(arm: gear.Arm) -> str:
    reach = "melee" if arm.use == "melee" else f"{arm.use} up to {gear.RANGES[arm.use]} ft"
    hands = "1 or 2 hands" if arm.one_hand_mounted else ("1 hand", "2 hands")[arm.hands - 1]
    return f"{arm.grade.capitalize()} weapon (+{gear.WEAPON_VALUES[arm.grade]}), {reach}, {hands}, cost {arm.cost}."


RULEBOOK = Rulebook(
    title="Quad",
    credit="Quad is the QUick And Dirty role-playing game. Life and death come from its character page "
    "(baileymail.net/j-bailey/RolePlay/quad/QUADchargen.htm), and the rest from its combat page.",
    lacking="We lack the end of the weapon list's legend. The game prints no initiative, movement, surprise or foes.",
    guide="Both fighters roll a d6 and add their modifiers. In melee the lower loses the difference in life (LP), even "
    "if it is the attacker.\nRange counts: the first button attacks if it can, and otherwise closes in. `/move` goes "
    "elsewhere, and `/gear` changes weapons, picks up a thrown one, or mounts.",
    topics=(
        *(
            Topic("Printed rules", title, "printed", text, str(n))
            for n, (title, text) in enumerate(_PRINTED.items(), 1)
        ),
        Topic(
            "Printed rules",
            "Modifiers",
            "printed",
            f"Strength and Agility, and Body for life only: {_signed(gear.GRADES)}. "
            f"Armour: {_signed(gear.ARMOUR_VALUES)}. Weapon: {_signed(gear.WEAPON_VALUES)}. "
            f"Shield +{gear.SHIELD}. Two-weapon style +{gear.TWO_WEAPONS}. On horseback +{gear.HORSE}.",
        ),
        Topic(
            "Printed rules",
            "Fred and Sid",
            "printed",
            "Feisty Fred (good Strength +1, heavy armour +4, shield +1, heavy weapon +2: CRM 8) rolls 3: 11. "
            "Sneaky Sid (very good Agility +2, average armour +2, light weapon +2: CRM 6) rolls 4: 10. Sid loses 1.",
        ),
        *(Topic("Our rulings", title, "ruling", text, f"Q{n}") for n, (title, text) in enumerate(_RULINGS.items(), 1)),
        *(
            Topic(
                "Armour", worn.name, "printed", f"{worn.grade.capitalize()} armour (+{worn.value}), cost {worn.cost}."
            )
            for worn in gear.LISTED_ARMOUR
        ),
        Topic("Armour", "Shield", "printed", f"+{gear.SHIELD}, cost {gear.SHIELD_COST}."),
        *(Topic("Weapons", arm.name, "printed", _weapon(arm)) for arm in gear.LISTED_ARMS),
        *(Topic("Our foes", foe.name, "ours", stock_entry(foe, "LP", {})) for foe in FOES),
        *(Topic("Ready-made", one.name, "ours", stock_entry(one, "LP", {})) for one in READY_MADE),
        *(Topic("Words on the cards", title, "ours", text) for title, text in _WORDS.items()),
    ),
)
