"""How many features of the classes and species are automated: python -m tests.library.feature_share"""

from collections import Counter

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import ENTRIES

STATES = ("wholly", "partly", "no")


def _names():
    """Of the classes, with their options, and of the species. What only holds a choice is not counted."""
    classes = tables().classes.values()
    choices = {choice for table in classes for choice in table.options}
    traits = {trait for table in tables().species.values() for trait in table.traits}
    bearing = [name for name, entry in ENTRIES.items() if not entry.idle and name not in choices]
    return {"Classes": [n for n in bearing if n not in traits], "Species": [n for n in bearing if n in traits]}


def report():
    lines = ["| | Bear on a fight | Wholly automated | In part | Left to the table |", "|---|---|---|---|---|"]
    for title, names in _names().items():
        counts = Counter(ENTRIES[name].automated for name in names)
        cells = (f"{counts[state]} ({counts[state] / len(names):.0%})" for state in STATES)
        lines.append(f"| {title} | {len(names)} | {' | '.join(cells)} |")
    bearing = sorted(name for names in _names().values() for name in names)
    left = ", ".join(name for name in bearing if ENTRIES[name].automated == "no")
    partly = "; ".join(f"{name} ({ENTRIES[name].left})" for name in bearing if ENTRIES[name].automated == "partly")
    return "\n".join([*lines, "", f"**Left to the table:** {left}.", "", f"**In part,** with what is left: {partly}."])


if __name__ == "__main__":
    print(report())
