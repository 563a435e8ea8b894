"""The rulings that all games share, and the words that all their cards use."""

from rules.core.system import Rulebook, Topic

_SHARED = {
    "Ending a turn": "A turn ends by itself when its action, or its last attack, is spent, unless the game leaves "
    "more to do in it. Passing gives up whatever is left. Nobody attacks themselves. Fighters who are dead, fled or "
    "surrendered are skipped, and so are those who are down, unless the game has them roll for their lives. If "
    "everyone standing would be skipped for ever, they come up anyway, able only to pass.",
    "Healing": "Healing stops at full life and does nothing for the dead. A fighter healed above 0 wakes in their old "
    "place in the order.",
    "Joining mid-fight": "A newcomer takes their place by initiative, and first acts next round if it is ahead of "
    "whoever is up and of everyone still waiting. Moved to a place still to come, they act this round after all. "
    "Adding, removing or re-ordering never makes anyone lose or repeat a turn, and whoever is up stays up.",
    "Holding": "Holding moves a fighter later in the order, for this round only.",
    "Leaving": "Fleeing takes a fighter's turn. They may surrender at any time. One who left and joins again comes "
    "back as they were, effects and all.",
    "Effects": "An effect of N rounds lasts through its bearer's next N turns, skipped ones included, and ends as the "
    "last of them ends. A turn already under way does not count. Its damage and healing apply as each of those "
    "turns starts. Its armour comes off every blow that lands on its bearer. Each game says what its modifier "
    "and defense add to. An effect replaces one of the same name, and with no rounds it lasts until cured.",
    "Saved and sustained spells": "A cast that fails its chance still spends a use. A sustained spell ends when its "
    "caster falls, leaves, ends it or sustains another. One that counts its caster's turns ends as the last of them "
    "starts, or would have, and with no rounds given that is their next.",
    "Hidden fighters": "A hidden fighter is revealed by attacking, or by casting a spell on anyone in sight. Until "
    "then, no visible fighter's action can name them.",
    "Ready": "Readying spends the action on one attack or saved spell, which lapses as its owner's next turn starts, "
    "or when they cannot act. It comes just before the attack, spell or move that sets it off, and a fighter whom it "
    "drops or puts out of action loses that deed. Comes near is the first step of an approach at which it can reach. "
    "What cannot reach stays held. One who is hidden sets nothing off, and entered dice never feed it. A spell's use "
    "is spent only when it is released.",
    "Protect": "Protecting spends the action. Until the protector's next turn starts, or they cannot act, attacks "
    "aimed at the ally are aimed at them, from no further off than the ally was. Where there are distances it ends "
    "when the two part. An attack is turned aside once, and never onto a hidden fighter or the attacker. A spell is "
    "turned aside only if it makes an attack roll.",
    "Reactions": "A fighter has one between the starts of their turns, for a saved spell that takes a reaction. One "
    "that gives defense or armour, and does no damage, is offered when an attack is about to hurt its owner, if it "
    "would change the result on the same dice. With no rounds it lasts for that attack. Any other is cast out of "
    "turn. One who is helpless, or is losing their turns, has none.",
    "Victory": "When one side alone is left standing, hidden fighters included, the bot says so and offers the GM an "
    "End button. The fight stays open, with no deadline or autopilot, until the GM ends it or brings in more.",
    "Dice by hand": "Dice given in rolled, with spaces or commas between, are used in the order that the rules roll "
    "them, which each game gives for its attacks. A spell: any chance, then damage or healing. The bot rolls any "
    "that are missing and ignores any left over. A number that the die cannot show is refused, and 00 is 100.",
}
_ON_A_MAP = {
    "Distance on a map": "A square is 5 ft. Distance is 5 ft times the larger of the differences in columns and in "
    "rows, so neighbours, diagonals included, are in melee. A square holds one standing fighter: one who rises under "
    "another gives way to the nearest free square.",
    "Paths": "A move follows the cheapest path. Walls and standing enemies block it, allies can be passed but not "
    "stopped on, no diagonal cuts a wall's corner, and entering rough ground costs double. If the goal is too far, "
    "the fighter goes as far as they can. Moving toward someone stops on the first free square beside them, and so "
    "does moving to any named place whose own square is taken or a wall.",
    "Walls and sight": "A wall on the straight line between two squares' centres stops a shot or a spell. A line may "
    "graze one wall's corner, but not pass between two that meet there. Fighters stop no shot, and nothing comes "
    "between neighbours. An attack that gives its own distance ignores walls too.",
    "A map with no ranges": "In a game with no ranges the map is a shared picture. A fighter moves any distance on "
    "their own turn without spending it. Walls and enemies still block the way, but no attack or spell is refused.",
    "Hidden fighters on a map": "They block nobody, and change nothing that a player sees. If a move ends on one, "
    "they give way to the nearest free square, and the GM is told with the answer to their next command.",
}
_WORDS = {
    "Unhurt, hurt and bloodied": "How a fighter's life shows when its numbers do not: unhurt at full life, hurt above "
    "half, and bloodied at half or less. They change no roll. /encounter settings foe_life:numbers shows the numbers.",
    "Up and down": "Whoever is up is the fighter whose turn it is. A fighter who is down has no life left, and cannot "
    "fight until they are healed.",
    "Sides and NPCs": "Players join the party and the GM adds the foes, unless they name another side. An NPC is any "
    "fighter that has no player, and so is run by the GM.",
    "Tracker": "The pinned message that shows the order, everyone's life and who is up. /encounter status shows the "
    "same, with fresh buttons.",
    "Free attack": "An extra attack that the GM grants, with /attack free. It may be out of turn, and spends nothing.",
    "Uses, helpless and sustained": "A saved spell with uses can be cast only that often, and a failed cast counts. A "
    "helpless fighter cannot defend. A sustained effect ends when its caster falls, leaves, ends it or sustains "
    "another.",
    "Blocks": "Fighters of one side who are next to each other in the order are up together, and act in any order.",
    "Autopilot": "It plays the NPCs' turns: once when the GM taps Autoplay NPCs, or always with /encounter settings "
    "autopilot.",
    "Deadlines, orders and away": "When a turn's deadline passes, the fighter follows their standing order, or else "
    "keeps as safe as they can. /orders next plays a turn the moment that it comes, and nobody waits for a player "
    "who is /away.",
    "Undo": "The GM's /undo takes back the last command and all that followed from it, and /redo puts it back. "
    "A player's takes back their own latest step if it rolled no die and revealed nothing, and otherwise asks the GM.",
    "Editing a sheet": "Tap Edit on its card, or use /character form with its name. Its own /character command changes "
    "just the options that you give. A copy that is already in a fight stays as it was, but for its spells. "
    "A ready-made fighter that you play becomes your own sheet when you edit or show it.",
}

BOTH_GAMES = Rulebook(
    title="All games",
    credit="These are our rulings. They hold in every game, unless its own rules say otherwise.",
    lacking="",
    topics=[
        *(Topic("Our rulings", title, "ruling", text) for title, text in _SHARED.items()),
        *(Topic("Our rulings on a map", title, "ruling", text) for title, text in _ON_A_MAP.items()),
        *(Topic("Words on the cards", title, "ours", text) for title, text in _WORDS.items()),
    ],
)
