"""The words that every game's cards use."""

from rules.core.system import Topic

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


GLOSSARY = [Topic("Words on the cards", title, "ours", text) for title, text in _WORDS.items()]
