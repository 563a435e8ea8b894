"""The quint game's rules, for /rules and for the manual."""

from rules.core.system import Rulebook, Topic
from rules.games.quint.damage import DAMAGE_TYPES
from rules.games.quint.stock import CASTERS, FOES, OUR_FOES, READY_MADE
from rules.wording.spells import stock_entry

_PRINTED = {
    "Actions": "A fighter has one action a quint, as the GM allows. Drawing and striking is one action, and so is "
    "picking up and throwing.",
    "Surprise and initiative": "A side that has not been seen gets a surprise attack, against which there is no "
    "defense roll. Otherwise initiative is a roll + Reaction, and fighters act in that order. An NPC's Reaction is 4 "
    "unless given.",
    "Chance to hit": "DX × 3, plus 6 for each rank, less the weapon's HA if it is unfamiliar.",
    "Defense": "A target who is struck rolls Defense, printed as “AG - 12 x 4”. A success ends the attack.",
    "Damage": "A hit that is not defended does d10 + DB, less the armour rating.",
    "Grievous Injury": "Actual damage of 7 or more brings a chance of a Grievous Injury.",
    "Unconscious and dead": "At 0 DP a fighter is unconscious, and at -10 they are dead.",
    "Rolling 100": "Any roll of 100 greatly benefits the player, even when the opponent rolled it.",
    "Unarmed combat": "The chance to hit is AG + DX, plus 6 for each rank. DB is -3, plus 1 for each 3 points of ST "
    "above 16. The damage type is C.",
    "Defend Only": "Chosen for one quint: Defense is doubled, with no attack or other action.",
    "Attack Only": "Chosen for one quint: +20 to hit and DB added twice, with no defense and no other action.",
    "Casting": "Casting a spell is an action.",
}
_RULINGS = {
    "Reading the percentiles": "Defense is (AG - 12) × 4, and at least 0; read literally it would always be negative. "
    "A d100 succeeds at or under the chance. Chances are not capped, 01 is ordinary, and Defense is rolled even at 0, "
    "because a 100 matters.",
    "The initiative die": "It is a d10, rolled once; a setting rolls it each quint. Ties go to the higher Reaction, "
    "then to whoever joined first.",
    "Armour and damage types": "The sheet explains no abbreviation. We read P, S and C as piercing, slashing and "
    "crushing, and that column as armour, which subtracts its rating for the attack's type. Damage is never below 0. "
    "A stat block's DM is its whole DB. A character's DB and HA are entered for each weapon.",
    "Unarmed strength": "The ST bonus rounds down: ST 18 or less gives DB -3, and ST 19 to 21 gives -2. Attack Only "
    "doubles a negative DB too. A stat block has no attributes, and so no unarmed attack.",
    "Several attacks": "They fall in one turn, each with its own target and its own defense roll. A fighter may "
    "defend any number of times.",
    "Whom a 100 favours": "The side with a player's character in it. That side's attack hits with no defense roll, "
    "and its defense succeeds. The other side's attack misses, even at 115%, and its defense fails. If both sides "
    "have players it favours the roller, and if neither has it is an ordinary roll. The card marks the boon for the "
    "GM to narrate; it adds no damage.",
    "Declaring a stance": "A stance may be declared out of turn, and holds to the end of the quint. It applies at once "
    "if the fighter has not acted this quint, no earlier stance of this quint has affected a roll or cost a turn, "
    "and, for Attack Only, they have rolled no defense this quint. Otherwise it is booked for the next quint. Defend "
    "Only uses up the fighter's turn. Taken on their own turn in place of their action, it always applies at once, "
    "and lasts until their next turn starts, when any booked stance takes over. A deadline's default does the same, "
    "and ends a kept Attack Only. With keep, a stance repeats each quint until it is changed.",
    "Surprise rounds": "A surprise round (round 0) gives each ambusher a single attack with no defense roll, whatever "
    "their number of attacks, or another action. The sheet rolls initiative only without surprise; we roll it first, "
    "to order that round too. A hidden fighter's attack is a surprise attack, and reveals them. Armour still counts.",
    "Recording injuries": "“Actual damage” is after armour, for each hit of an attack. The card flags the chance of a "
    "Grievous Injury, and play goes on. The GM records one with a button, or loads their own d100 table, which is "
    "then rolled for them.",
    "The unconscious": "They get no turn and no defense roll, and do not bleed by themselves. Healed above 0, they "
    "wake in their old place in the order. Healing stops at full life, and does nothing for the dead.",
    "Spells": "A spell is what its caster says: an optional chance on d100, where a 100 counts as for an attack, and "
    "then any of damage, healing and a timed effect. It allows no defense roll, and armour counts only if a damage "
    "type is given.",
    "No ranges": "The game has no ranges, so positions are ignored.",
    "Improvised weapons": "To pick up a stone and throw it, use /attack with improvised and the thing's name. The "
    "chance is DX × 3 with no rank (a stat block uses its first weapon's), and the damage is a plain d10, crushing. "
    "The fighter's own weapon stays in hand.",
    "What effects change": "An effect's modifier adds to the chance to hit, and its defense to the Defense "
    "chance, before Defend Only doubles it. A helpless fighter rolls no defense.",
    "The order of dice by hand": "To hit, defense (only when one is rolled), damage, then the GM's injury table "
    "if it is rolled.",
}
_WORDS = {
    "Quint": "The game's word for a round, in which every fighter has one turn.",
    "DP": "Life, which we read as damage points. At 0 a fighter is unconscious, and at -10 they are dead.",
    "DX, AG and ST": "The attributes. DX gives the chance to hit, AG gives Defense, and ST adds to unarmed damage.",
    "Reaction": "Added to the initiative roll.",
    "Rank": "Skill with one weapon, or unarmed. Each rank is 6% to hit.",
    "DB and DM": "What is added to the d10 of damage: DB for a character's weapon, and DM for a stat block's.",
    "HA": "A weapon's figure that comes off the chance to hit while the weapon is unfamiliar. The sheet does not say "
    "what the letters stand for.",
    "P, S and C": "Piercing, slashing and crushing: the damage types. Armour has a rating against each, as in 2/4/3.",
    "Fends off": "A fighter fends off an attack when their Defense roll succeeds.",
    "Boon": "What the card calls a roll of 100, which favours the players. The GM narrates it.",
}

