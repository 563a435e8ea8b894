"""A turn: how it starts, what ends it, and the actions that are neither attacks nor spells."""

from rules.core.flow import turns
from rules.core.magic import spell_choice, spells
from rules.core.play import Play, who
from rules.core.system.turns import TurnRules
from rules.dice import Parts, nonzero, rolled
from rules.games.fifth.combat import active, conditions, contests, economy, pools, saves, space, wounds
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import (
    change_kit,
    change_turn,
    has_begun,
    is_bloodied,
    is_dying,
    kit_of,
    on_autopilot,
    remark,
    sheet_of,
    traits_of,
    turn_of,
)
from rules.games.fifth.model.effects import POSTURES
from rules.games.fifth.model.events import Manoeuvred, Tactic
from rules.games.fifth.model.grants import Regain
from rules.games.fifth.model.kit import FRESH_TURN, Turn
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter
from rules.model.rule import Edge, Moment
from rules.refusal import Refusal, listing


class FifthTurns(TurnRules[Play]):
    def initiative(self, play: Play, fighter: Fighter) -> Parts:
        test = saves.check_test(fighter, nonzero(fighter.sheet.quickness), {"dex": True})
        for edge in active.find(fighter, Edge, "initiative"):
            test = test.with_edge(edge.told(), edge.rule.sign)
        regain(play, fighter, "initiative")
        return test.roll(play.dice)

    def can_act(self, fighter: Fighter) -> bool:
        return fighter.status == "up" or (is_dying(fighter) and (fighter.turn != "up" or turn_of(fighter).dying))

    def attacks_a_turn(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.attacks_made + max(1, economy.attacks_left(fighter) if fighter.standing else 0)

    def has_begun(self, fighter: Fighter) -> bool:
        return has_begun(fighter)

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        kit, traits = kit_of(fighter), traits_of(fighter)
        if kit.turn is not FRESH_TURN:
            change_kit(play, fighter, turn=Turn(fought=True) if kit.turn.fought else FRESH_TURN)
        if kit.resting:
            change_kit(play, fighter, resting=False)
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
        if traits.routines:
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
    if turn_of(fighter).acted and (sheet_of(fighter).classes or not sheet_of(fighter).monster):
        fighter = _go_further(play, fighter)
    more = not turn_of(fighter).acted or (not play.fight.decided and _has_more(play, fighter))
    if more and not incapacitated_by(fighter):
        play.renewed.add(fighter.id)
    else:
        turns.end_turn(play, fighter)


def _go_further(play: Play, fighter: Fighter) -> Fighter:
    """Once a character's action is spent: any further action, or else the weapon for a bonus attack."""
    if play.automatic and turn_of(fighter).made and not (play.fight.decided or incapacitated_by(fighter)):
        fighter = use_features(play, fighter, "last")
    turn = turn_of(fighter)
    if turn.surges and not turn.strikes:
        if turn.sheathed:
            play.change(fighter, weapon=fighter.sheet.weapon_index(turn.sheathed))
        fought = turn.fought or bool(turn.made)
        change_turn(play, fighter, surges=turn.surges - 1, acted=False, made=(), fought=fought, sheathed=None)
        return play.change(fighter, committed=False)
    if (weapons := economy.bonus_weapons(fighter)) and fighter.weapon not in weapons:
        change_turn(play, fighter, sheathed=turn.sheathed or fighter.weapon_name)
        return play.change(fighter, weapon=weapons[0])
    return fighter


def use_features(play: Play, fighter: Fighter, when: str) -> Fighter:
    """Those that the autopilot uses at this point, or an order names. Nothing is risked by one who is badly hurt."""
    for name, use in sheet_of(fighter).features.uses.items():
        spell = use.automatic == when and _is_wanted(play, fighter, name) and fighter.sheet.spell(name)
        if not spell or spell not in spells.timely(play.system, fighter) or (use.rash and is_bloodied(fighter)):
            continue
        if not spell.needs_target:
            spells.cast(play, fighter, spell, [fighter])
        elif target := spell_choice.best_target(play.fight, play.public, play.system, fighter, spell):
            spells.cast(play, fighter, spell, [target])
        fighter = play.current(fighter)
    return fighter


def _is_wanted(play: Play, fighter: Fighter, feature: str) -> bool:
    if play.automatic not in ("order", "standing", "overdue"):
        return on_autopilot(play)
    order = (play.used_orders if play.automatic == "order" else play.table.standing).get(fighter.id)
    return order is not None and order.action == "cast" and order.spell == feature


def regain(play: Play, fighter: Fighter, at: Moment) -> None:
    for gift in active.find(fighter, Regain, at):
        rule, fighter = gift.rule, play.current(fighter)
        amount = min(rule.amount, pools.spent(fighter, rule.pool))
        if amount and not (rule.if_empty and pools.left(fighter, rule.pool)):
            pools.spend(play, fighter, rule.pool, -amount)
            play.emit(remark(fighter, "regained", rule.pool, amount))


def _has_more(play: Play, fighter: Fighter) -> bool:
    if not by_hand(play):
        return bool(economy.bonus_weapons(fighter))
    if (
        "hide" in economy.quick_ways(fighter)
        and sheet_of(fighter).classes
        and not contests.why_seen(play.fight, fighter)
    ):
        return True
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
        change_turn(play, fighter, dashes=turn.one_more_dash, bonus=turn.bonus or quick, acted=turn.acted or not quick)
        play.change(fighter, committed=fighter.committed or not quick)
        play.emit(Manoeuvred(who=who(fighter), tactic="dash", bonus=quick))


def manoeuvre(play: Play, fighter: Fighter, tactic: Tactic, other: Fighter | None = None) -> None:
    turn, quick = turn_of(fighter), tactic in economy.quick_ways(fighter)
    economy.require_able(fighter)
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
    economy.require_action(fighter, quick)
    if other and not space.within(play.fight, fighter, other, MELEE_FEET):
        raise Refusal(f"{fighter.name} must be within 5 ft of {other.name} to help against them. Move first.")
    changes: dict[Tactic, dict[str, object]] = {
        "dodge": {"dodging": True},
        "dash": {"dashes": turn.one_more_dash},
        "disengage": {"disengaged": True},
        "help": {"helping": other and other.id},
    }
    change_turn(play, fighter, **changes[tactic], bonus=turn.bonus or quick)
    play.emit(Manoeuvred(who=who(fighter), tactic=tactic, other=who(other) if other else None, bonus=quick))
    if quick:
        carry_on(play, fighter)
    else:
        play.system.after_action(play, fighter)
