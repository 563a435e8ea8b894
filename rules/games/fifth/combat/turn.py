"""A turn: how it starts, what ends it, and the actions that are neither attacks nor spells."""

from rules.core.flow import turns
from rules.core.play import Play, who
from rules.core.system.turns import TurnRules
from rules.dice import Parts, nonzero, rolled
from rules.games.fifth.combat import active, conditions, economy, saves, space, wounds
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import (
    change_kit,
    change_turn,
    has_begun,
    is_dying,
    kit_of,
    remark,
    sheet_of,
    traits_of,
    turn_of,
)
from rules.games.fifth.model.effects import POSTURES
from rules.games.fifth.model.events import Manoeuvred, Tactic
from rules.games.fifth.model.kit import Turn
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter
from rules.refusal import Refusal, listing

_FRESH = Turn()


class FifthTurns(TurnRules[Play]):
    def initiative(self, play: Play, fighter: Fighter) -> Parts:
        return saves.check_test(fighter, nonzero(fighter.sheet.quickness)).roll(play.dice)

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.status == "up" or (is_dying(fighter) and (fighter.turn != "up" or turn_of(fighter).dying))

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.attacks_made + max(1, economy.attacks_left(fighter) if fighter.standing else 0)

    def has_begun(self, fighter: Fighter) -> bool:
        return has_begun(fighter)

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        kit, traits = kit_of(fighter), traits_of(fighter)
        if kit.turn != _FRESH:
            change_kit(play, fighter, turn=_FRESH)
        if kit.resting:
            change_kit(play, fighter, resting=False)
        active.end(play, play.current(fighter), "turn start")
        conditions.begin_turn(play, play.current(fighter))
        if not play.current(fighter).standing:
            if is_dying(play.current(fighter)):
                change_turn(play, fighter, dying=True)
            return
        if kit.recharging:
            _recharge(play, fighter)
        if traits.rolled_attacks:
            part = rolled(play.dice, traits.rolled_attacks)
            change_turn(play, fighter, most_attacks=part.value)
            play.emit(remark(fighter, "attacks rolled", number=part.value, parts=(part,)))
        if traits.routines and fighter.attacks_made == 0:
            _take_up_routine(play, play.current(fighter))
        if kit.recharging and (now := play.current(fighter)).weapon not in (allowed := economy.weapons_allowed(now)):
            play.change(fighter, weapon=next(iter(allowed), None))

    def after_attack(self, play: Play, attacker: Fighter) -> None:
        turn = turn_of(attacker)
        if not turn.made:  # it was a bonus action
            attacker = play.change(attacker, committed=turn.acted)
        elif not turn.acted and not economy.attacks_left(attacker):
            attacker = change_turn(play, attacker, acted=True)
        if not turn_of(attacker).acted or any(arm.bonus for arm in sheet_of(attacker).weapons):
            allowed = economy.weapons_allowed(attacker)
            if allowed and attacker.weapon not in allowed:
                play.change(attacker, weapon=allowed[0])
        carry_on(play, attacker)

    def after_action(self, play: Play, fighter: Fighter) -> None:
        change_turn(play, play.change(fighter, committed=True), acted=True)
        carry_on(play, fighter)

    def after_casting(self, play: Play, caster: Fighter) -> None:
        carry_on(play, caster)

    def guard(self, play: Play, fighter: Fighter) -> None:
        if is_dying(fighter):
            wounds.death_save(play, fighter)
        elif fighter.standing and not (fighter.committed or incapacitated_by(fighter) or turns.hindrance(fighter)):
            change_turn(play, fighter, dodging=True)
            play.emit(Manoeuvred(who=who(fighter), tactic="dodge"))
        else:
            turns.pass_turn(play, fighter)
            return
        turns.end_turn(play, fighter)


def _take_up_routine(play: Play, fighter: Fighter) -> None:
    """With Multiattack, a turn opens with its first attack, unless the weapon in hand is a choice of its own."""
    sheet = sheet_of(fighter)
    fitting = [routine for routine in sheet.routines if any(fighter.weapon_name in choices for choices in routine)]
    first = (fitting or sheet.routines)[0][0]
    if fighter.weapon_name not in first:
        play.change(fighter, weapon=sheet.weapon_index(first[0]))


