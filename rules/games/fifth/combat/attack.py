"""One attack, by weapon or by spell: the roll, its damage, any save that follows, and what the hit sets off."""

from collections.abc import Callable
from typing import Literal

from rules.core import attacks, harm
from rules.core.play import Play, who
from rules.core.system import Blow, Wound
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import (
    active,
    answers,
    charging,
    conditions,
    damage,
    economy,
    matchup,
    saves,
    space,
    wounds,
)
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.damage import DamageRoll, Nature, Pack
from rules.games.fifth.combat.matchup import Matchup
from rules.games.fifth.combat.options import Taken
from rules.games.fifth.combat.state import change_kit, change_turn, kit_of, sheet_of, turn_of
from rules.games.fifth.model.entries import split_damage
from rules.games.fifth.model.events import Save
from rules.games.fifth.model.grants import Cleave
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Arm, Damage, Infliction
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.events import Attacked, Working
from rules.model.fight import Fighter
from rules.model.rule import Retort
from rules.refusal import Refusal, listing


def arm_for(attacker: Fighter, blow: Blow) -> Arm:
    sheet = sheet_of(attacker)
    arm = sheet.arm(attacker.weapon)
    if blow.improvised:
        thing = (Damage("1d4", "bludgeoning"),)
        arm = Arm(
            name=blow.improvised, attack=sheet.modifier("str").value, damage=thing, adds_modifier=True, near=20, far=60
        )
    return arm


