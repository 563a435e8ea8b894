"""Burning a fallen troll, so that a party with no fire of its own can finish one."""

from rules.core.flow import turns
from rules.core.movement import closing
from rules.core.play import Play
from rules.core.view import in_sight
from rules.games.fifth.combat import active, conditions, damage, economy, space, wounds
from rules.games.fifth.combat.damage import DamageRoll
from rules.games.fifth.combat.state import kit_of, sheet_of, traits_of
from rules.games.fifth.model.powers import Damage
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter
from rules.refusal import Refusal

_FLAME = (Damage("1", "fire"),)


def would_finish(fighter: Fighter, fallen: Fighter) -> bool:
    """Any humanoid is taken to carry a torch."""
    if not kit_of(fallen).rising or sheet_of(fighter).creature_type != "humanoid":
        return False
    regeneration = traits_of(fallen).regeneration
    return regeneration is not None and "fire" in regeneration.stopped_by and _burns(fallen)


def _burns(fallen: Fighter) -> bool:
    sheet = sheet_of(fallen)
    return not any(ward.type == "fire" for ward in (*sheet.resistances, *sheet.immunities))


def to_burn(fight: Fight, fighter: Fighter) -> Fighter | None:
    """An enemy whom they have the time and the movement for."""
    down = [other for other in fight.fighters if other.status == "down" and other.side != fighter.side]
    fallen = [other for other in down if in_sight(other) and would_finish(fighter, other)]
    if not fallen or active.incapacitated_by(fighter) or not economy.can_forgo_an_attack(fighter):
        return None
    return next((other for other in fallen if _can_get_to(fight, fighter, other)), None)


def _can_get_to(fight: Fight, fighter: Fighter, fallen: Fighter) -> bool:
    if space.within(fight, fighter, fallen, MELEE_FEET):
        return True
    near = (space.feet(fight, fighter, fallen) or 0) <= MELEE_FEET + space.stride(fighter)
    return near and closing.can_close(fight, fighter, fallen, MELEE_FEET)


def burn(play: Play, fighter: Fighter) -> None:
    """In place of one attack, and with no roll. On a map they walk there first."""
    fallen = to_burn(play.fight, fighter)
    if fallen is None:
        raise Refusal(f"{fighter.name} has no attack left, or can reach no fallen enemy that a torch would finish.")
    conditions.require_free_to("attack", fighter, fallen)
    if not space.within(play.fight, fighter, fallen, MELEE_FEET):
        closing.close_in(play, fighter, fallen, MELEE_FEET)
        fighter = play.current(fighter)
    if active.incapacitated_by(fighter) or not space.within(play.fight, fighter, fallen, MELEE_FEET):
        play.system.after_casting(play, fighter)
        return
    turns.note_fighting(play)
    wounds.hurt(play, fallen, DamageRoll(damage.packs(_FLAME)), fighter, f"{fighter.name}'s torch")
    economy.forgo_an_attack(play, fighter)
