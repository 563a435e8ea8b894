"""What /rules and the manual say of this game, in our own words."""

from rules.core.system import Rulebook, Topic
from rules.games.fifth.reference import listed

_PRINTED = {
    "Initiative": "d20 + Dexterity. A surprised side does nothing in the surprise round, and takes no reaction.",
    "Attack rolls": "d20 + the bonus hits when it reaches the target's AC. A natural 1 always misses. A natural 20 "
    "always hits, and rolls all the attack's damage dice twice. A listed weapon adds Strength, or Dexterity if it is "
    "ranged, or the better of them if it has finesse, to both rolls, and proficiency to the first.",
    "Advantage and disadvantage": "Roll two d20s, and take the higher or the lower. Neither adds to itself, and any of "
    "one cancels all of the other. An unseen attacker has advantage. A ranged attack has disadvantage at long range, "
    "and with an enemy who can act within 5 ft.",
    "Resistance, immunity and vulnerability": "Each type of damage in a hit is taken alone. Resistance halves it, "
    "rounding down, vulnerability doubles it, and immunity stops it. A save's halving comes first.",
    "Temporary hit points": "Damage comes off them first. Two lots never add up, and they do not wake the fallen.",
    "Saving throws": "d20 + the save's bonus succeeds when it reaches the DC. A caster's DC is 8 + proficiency + their "
    "casting modifier.",
    "Falling and death saves": "Hit points stop at 0. A character who falls rolls a d20 a turn: 10 or more succeeds. "
    "Three successes make them stable, and three failures kill. A natural 1 is two failures, and a natural 20 brings "
    "them round with 1 HP. Damage at 0 is a failure, or two from a critical hit. Damage that would go as far below 0 "
    "as their maximum kills outright. Any healing brings them round.",
    "A turn": "An action, a bonus action and a move. Extra Attack and Multiattack make several attacks of one action.",
    "Dodge, Dash, Disengage and Help": "Dodge gives attackers disadvantage, and Dexterity saves advantage, until the "
    "dodger's next turn. Dash adds the fighter's speed to their move. Disengage allows no opportunity attacks. Help "
    "gives advantage to the next ally who attacks an enemy within 5 ft of the helper.",
    "Readying": "A readied action comes after whatever set it off, and takes the reaction. A readied spell must take "
    "an action: its slot is spent at once, and it is held by concentration.",
    "Counterspell's check": "Counterspell stops a spell of its slot's level or lower. Against a higher one, its caster "
    "makes a check with their casting ability, at DC 10 + that spell's level. The stopped spell's slot is spent.",
    "Opportunity attacks": "Leaving an enemy's reach lets them make one melee attack, with their reaction.",
    "Spell slots and cantrips": "A spell takes a slot of its level or higher, and many do more from a higher one. A "
    "cantrip takes none, and grows at levels 5, 11 and 17.",
    "Concentration": "A caster keeps up one such spell. Damage calls for a Constitution save against DC 10, or half "
    "the damage if that is more. Being incapacitated ends it.",
    "Rests": "A long rest restores hit points, slots, uses and half the hit dice, and eases Exhaustion by a level. In "
    "a short rest each hit die spent heals its roll + Constitution.",
    "Grappling and shoving": "In place of one attack, within 5 ft, on a creature at most one size larger: Athletics "
    "against the better of its Athletics and Acrobatics. A tie changes nothing. A grapple leaves it Grappled, and a "
    "shove Prone or 5 ft further off.",
    "Two-weapon fighting": "After attacking with a light melee weapon, a bonus action attacks with another. That one "
    "adds no ability modifier to its damage, unless it is below 0.",
    "Recharge": "As a monster's turn starts, a d6 that reaches the number brings the action back.",
}
_CONDITIONS = {
    "Blinded": "Their attacks have disadvantage, and attacks on them advantage. They make no opportunity attacks.",
    "Charmed": "They cannot attack or harm whoever charmed them, when a spell or an action says who that was.",
    "Deafened": "It changes no roll that the bot makes.",
    "Exhaustion": "Each time that it is given adds a level, or name one: Exhaustion 3. 1: disadvantage on checks. "
    "2: half speed. 3: disadvantage on attacks and saves. 4: at most half their HP. 5: speed 0. 6: death.",
    "Frightened": "Disadvantage on attacks and checks while the source is in sight, and they cannot move nearer to it.",
    "Grappled": "Speed 0. It ends if the grappler is incapacitated or out of reach, or with an action and a check "
    "against its DC.",
    "Incapacitated": "No actions or reactions, so their turn goes by.",
    "Invisible": "Their attacks have advantage, and attacks on them disadvantage. Moving draws no opportunity attack.",
    "Paralyzed": "Incapacitated, with speed 0. They fail Strength and Dexterity saves. Attacks on them have "
    "advantage, and a hit from within 5 ft is critical.",
    "Petrified": "As Stunned, and they resist all damage and are immune to poison.",
    "Poisoned": "Disadvantage on attacks and checks.",
    "Prone": "Their attacks have disadvantage. Attacks on them have advantage from within 5 ft, and disadvantage from "
    "further. Standing takes half their speed.",
    "Restrained": "Speed 0, and disadvantage on attacks and Dexterity saves. Attacks on them have advantage.",
    "Stunned": "Incapacitated, with speed 0. They fail Strength and Dexterity saves. Attacks on them have advantage.",
    "Unconscious": "As Paralyzed, and Prone. A fighter at 0 HP counts as this.",
}
_RULINGS = {
    "Monsters at 0": "A listed or pasted monster dies at 0 HP, unless a player runs it. A troll stays down, and "
    "rises as its turn starts unless it has taken fire or acid damage since its last; until then the fight is not "
    "won. Any humanoid has a torch for that: Burn takes the place of one attack, with no roll, from within 5 ft. "
    "/gm set status:down knocks one out instead.",
    "When a turn ends": "It ends by itself when the action is spent, unless the fighter has a bonus-action spell, "
    "attack or feature to use, or is on a map with movement left. A deadline's default is Dodge, and for the "
    "dying a death save.",
    "With no map": "A melee weapon is within 5 ft, and a ranged one within normal range with no enemy beside it, "
    "unless distance says otherwise. Pack Tactics and opportunity attacks need a map. Left to choose, the bot has an "
    "area catch one enemy for each 5 ft of a radius or a cube, 10 ft of a cone, or 30 ft of a line.",
    "On a map": "Cover is +2 to AC and Dexterity saves, against what comes from more than 5 ft. The map is flat, so a "
    "monster moves at the better of its walking and flying speeds. A player may decline an opportunity attack. An area "
    "aimed with at catches friends too; one whose targets are named catches just them. A hidden fighter is left "
    "out of an area, and the GM is told.",
    "Getting up": "The Attack button, a move and automatic play get a Prone fighter up first. A typed /attack does "
    "not. Nobody crawls. Someone who wakes, or comes round from 0 HP, is on their feet.",
    "Damage from the GM": "/gm damage is from no weapon, so a resistance to nonmagical attacks does not count. "
    "With no type, only a resistance to all damage does.",
    "Several weapons in one": "A weapon that takes one hand or two uses its first dice. A thrown weapon is never "
    "lost, and ammunition is not counted. A weapon with silver or adamantine in its name counts as that.",
    "One effect to a name": "A condition replaces one of the same name, whatever each came from.",
    "A save after a hit": "Its damage is part of the same hit, and a critical hit does not double it.",
    "Legendary monsters": "A Legendary Resistance is spent by itself on a failed save against a condition or death, "
    "and not on one against damage. Legendary actions are saved spells, which a GM casts out of turn. The autopilot "
    "takes one at the end of each enemy's turn.",
    "Which slot": "A typed /cast takes a slot of the spell's own level unless level names a higher one. A tap, an "
    "order and the autopilot take the lowest that is left. A spell with uses takes no slot.",
    "Spells that last": "One that can be used again (Spiritual Weapon, Moonbeam, a wall) leaves an effect on its "
    "caster, who casts it again for no slot while that lasts. An area that stays is dealt out that way, once a turn, "
    "to whoever the table agrees is in it. Damage that an effect does comes as its bearer's turn starts.",
    "Two spells in a turn": "The card points out a levelled spell beside a bonus-action one, and allows it. The "
    "autopilot keeps to the rule. A spell that takes longer than a turn is cast in one, and the card says so.",
    "Reactions that are offered": "Shield and a monster's Parry are offered when they would turn a hit, and Hellish "
    "Rebuke after an enemy's attack or spell does damage. Each takes the lowest slot. Counterspell is offered against "
    "an enemy's spell, but not a Shield: by itself it takes a slot that is sure to work, if there is one, and lets a "
    "cantrip pass. A readied spell takes the lowest slot, and is open to Counterspell as it is released.",
    "Reactions and class features": "A feature that is free works by itself. One that is chosen before a roll is "
    "tapped, and one that is chosen after it is asked about. An order or a declaration uses that kind only if it was "
    "used beforehand, or is set to always. Any other reaction spell can be cast out of turn, but changes no roll that "
    "is already made. A GM's free:True grants any further attack or spell, and extra adds dice to a hit.",
    "Checks": "A /check that adds an ability or a skill to a d20 has the disadvantage that a condition gives. /roll "
    "rolls just what is typed, and so does a /check of a save: /save counts Bless, conditions and the rest.",
    "Hit dice": "A character has one for each level. With no hit_die on the sheet, it is the die whose usual hit "
    "points come nearest to theirs.",
    "Effects' figures": "modifier adds to attack rolls, defense to AC, and armour comes off each hit. A helpless "
    "fighter is attacked with advantage, and critically from within 5 ft.",
    "Dice by hand in 5e": "An attack: the d20 (two with advantage or disadvantage), any d4 from Bless or Bane, the "
    "weapon's damage dice in the order written, those of features, then any save that follows and its damage. A save "
    "action: each target's save in turn order, then the damage, once.",
    "Difficulty by XP": "The foes' XP is set against the low, moderate and high budgets that System Reference "
    "Document 5.2 gives each character by level, since 5.1 prints none.",
    "Aiming an area": "On a map a tap offers the best squares as Aim at entries, each with whom it catches, friends "
    "included. A repeat aims afresh, and only where it spares friends. Typed targets are taken as they are, and the "
    "card says if no one area could hold them.",
    "First aid": "Stabilise is an action within 5 ft, and a Medicine check against DC 10. With no enemy left it needs "
    "no turn and no roll, and a helpful spell needs no turn. A rest begins with the death saves of the dying.",
    "Fire Shield": "It burns whoever hits in melee, with a weapon of any reach or with a spell's touch. It does not "
    "burn the caster of a blade that strikes from afar, such as Spiritual Weapon.",
    "Charges": "On a map, a charge is a turn's first attack, after one move that brought the monster the stated "
    "distance nearer. With no map, it is the monster's first attack of the fight, in its first round, unless an enemy "
    "has already attacked it in melee. A pounce's second attack follows by itself.",
    "Auras and bursts": "On a map a monster's reach everyone that near, unless the trait spares allies. With no map "
    "they reach only enemies: all of them, or for one of 10 ft or less, those whose last attack was on the monster "
    "with a melee weapon in hand, and whoever it last attacked so. The bot sees no light: give a monster an effect "
    "named Sunlight, and its weakness to that applies.",
    "An ally is adjacent": "With no map, an ally is adjacent to a target if they can act, and the last attack of "
    "either was on the other, with a melee weapon. A paladin's aura reaches every ally.",
    "Hiding": "Stealth against the best passive Perception among the enemies. On a map it needs a wall, or cover and "
    "more than 5 ft, against each of them. With no map it needs no enemy whose last blow was at the hider. It lasts "
    "until they attack, cast or are hit, and their square stays known.",
    "A character's grapple": "Its escape DC is 10 + their Athletics. Nobody is dragged: moving out of reach lets go.",
    "Figures that were given": "A class leaves a sheet's hit points, AC, scores and whole bonuses as they are, so "
    "they are taken to include Unarmored Defense, a fighting style and a paladin's own aura. Each later level adds "
    "the hit die's average. With several classes, every hit die is that of the class with most levels.",
    "Once a turn": "Sneak Attack and its like go with the first hit that allows them, and with any on another's turn.",
}

