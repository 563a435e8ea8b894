"""How many features of the classes and species are automated: python -m tests.library.feature_share"""

from rules.games.fifth.library.tables import tables
from rules.games.fifth.model.features import ENTRIES
from tests.library.share import table


def _names():
    """Of the classes, with their options, and of the species. What only holds a choice is not counted."""
    classes = tables().classes.values()
    choices = {choice for table in classes for choice in table.options}
    traits = {trait for table in tables().species.values() for trait in table.traits}
    bearing = [name for name, entry in ENTRIES.items() if not entry.idle and name not in choices]
    return {"Classes": [n for n in bearing if n not in traits], "Species": [n for n in bearing if n in traits]}


def report():
    rows = {title: [ENTRIES[name].automated for name in names] for title, names in _names().items()}
    shares = table("| | Bear on a fight | Wholly automated | In part | Left to the table |", rows)
    bearing = sorted(name for names in _names().values() for name in names)
    left = ", ".join(name for name in bearing if ENTRIES[name].automated == "no")
    partly = "; ".join(f"{name} ({ENTRIES[name].left})" for name in bearing if ENTRIES[name].automated == "partly")
    return "\n".join([shares, "", f"**Left to the table:** {left}.", "", f"**In part,** with what is left: {partly}."])


if __name__ == "__main__":
    print(report())
