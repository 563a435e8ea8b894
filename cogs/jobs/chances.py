"""The exact chances of some dice, and their histogram, made by a worker."""

from rules.dice.notation import Expression
from rules.insight.chance import Chance, chance_of

TOO_LONG = "Those dice would take me too long to work out exactly. Try fewer or smaller dice."


def charted_chance(dice: Expression) -> tuple[Chance, bytes]:
    from rules.embeds.pictures.histogram import draw  # only the worker needs Pillow

    chance = chance_of(dice)
    return chance, draw(chance.rows)