RULEBOOK = Rulebook(
    title="5E compatible rules",
    credit="This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the "
    "Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed "
    "under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.\n\n"
    "This work includes material from the System Reference Document 5.2 (“SRD 5.2”) by Wizards of the Coast LLC, "
    "available at https://www.dndbeyond.com/srd. The SRD 5.2 is licensed under the Creative Commons Attribution 4.0 "
    "International License, available at https://creativecommons.org/licenses/by/4.0/legalcode.",
    lacking="We keep their names and figures, and the words are our own.",
    listed=listed,
    guide="A turn is an action, a bonus action and a move. Tap **End turn** if you leave any of it unused. Conditions, "
    "slots, concentration and death saves are kept for you.\n`/gm add` finds monsters by name, type or challenge "
    "rating, and `/character paste` reads your own. `/character spell` takes a listed spell by its name alone. "
    "`/character class` gives a sheet its features, or makes a whole character. `/save` rolls a saving throw.",
    topics=(
        *(Topic("Printed rules", title, "printed", text) for title, text in _PRINTED.items()),
        *(Topic("Conditions", title, "printed", text) for title, text in _CONDITIONS.items()),
        *(Topic("Our rulings", title, "ruling", text, f"F{n}") for n, (title, text) in enumerate(_RULINGS.items(), 1)),
    ),
)
