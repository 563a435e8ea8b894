"""What monsters' traits ask about an attack, and what they add to a hit."""

from typing import Any

from rules.core.movement import ground
from rules.core.play import Play
from rules.games.fifth.combat import active, pushing, space
from rules.games.fifth.combat.state import change_turn, is_bloodied, sheet_of, strike_with, traits_of, turn_of
from rules.games.fifth.model.grants import Inflict
from rules.games.fifth.model.powers import MOST_PARTS, Arm
from rules.games.fifth.model.traits import Strike
from rules.grid.board import feet, spot
from rules.model.fight import Fight, Fighter
from rules.model.rule import Allow, Push


def facts(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm) -> dict[str, Any]:
    if not traits_of(attacker).traits:
        return {}
    return {
        f"with {arm.name}": True,
        "charged": _has_charged(fight, attacker, target, arm),
        "bloodied": is_bloodied(attacker),
        "target surprised": fight.is_surprised(target),
        "target yet to act": fight.is_surprised(target) or (fight.round == 1 and target.turn == "waiting"),
        "target in its grip": lambda _: holds(attacker, target),
    }


def holds(grappler: Fighter, held: Fighter) -> bool:
    return any(grip.source == grappler.id for grip in active.find(held, Allow, "escape by skill"))


def _has_charged(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm) -> bool:
    """Only a turn's first attack can end a charge."""
    turn = turn_of(attacker)
    if attacker.turn != "up" or turn.made or turn.bonus:
        return False
    return any(
        _has_run(fight, attacker, target, trait.amount)
        and not (trait.power and space.too_large(target, trait.power.largest))
        for trait in traits_of(attacker).traits
        if trait.does == "charge" and trait.weapon == arm.name
    )


def _has_run(fight: Fight, attacker: Fighter, target: Fighter, least: int) -> bool:
    """With no map, a monster closes in as a fight opens, unless an enemy has got to it first."""
    if fight.grid is None:
        return fight.round <= 1 and attacker.last_target is None and not in_melee_with(fight, attacker)
    trail = fight.grid.trail
    if not trail or trail.fighter != attacker.id or attacker.moved < least:
        return False
    set_out = spot(trail.squares[0], attacker.sheet.span)
    return feet(set_out, ground.footprint(target)) - ground.feet(attacker, target) >= least


def in_melee_with(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """With no map: the enemies that it last attacked, or that last attacked it, with a melee weapon."""
    enemies = (other for other in space.seen(fight) if other.side != fighter.side and other.in_play)
    return [enemy for enemy in enemies if space.in_melee(enemy, fighter)]


def with_riders(attacker: Fighter, arm: Arm, known: active.Facts) -> Arm:
    """The weapon, with the save or the condition that a trait adds to this hit."""
    for rider in active.find(attacker, Inflict, "hit", known):
        power = rider.rule.power
        if not power.save:
            arm = arm.but(inflicts=(*arm.inflicts, *power.inflicts)[:MOST_PARTS])
        elif arm.follows is None:
            arm = arm.but(follows=power)
        else:
            arm = arm.but(partly=True)  # a hit has room for one save
    return arm


def cause_of_save(attacker: Fighter, arm: Arm, known: active.Facts) -> tuple[str, ...]:
    """The name of the trait that calls for this hit's save, unless the weapon itself does."""
    riders = active.find(attacker, Inflict, "hit", known)
    return tuple(rider.name for rider in riders if rider.rule.power is arm.follows)[:1]


def follow_through(play: Play, attacker: Fighter, target: Fighter, known: active.Facts, failed: bool) -> None:
    """After a hit. `failed` is of the save that followed it."""
    if not traits_of(attacker).traits:
        return
    for shove in active.find(attacker, Push, "failed save", known) if failed else ():
        pushing.push(play, attacker, target, shove.rule.distance, shove.name)
    attacker, target = play.current(attacker), play.current(target)
    for more in active.find(attacker, Strike, "hit", {**known, "target prone": space.is_lying(target)}):
        weapon = attacker.sheet.weapon_index(more.rule.weapon)
        in_reach = space.within(play.fight, attacker, target, sheet_of(attacker).arm(weapon).furthest)
        if weapon is not None and in_reach and target.standing and not active.incapacitated_by(attacker):
            strike_with(play, change_turn(play, attacker, bonus=True), weapon, target, f"{more.name}, a bonus action")
