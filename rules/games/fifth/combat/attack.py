"""One attack: the roll, its damage, and any save that follows."""

from typing import Literal, NamedTuple

from rules.core import harm
from rules.core.play import Play, who
from rules.core.system import Blow, Wound
from rules.dice import Parts, total
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import aim, conditions, damage, economy, saves, space, wounds
from rules.games.fifth.combat.damage import Nature, Pack
from rules.games.fifth.combat.state import change_kit, change_turn, kit_of, marks_on, sheet_of, turn_of
from rules.games.fifth.combat.sways import incapacitated_by
from rules.games.fifth.model.entries import split_damage
from rules.games.fifth.model.events import Save
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Arm, Damage, Infliction, Power
from rules.model.events import Attacked, Sum, Versus, Working
from rules.model.fight import Fighter
from rules.refusal import Refusal, listing


class Rolled(NamedTuple):
    working: Versus
    critical: bool
    notes: tuple[str, ...]


def arm_for(attacker: Fighter, blow: Blow) -> Arm:
    sheet = sheet_of(attacker)
    arm = sheet.arm(attacker.weapon)
    if blow.improvised:
        thing = (Damage("1d4", "bludgeoning"),)
        arm = Arm(
            name=blow.improvised, attack=sheet.modifier("str").value, damage=thing, adds_modifier=True, near=20, far=60
        )
    return arm


