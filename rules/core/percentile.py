"""A d100 against a chance, and whom a 100 favours. Spells use it in every game."""

from rules.core.play import Play
from rules.dice import Parts, total
from rules.model.events import Check
from rules.model.fight import Fight


def favoured(fight: Fight, own: str, opposed: str | None) -> str | None:
    """The side that a 100 favours, when the side `own` rolls it."""
    return next((side for side in (own, opposed) if side and fight.has_players(side)), None)


def succeeds(roll: int, chance: int, own: str, boon: str | None) -> bool:
    return boon == own if boon else roll <= chance


def check(play: Play, label: str, chance: Parts, own: str, opposed: str | None) -> Check:
    roll = play.dice.roll(100)
    boon = favoured(play.fight, own, opposed) if roll == 100 else None
    return Check(label=label, roll=roll, chance=chance, success=succeeds(roll, total(chance), own, boon), boon=boon)
