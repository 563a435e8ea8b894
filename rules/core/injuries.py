"""Grievous Injuries: flagged for the GM, or rolled on the GM's own table."""

from rules import limits
from rules.core import harm, roster
from rules.core.play import Play, who
from rules.model.events import Injured, InjuryThreatened
from rules.model.fight import Effect, Fighter


def threaten(play: Play, victim: Fighter, damage_type: str) -> None:
    victim = play.current(victim)
    play.emit(InjuryThreatened(who=who(victim)))
    if not play.table.injuries:
        play.change(victim, injury_chances=(*victim.injury_chances, play.version)[-5:])
        return
    roll = play.dice.roll(100)
    for row in play.table.injuries:
        if row.low <= roll <= row.high and row.damage_type in (None, damage_type):
            record(play, victim, row.result, roll)
            return
    play.emit(Injured(who=who(victim), result=None, roll=roll))


def record(play: Play, victim: Fighter, result: str, roll: int | None = None) -> None:
    """A lasting effect. A fighter with no room for one still takes the blow that caused it."""
    victim = play.current(victim)
    short = result if len(result) <= limits.NAME else result[: limits.NAME - 1].rstrip() + "…"
    [name] = roster.free_names(short, 1, (effect.name for effect in victim.effects))
    room = len(victim.effects) < limits.EFFECTS
    if room:
        harm.add_effect(play, victim, Effect(name=name))
    play.emit(Injured(who=who(victim), result=name if short == result else result, roll=roll, recorded=room))