def attack(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    arm, sheet = arm_for(attacker, blow), sheet_of(attacker)
    _require_possible(play, attacker, target, arm, blow)
    known = aim.aim(play.fight, attacker, target, arm, sheet.to_hit(arm), blow)
    packed = aim.weapon_packs(attacker, target, arm, known.melee) + _extra(attacker, arm, blow.given.get("extra"))
    hit = roll_to_hit(play, attacker, target, known)
    working: list[Working] = [hit.working]
    wound, follows, save, further = Wound(0), arm.follows, None, 0
    if hit.working.success and packed:
        rolled = damage.roll(play.dice, packed, hit.critical)
        dealt = damage.dealt(
            target, rolled, aim.nature_of(attacker, arm), aim.enfeebled(attacker, arm), aim.armour_terms(target)
        )
        working.append(Sum(label="Damage", parts=dealt.parts, value=dealt.amount))
        wound = Wound(dealt.amount, dealt.types, hit.critical)
    if hit.working.success and follows and follows.save and _must_save(target, follows, wound):
        grave = bool(follows.inflicts or follows.also)
        working.append(save := saves.roll(play, target, follows.save, follows.dc, grave=grave))
        if follows.damage and (follows.half or not save.success):
            rolled = damage.roll(play.dice, damage.packs(follows.damage))
            parts, further, types = damage.dealt(target, rolled, Nature(), "saved for half" if save.success else "")
            working.append(Sum(label="Further damage", parts=parts, value=further))
            wound = Wound(wound.amount + further, wound.types + types, hit.critical)
    if arm.partly and hit.working.success:
        hit = hit._replace(notes=(*hit.notes, "it does more, for the GM to rule"))
    manner: Literal["melee", "shot", "thrown"] = "melee" if known.melee else "thrown" if arm.reach else "shot"
    play.emit(announcement(attacker, target, arm.name, known, hit, wound, working, blow).but(manner=manner))
    if wound.amount:
        harm.lose(play, target, wound, attacker)
    if hit.working.success:
        _after_hit(play, attacker, target, arm, known.melee, save, wound)
    if not blow.free:
        _spend(play, attacker, arm)
    conditions.give_away(play, attacker)


def announcement(
    attacker: Fighter,
    target: Fighter,
    name: str,
    known: aim.Aim,
    hit: Rolled,
    wound: Wound,
    working: list[Working],
    blow: Blow,
) -> Attacked:
    return Attacked(
        who=who(attacker),
        target=who(target),
        weapon=name,
        outcome="hit" if hit.working.success else "miss",
        damage=wound.amount,
        working=tuple(working),
        feet=None if known.melee and blow.distance is None else known.feet,
        free=blow.free and not blow.occasion,
        notes=(blow.occasion, *hit.notes) if blow.occasion else hit.notes,
    )


def roll_to_hit(play: Play, attacker: Fighter, target: Fighter, known: aim.Aim) -> Rolled:
    parts = known.test.roll(play.dice)
    natural = parts[0].value
    success = natural == 20 or (natural != 1 and total(parts) >= total(known.ac))
    notes = known.test.notes()
    if natural in (1, 20):
        notes += ("critical hit: natural 20" if success else "natural 1",)
    elif success and known.critical:
        notes += (f"critical hit: {known.critical}, within 5 ft",)
    if known.test.edges:
        saves.spend(play, attacker, "attack")
        saves.spend(play, target, "attacked")
        if helper := aim.helper_of(play.fight, attacker, target):
            change_turn(play, helper, helping=None)
    working = Versus(label="To hit", parts=parts, against="AC", mark=known.ac, success=success)
    return Rolled(working, success and (natural == 20 or known.critical is not None), notes)


def _extra(attacker: Fighter, arm: Arm, typed: str | None) -> list[Pack]:
    if typed is None:
        return []
    usual, numbers = arm.damage[0].type if arm.damage else None, attacker.sheet.numbers()
    return [Pack(parse_amount(part.dice, numbers), part.type or usual, label="extra") for part in split_damage(typed)]


def _require_possible(play: Play, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow) -> None:
    feet = space.feet(play.fight, attacker, target) if blow.distance is None else blow.distance
    if not aim.can_reach(arm, feet):
        most = arm.furthest
        raise Refusal(
            f"{target.name} is {feet} ft away, and {arm.name} reaches {most} ft. Move, or use another weapon."
        )
    if blow.free:
        return
    if cause := incapacitated_by(attacker):
        raise Refusal(f"{attacker.name} cannot attack now: {cause}. Use /pass.")
    if attacker.effects and conditions.charmer_of(attacker) == target.id:
        raise Refusal(f"{attacker.name} is Charmed by {target.name}, and cannot attack them. Choose another target.")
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
    turn = kit.turn.but(bonus=True) if arm.bonus else kit.turn.but(made=(*kit.turn.made, name))
    change_kit(play, attacker, turn=turn, recharging=(*kit.recharging, arm.name) if arm.recharge else kit.recharging)


def unaffected(target: Fighter, power: Power) -> bool:
    kind = sheet_of(target).creature_type
    too_strong = power.threshold is not None and target.life > power.threshold
    return (
        kind in power.spares
        or bool(power.only and kind not in power.only)
        or too_strong
        or conditions.too_large(target, power.largest)
    )


def _must_save(target: Fighter, follows: Power, wound: Wound) -> bool:
    """A monster that the blow itself kills rolls nothing more."""
    slain = wound.amount >= target.life + kit_of(target).temporary and wounds.settle(target, 0)[1] == "dead"
    immune = bool(follows.inflicts) and not follows.damage and conditions.is_immune(target, follows.inflicts[0].name)
    return not (slain or immune or unaffected(target, follows))


def margin_of(save: Save) -> int:
    return (save.dc or 0) - total(save.parts)


def _after_hit(
    play: Play, attacker: Fighter, target: Fighter, arm: Arm, melee: bool, save: Save | None, wound: Wound
) -> None:
    if arm.inflicts or save:
        mark = Mark(terms=Infliction(name=arm.name), cause=arm.name)
        conditions.inflict(play, target, arm.inflicts, conditions.Origin(attacker, mark))
        if save and arm.follows and not save.success:
            origin = conditions.Origin(attacker, mark.but(save=save.ability, dc=save.dc))
            conditions.inflict(play, target, arm.follows.inflicts, origin, margin_of(save))
            finish_off(play, target, arm.follows, wound.amount)
    saves.spend(play, attacker, "hit")
    if melee:
        burn_attacker(play, attacker, target)


def finish_off(play: Play, target: Fighter, power: Power, amount: int) -> None:
    """What a failed save does beyond damage and effects."""
    target = play.current(target)
    if power.also == "drain":
        wounds.drain(play, target, amount)
    elif power.also == "kill" and target.status != "dead":
        wounds.kill(play, target)
    elif power.also == "drop" and target.standing:
        wounds.drop(play, target)


def burn_attacker(play: Play, attacker: Fighter, target: Fighter) -> None:
    for effect, mark in marks_on(target):
        if effect.name == "Fire Shield" and mark.adds:
            dealt = damage.dealt(attacker, damage.roll(play.dice, damage.packs(mark.adds)), Nature(spell=True))
            working = Sum(label="Damage", parts=dealt.parts, value=dealt.amount)
            harm.lose(play, attacker, Wound(dealt.amount, dealt.types), target, working, effect.name)


def soak(victim: Fighter, parts: Parts, damage_type: str | None) -> Parts:
    """For damage from the GM or from an effect, which is no weapon's."""
    return damage.adjustments(victim, damage_type, total(parts), Nature()) if damage_type or total(parts) > 0 else ()