RULEBOOK = Rulebook(
    title="The quint game",
    credit="The quint game is a percentile game, known to us only from its combat quick-reference sheet. We name it "
    "for its round, the quint. Its attributes are DX, AG, ST and Reaction.",
    lacking="We lack its spell sheet and its Grievous Injury tables, so the spells of our casters are our own.",
    guide="Roll d100 under your chance to hit. The target then rolls Defense, and if that fails you deal d10 + DB, "
    "less their armour. DP is life, and a quint is the game's word for a round.\n**Defend Only** and **Attack Only** "
    "are stances, which `/stance` takes at any time. `/gm injuries` loads your own Grievous Injury table.",
    topics=(
        *(
            Topic("Printed rules", title, "printed", text, str(n))
            for n, (title, text) in enumerate(_PRINTED.items(), 1)
        ),
        *(Topic("Our rulings", title, "ruling", text, f"P{n}") for n, (title, text) in enumerate(_RULINGS.items(), 1)),
        *(Topic("Stock foes", foe.name, "printed", f"{foe.life} DP, {foe.summary()}.") for foe in FOES),
        *(Topic("Our foes", foe.name, "ours", stock_entry(foe, "DP", DAMAGE_TYPES)) for foe in OUR_FOES),
        *(Topic("Ready-made", one.name, "ours", stock_entry(one, "DP", DAMAGE_TYPES)) for one in READY_MADE + CASTERS),
        *(Topic("Words on the cards", title, "ours", text) for title, text in _WORDS.items()),
    ),
)
