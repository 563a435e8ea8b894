"""How much of the library is automated: python -m tests.library.share"""

from collections import Counter

from rules.games.fifth import library, stock

STATES = ("wholly", "partly", "no")


def _actions(sheet):
    """By section and name. A sheet lists as features only those of its actions that are not wholly automated."""
    found = {("bonus action" if arm.bonus else "action", arm.name): "wholly" for arm in sheet.weapons}
    for spell in sheet.spells:
        if spell.own:
            section = "legendary action" if spell.own.time == "legendary" else "action"
            found[section, spell.name.removesuffix(" (legendary)")] = "wholly"
    if sheet.routines:
        found["action", "Multiattack"] = "wholly"
    return found | {(feature.section, feature.name): feature.automated for feature in sheet.monster.features}


def shares():
    listed = [(section, state) for sheet in stock.monsters() for (section, _), state in _actions(sheet).items()]
    powers = library.spells().values()
    rows = {
        "Monsters' actions": [state for section, state in listed if section == "action"],
        "Legendary actions": [state for section, state in listed if section == "legendary action"],
        "Monsters' traits and reactions": [state for section, state in listed if section in ("trait", "reaction")],
        "Spells": [power.automated for power in powers],
        "Spells with damage or healing": [p.automated for p in powers if p.damage or (p.amount and p.helpful)],
    }
    lines = ["| | Listed | Wholly automated | In part | Left to the GM |", "|---|---|---|---|---|"]
    for title, states in rows.items():
        counts = Counter(states)
        cells = (f"{counts[state]} ({counts[state] / len(states):.0%})" for state in STATES)
        lines.append(f"| {title} | {len(states)} | {' | '.join(cells)} |")
    return "\n".join(lines)


if __name__ == "__main__":
    print(shares())
