"""How the dice are read in any game, for /rules and for the manual."""

from rules.core.system import Rulebook, Topic
from rules.games.any.stock import FOES, READY_MADE
from rules.wording.spells import stock_entry

_HOW = {
    "Hitting": "With no attack dice, an attack always hits. If they carry a verdict, as d100<=45 does, it decides. A "
    "count, such as 6d10>=7, hits on one success or more. Any other attack hits when its total is at least the "
    "defense, which is rolled if it is dice.",
    "Dodging": "A defense with a verdict of its own, such as d100<=30, is rolled against each attack that would hit, "
    "and fends it off if it succeeds.",
    "Nothing to roll against": "If the attack has no verdict or count, and the target no defense, the card shows the "
    "attack and its damage, and the GM taps Apply, Half or Miss. Half is of the damage shown, rounded down. Play goes "
    "on meanwhile. Automatic play leaves such a target alone.",
    "Damage and margin": "Damage may use margin: the count of successes, or how far the attack beat its mark. It is 0 "
    "where there was no mark. Armour comes off each attack, and off other damage that is given a damage_type.",
    "Falling": "Life stops at 0, where a fighter is down. If the setting dead_at is given, life may fall that far, and "
    "they are dead there.",
    "Advantage": "Advantage rolls the attack's first dice twice and keeps the better, which is the lower for one who "
    "rolls under. Disadvantage keeps the worse. The two cancel.",
    "Modifiers": "A modifier, or an effect's, is added to the attack's total or count; for one who rolls under, to "
    "their mark. An effect's defense does the same for a defense that the fighter has. The helpless have none.",
    "Critical hits": "With the setting critical on, a natural 20 on the attack's d20 always hits, cannot be dodged, "
    "and doubles the damage dice. It does nothing for one who rolls under.",
    "Initiative dice": "Initiative is the setting initiative_dice, a d20 at first, plus initiative_bonus. The highest "
    "goes first. Ties go to the higher bonus, then to whoever joined first.",
    "Guarding": "There are no distances. An order to defend, and a missed deadline, pass the turn.",
    "The order of the dice": "rolled goes attack, defense (when it is dice), damage. Within a roll, give all of a "
    "handful and then its rerolls or explosions. A Fate die is 1, 2 or 3, for −1, 0 or +1.",
}
RULEBOOK = Rulebook(
    title="Any game",
    credit="There is no rulebook: the dice that a table types say how its game works. All of this is ours.",
    lacking="",
    guide="There is no rulebook: a fighter is a name, life, and the dice that your game uses. Tap **Join**, then "
    "**Make my own**, or type `/join character:Kit life:12 defense:14 attack:d20+5 damage:d8+3`. `/gm add` takes "
    "the same options.\n`/encounter settings` has the initiative dice, critical hits, and when a fighter dies.",
    topics=[
        *(Topic("How the dice are read", title, "ours", text) for title, text in _HOW.items()),
        *(
            Topic(section, sheet.name, "ours", stock_entry(sheet, "life", {}))
            for section, sheets in (("Ready-made fighters", READY_MADE), ("Stock foes", FOES))
            for sheet in sheets
        ),
    ],
)