def with_weapon(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    arm = arm_for(attacker, blow)
    _require_possible(play, attacker, target, arm, blow)
    known = matchup.of_weapon(play.fight, attacker, target, arm, blow)
    if typed := blow.given.get("extra"):
        known = known._replace(on_hit=known.on_hit._replace(packs=(*known.on_hit.packs, *_extra(attacker, arm, typed))))
    resolve(play, known, blow, "melee" if known.melee else "thrown" if arm.reach else "shot")
    if not blow.free:
        _spend(play, attacker, arm)
    active.end(play, attacker, "attack or spell")
    if not blow.free and active.find(attacker, Cleave, "attack"):
        _cleave(play, play.current(attacker), target)


def _cleave(play: Play, attacker: Fighter, first: Fighter) -> None:
    fight, reach = play.fight, sheet_of(attacker).arm(attacker.weapon).furthest
    for cleave in active.find(attacker, Cleave, "attack"):
        spared = first.id, conditions.charmer_of(attacker)
        others = (enemy for enemy in play.public.enemies(attacker) if enemy.id not in spared)
        near = (
            e for e in others if space.within(fight, first, e, MELEE_FEET) and space.within(fight, attacker, e, reach)
        )
        if attacker.standing and cleave.name not in turn_of(attacker).used and (second := next(near, None)):
            change_turn(play, attacker, used=(*turn_of(attacker).used, cleave.name))
            with play.own_dice():
                attacks.strike(play, attacker, second, Blow(free=True, occasion=cleave.name))


def resolve(
    play: Play,
    known: Matchup,
    blow: Blow,
    manner: Literal["melee", "shot", "thrown"] = "melee",
    take_hold: Callable[[int], None] | None = None,
) -> None:
    """Rolls it and applies it. `take_hold` is what else a spell does on a hit, given the damage."""
    attacker, target, arm = known.attacker, known.target, known.arm
    roll, chosen = _roll_to_hit(play, known)
    known, to_hit, notes = roll.known, roll.working, _notes(roll)
    critical = to_hit.success and (roll.is_sure or known.critical is not None)
    wound, save, working = _roll_damage(play, known, to_hit.success, critical)
    play.emit(
        Attacked(
            who=who(attacker),
            target=who(target),
            weapon=arm.name,
            outcome="hit" if to_hit.success else "miss",
            damage=wound.amount,
            working=(to_hit, *working),
            manner=manner,
            feet=None if known.melee and blow.distance is None else known.feet,
            free=blow.free and not blow.occasion,
            notes=(blow.occasion, *notes) if blow.occasion else notes,
        )
    )
    if wound.amount or wound.absorbed:
        harm.lose(play, target, wound, attacker)
        wounds.note_kill(play, attacker, target)
    if to_hit.success:
        if take_hold:
            take_hold(wound.amount)
        _after_hit(play, known, save, wound)
        answers.follow_through(play, known, chosen)
        charging.follow_through(play, attacker, target, known.facts, failed=bool(save and not save.success))
    answers.strike_back(play, known, hurt=wound.amount > 0)


def _roll_to_hit(play: Play, known: Matchup) -> tuple[answers.Roll, list[Taken]]:
    """With all that anyone chooses to do about it, and what the attacker chose to add to a hit."""
    roll = answers.Roll(known, known.test.roll(play.dice))
    active.use_up(play, known.attacker, "attack", known.facts)
    active.use_up(play, known.target, "attacked", known.facts)
    if known.test.edges and (helper := matchup.helper_of(play.fight, known.attacker, known.target)):
        change_turn(play, helper, helping=None)
    if not answers.anyone_could(play.fight, known):
        return roll, []
    roll = answers.turn_the_roll(play, roll)
    return answers.shape_the_hit(play, roll) if roll.hits else (roll, [])


def _notes(roll: answers.Roll) -> tuple[str, ...]:
    known, notes, hits = roll.known, roll.known.test.notes(), roll.hits
    if roll.is_sure:
        notes += (f"critical hit: natural {roll.natural}",)
    elif not hits and roll.natural == 1:
        notes += ("natural 1",)
    elif hits and known.critical:
        notes += (f"critical hit: {known.critical}",)
    more = ("it does more, for the GM to rule",) if known.arm.partly and hits else ()
    return *notes, *roll.notes, *more


def _roll_damage(play: Play, known: Matchup, hit: bool, critical: bool) -> tuple[Wound, Save | None, list[Working]]:
    """With any save that follows, whose damage is part of the same wound."""
    target, roll = known.target, known.on_hit if hit else known.on_miss
    wound, save = Wound(0), None
    working: list[Working] = []
    if roll and roll.packs:
        wound, sum_ = roll.dealt(target, roll.roll(play.dice, critical))
        working.append(sum_)
    threat = known.follow_up if hit else None
    if threat and threat.save and not wounds.would_slay(target, wound.amount):
        save = saves.roll(play, target, threat.save)
        working.append(save.but(notes=(*charging.cause_of_save(known.attacker, known.arm, known.facts), *save.notes)))
        if roll := threat.damage_if(bool(save.success)):
            further, sum_ = roll.dealt(target, roll.roll(play.dice), "Further damage")
            working.append(sum_)
            wound = Wound(
                wound.amount + further.amount, wound.types + further.types, False, wound.absorbed + further.absorbed
            )
    return wound._replace(critical=True) if critical else wound, save, working


def _after_hit(play: Play, known: Matchup, save: Save | None, wound: Wound) -> None:
    attacker, target, arm = known.attacker, known.target, known.arm
    if arm.inflicts or save:
        mark = Mark(terms=Infliction(name=arm.name), cause=arm.name)
        conditions.inflict(play, target, arm.inflicts, conditions.Origin(attacker, mark))
        if save and arm.follows and not save.success:
            origin = conditions.Origin(attacker, mark.but(save=save.ability, dc=save.dc))
            conditions.inflict(play, target, arm.follows.inflicts, origin, saves.margin_of(save))
            wounds.finish_off(play, target, arm.follows, wound.amount)
    active.use_up(play, attacker, "hit", known.facts)
    active.end(play, play.current(target), "hit taken", known.facts)
    if known.once and attacker.turn == "up":
        change_turn(play, attacker, used=(*turn_of(play.current(attacker)).used, *known.once))
    for retort in active.find(target, Retort, "hit taken", known.facts):
        roll = DamageRoll(damage.packs(retort.rule.dice), Nature(spell=True))
        wounds.hurt(play, attacker, roll, target, retort.told())


def _extra(attacker: Fighter, arm: Arm, typed: str) -> list[Pack]:
    usual, numbers = arm.damage[0].type if arm.damage else None, attacker.sheet.numbers()
    return [Pack(parse_amount(part.dice, numbers), part.type or usual, label="extra") for part in split_damage(typed)]


def _require_possible(play: Play, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow) -> None:
    feet = matchup.distance(play.fight, attacker, target, blow)
    if not matchup.can_reach(arm, feet):
        most = arm.furthest
        raise Refusal(
            f"{target.name} is {feet} ft away, and {arm.name} reaches {most} ft. Move, or use another weapon."
        )
    if blow.free:
        if blow.occasion:  # only the GM's word sets a charm aside
            conditions.require_free_to("attack", attacker, target)
        return
    if cause := incapacitated_by(attacker):
        raise Refusal(f"{attacker.name} cannot attack now: {cause}. Use /pass.")
    conditions.require_free_to("attack", attacker, target)
    if arm.name in kit_of(attacker).recharging:
        raise Refusal(f"{arm.name} has not recharged. Use another weapon.")
    turn = turn_of(attacker)
    if not (turn.made or turn.acted or turn.bonus):
        return
    allowed = economy.weapons_allowed(attacker)
    if (None if blow.improvised else attacker.weapon) not in allowed:
        names = listing((sheet_of(attacker).arm(weapon).name for weapon in allowed), "or")
        left = (
            f"What is left of {attacker.name}'s attacks is with {names}"
            if names
            else f"{attacker.name} has no attack left"
        )
        raise Refusal(f"{left}. Carry on with the turn, or end it with /pass. A GM can grant more with free:True.")


def _spend(play: Play, attacker: Fighter, arm: Arm) -> None:
    kit = kit_of(play.current(attacker))
    name = arm.name if attacker.weapon is not None and arm is sheet_of(attacker).weapons[attacker.weapon] else "unarmed"
    if arm.bonus or kit.turn.acted:
        turn = kit.turn.but(bonus=True, strikes=max(0, kit.turn.strikes - 1), fought=bool(attacker.effects))
    else:
        turn = kit.turn.but(made=(*kit.turn.made, name))
    change_kit(play, attacker, turn=turn, recharging=(*kit.recharging, arm.name) if arm.recharge else kit.recharging)
