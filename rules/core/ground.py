"""Where fighters stand. Every distance is asked here."""

from rules.model.fight import Fighter


def feet(one: Fighter, other: Fighter) -> int:
    return abs(one.position - other.position)
