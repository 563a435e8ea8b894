"""Standing in front of an ally."""

from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.system import System
from rules.core.view import in_sight
from rules.model.fight import Fight, Fighter
from rules.model.grid import SQUARE_FEET
from rules.model.reaction_events import Protecting


def is_beside(system: System, fight: Fight, one: Fighter, other: Fighter) -> bool:
    """Where there are no distances, everyone is."""
    return not system.measures(fight) or ground.reaches(fight, one, other, SQUARE_FEET)


def take_up(play: Play, protector: Fighter, ally: Fighter) -> None:
    play.emit(Protecting(who=who(protector), ally=who(ally)))
    play.system.after_action(play, play.change(protector, protecting=ally.id))


def is_in_place(play: Play, protector: Fighter) -> bool:
    ally = play.fight.get(protector.protecting)
    return bool(ally and ally.in_play and is_beside(play.system, play.fight, protector, ally))


def protector_of(play: Play, target: Fighter, attacker: Fighter) -> Fighter | None:
    """Who takes this attack in its target's place. It is asked once, so nobody takes it in theirs."""
    for other in play.fight.fighters:
        if (
            other.protecting == target.id
            and other.id != attacker.id
            and in_sight(other)
            and play.system.is_alert(play.fight, other)
            and is_in_place(play, other)
        ):
            return other
    return None