def _recharge(play: Play, fighter: Fighter) -> None:
    sheet, waiting = sheet_of(fighter), []
    needed = {arm.name: arm.recharge for arm in sheet.weapons}
    needed |= {spell.power.shares or spell.name: spell.power.recharge for spell in sheet.spells if spell.own}
    for name in dict.fromkeys(kit_of(fighter).recharging):
        part = rolled(play.dice, 6)
        ready = part.value >= (needed.get(name) or 1)
        play.emit(remark(fighter, "recharged" if ready else "not recharged", name, parts=(part,)))
        if not ready:
            waiting.append(name)
    change_kit(play, fighter, recharging=tuple(waiting))


def carry_on(play: Play, fighter: Fighter) -> None:
    """Ends the turn if nothing is left of it. Automatic play uses its bonus action and its move first."""
    fighter = play.current(fighter)
    if fighter.turn != "up" or play.fight.phase != "fighting":
        return
    more = not turn_of(fighter).acted or (by_hand(play) and not play.fight.decided and _has_more(play, fighter))
    if more and not incapacitated_by(fighter):
        play.renewed.add(fighter.id)
    else:
        turns.end_turn(play, fighter)


def _has_more(play: Play, fighter: Fighter) -> bool:
    if play.fight.grid and space.speed(fighter):
        quick = "dash" in economy.quick_ways(fighter)
        if quick or space.stride(fighter) >= MELEE_FEET:
            return True
    return economy.bonus_left(fighter)


def by_hand(play: Play) -> bool:
    return not play.automatic and play.actor.user is not None


def stand(play: Play, fighter: Fighter) -> None:
    """If they are prone, and can."""
    fighter = play.current(fighter)
    if space.can_stand(fighter):
        play.change(fighter, moved=fighter.moved + space.speed(fighter) // 2)
        active.use_up(play, fighter, "standing up")
        play.emit(Manoeuvred(who=who(fighter), tactic="stand"))


def dash_on(play: Play, fighter: Fighter) -> None:
    """For automatic play, which moves before its turn is looked at again."""
    turn, quick = turn_of(fighter), "dash" in economy.quick_ways(fighter)
    if quick or not fighter.committed:
        change_turn(
            play, fighter, dashes=min(turn.dashes + 1, 3), bonus=turn.bonus or quick, acted=turn.acted or not quick
        )
        play.change(fighter, committed=fighter.committed or not quick)
        play.emit(Manoeuvred(who=who(fighter), tactic="dash", bonus=quick))


def manoeuvre(play: Play, fighter: Fighter, tactic: Tactic, other: Fighter | None = None) -> None:
    turn, quick = turn_of(fighter), tactic in economy.quick_ways(fighter)
    if cause := incapacitated_by(fighter):
        raise Refusal(f"{fighter.name} cannot act now: {cause}. Use /pass.")
    if tactic == "stand":
        if not space.can_stand(fighter):
            why = (
                "has too little movement left to stand"
                if space.is_lying(fighter)
                else f"is not {listing(POSTURES, 'or')}"
            )
            raise Refusal(f"{fighter.name} {why}. Carry on with the turn.")
        stand(play, fighter)
        carry_on(play, fighter)
        return
    if fighter.committed and not quick:
        raise Refusal(f"{fighter.name} has used this turn's action. Carry on with what is left, or end it with /pass.")
    if other and not space.within(play.fight, fighter, other, MELEE_FEET):
        raise Refusal(f"{fighter.name} must be within 5 ft of {other.name} to help against them. Move first.")
    changes: dict[Tactic, dict[str, object]] = {
        "dodge": {"dodging": True},
        "dash": {"dashes": min(turn.dashes + 1, 3)},
        "disengage": {"disengaged": True},
        "help": {"helping": other and other.id},
    }
    change_turn(play, fighter, **changes[tactic], bonus=turn.bonus or quick)
    play.emit(Manoeuvred(who=who(fighter), tactic=tactic, other=who(other) if other else None, bonus=quick))
    if quick:
        carry_on(play, fighter)
    else:
        play.system.after_action(play, fighter)
