"""The three kinds of damage, which armour is rated against."""

from rules.parsing.values import coded

DAMAGE_TYPES = {"P": "piercing", "S": "slashing", "C": "crushing"}
damage_type = coded(DAMAGE_TYPES)
