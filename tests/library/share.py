"""How much of the library is automated: python -m tests.library.share"""

import textwrap
from collections import Counter

from rules.games.fifth import library, stock
from rules.games.fifth.model.spell import FifthSpell
from tests.library.traits import WITHOUT_BEARING

STATES = ("wholly", "partly", "no")
_SECTIONS = {"legendary": "legendary action", "reaction": "reaction", "free": "trait"}


def _actions(sheet):
    """By section and name. A sheet lists as features only those of its actions that are not wholly automated."""
    found = {("bonus action" if arm.bonus else "action", arm.name): "wholly" for arm in sheet.weapons}
    for spell in sheet.spells:
        if spell.own:
            section = _SECTIONS.get(spell.own.time, "action")
            found[section, spell.name.removesuffix(" (legendary)")] = "wholly"
    if sheet.routines:
        found["action", "Multiattack"] = "wholly"
    return found | {(feature.section, feature.name): feature.automated for feature in sheet.monster.features}


def _traits():
    """Each trait or reaction that bears on a fight's figures, as its name and how far it is automated."""
    listed = (entry for sheet in stock.monsters() for entry in _actions(sheet).items())
    return [
        (n, state) for (section, n), state in listed if section in ("trait", "reaction") and n not in WITHOUT_BEARING
    ]


def automated_share():
    states = [state for _, state in _traits()]
    return states.count("wholly") / len(states)


def traits_left():
    def names(state):
        return ", ".join(sorted({name for name, automated in _traits() if automated == state}))

    return textwrap.fill(f"Traits automated in part: {names('partly')}. Left to the GM: {names('no')}.", 120)


def shares():
    listed = [(section, state) for sheet in stock.monsters() for (section, _), state in _actions(sheet).items()]
    powers = library.spells().values()
    rows = {
        "Monsters' actions": [state for section, state in listed if section == "action"],
        "Legendary actions": [state for section, state in listed if section == "legendary action"],
        "Traits and reactions that bear on a fight": [state for _, state in _traits()],
        "Spells": [
            "wholly" if FifthSpell(name=n).answers == "spell" else p.automated for n, p in library.spells().items()
        ],
        "Spells with damage or healing": [p.automated for p in powers if p.damage or (p.amount and p.helpful)],
    }
    return table("| | Listed | Wholly automated | In part | Left to the GM |", rows)


def table(headings, rows):
    """Each row is a title, and how far each of its things is automated."""
    lines = [headings, "|---|---|---|---|---|"]
    for title, states in rows.items():
        counts = Counter(states)
        cells = (f"{counts[state]} ({counts[state] / len(states):.0%})" for state in STATES)
        lines.append(f"| {title} | {len(states)} | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(shares(), traits_left(), sep="\n\n")
