"""What is left of a turn, and of a day: attacks, the bonus action, slots and uses."""

from collections.abc import Sequence

from rules.actions.base import action_used
from rules.caching import by_identity
from rules.core.play import Play
from rules.dice import total
from rules.games.fifth.combat import active, pools
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import change_turn, kit_of, marks_on, sheet_of, traits_of, turn_of
from rules.games.fifth.model.arms import arm_facts
from rules.games.fifth.model.grants import RegainSlot, SpendSlot, Use
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.monster import Routine
from rules.games.fifth.model.powers import Arm, Time
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.traits import QUICK_WAYS
from rules.model.fight import Fight, Fighter
from rules.model.rule import Allow, AtMost
from rules.parsing.names import key
from rules.refusal import Refusal


def require_able(fighter: Fighter) -> None:
    if cause := incapacitated_by(fighter):
        raise Refusal(f"{fighter.name} cannot act now: {cause}. Use /pass.")


def require_action(fighter: Fighter, quick: bool) -> None:
    """A `quick` one takes the bonus action instead."""
    if fighter.committed and not quick:
        raise action_used(fighter)


def _left_after(routine: Routine, made: Sequence[str]) -> list[Routine]:
    """Each way that the attacks made could have filled its places, as the places still open."""
    ways = {routine}
    for name in made:
        ways = {(*way[:n], *way[n + 1 :]) for way in ways for n, choices in enumerate(way) if name in choices}
    return sorted(ways)


@by_identity
def _any_attack(sheet: FifthSheet) -> tuple[str, ...]:
    return *(arm.name for arm in sheet.weapons if not arm.bonus), "unarmed"


def routines_left(fighter: Fighter) -> list[Routine]:
    """What the attack action still allows. A routine with no places is finished."""
    sheet, turn = sheet_of(fighter), turn_of(fighter)
    if turn.acted:
        return []
    anything, more, most = _any_attack(sheet), 0, turn.most_attacks
    if "attacks a turn" in active.on(fighter):
        more = total(active.terms(fighter, "attacks a turn"))
        most = min((limit.rule.amount for limit in active.find(fighter, AtMost, "attacks a turn")), default=most)
    if sheet.routines:
        whole = [(*routine, *(anything,) * more) for routine in sheet.routines]
        left = [rest for routine in whole for rest in _left_after(routine, turn.made)]
        left += [] if turn.made or more else [(anything,)]
    else:
        left = [(anything,) * (sheet.attacks + more - len(turn.made))]
    return left if most is None else [routine[: max(0, most - len(turn.made))] for routine in left]


def attacks_left(fighter: Fighter) -> int:
    return max(map(len, routines_left(fighter)), default=0)


@by_identity
def weapons_allowed(fighter: Fighter) -> Sequence[int | None]:
    """For the next attack, in the sheet's order. Bare hands come last."""
    sheet, kit = sheet_of(fighter), kit_of(fighter)
    names = {name for routine in routines_left(fighter) for choices in routine for name in choices}
    allowed: list[int | None] = [
        index
        for index, arm in enumerate(sheet.weapons)
        if (not kit.turn.bonus if arm.bonus else arm.name in names) and arm.name not in kit.recharging
    ]
    if kit.turn.acted:
        return [*allowed, *(weapon for weapon in bonus_weapons(fighter) if weapon not in allowed)]
    return [*allowed, None] if "unarmed" in names else allowed


def can_forgo_an_attack(fighter: Fighter) -> bool:
    """For something that takes its place, such as a shove. One of Multiattack's own will not do."""
    return not turn_of(fighter).acted and None in weapons_allowed(fighter)


def forgo_an_attack(play: Play, fighter: Fighter) -> None:
    fighter = change_turn(play, fighter, made=(*turn_of(play.current(fighter)).made, "unarmed"))
    play.system.after_attack(play, play.change(fighter, attacks_made=fighter.attacks_made + 1, committed=True))


def bonus_weapons(fighter: Fighter) -> list[int | None]:
    """Once a character's action is spent: what a feature, or the other hand, lets them attack with."""
    sheet, turn = sheet_of(fighter), turn_of(fighter)
    if not turn.acted or sheet.monster or (turn.bonus and not turn.strikes):
        return []
    if turn.strikes:
        return [next((n for n, arm in enumerate(sheet.weapons) if "unarmed" in arm_facts(arm)), None)]
    if len(_light_weapons(sheet)) < 2 and "bonus attack" not in active.on(fighter):
        return []
    return [n for n, arm in enumerate(sheet.weapons) if _is_granted(fighter, arm) or _suits_off_hand(fighter, arm)]


@by_identity
def _light_weapons(sheet: FifthSheet) -> set[str]:
    return {arm.name for arm in sheet.weapons if arm_facts(arm) >= {"light", "melee weapon"}}


def _is_granted(fighter: Fighter, arm: Arm) -> bool:
    if "bonus attack" not in active.on(fighter):
        return False
    sheet = sheet_of(fighter)
    monkish = any("monk" in arm_facts(sheet.arm(sheet.weapon_index(name))) for name in turn_of(fighter).made)
    facts = {"after a monk weapon": monkish, **dict.fromkeys(arm_facts(arm), True)}
    return bool(active.find(fighter, Allow, "bonus attack", facts))


def _suits_off_hand(fighter: Fighter, arm: Arm) -> bool:
    light = _light_weapons(sheet_of(fighter))
    if arm.name not in light or active.forbidden_by(fighter, "bonus attack", {"off hand": True}):
        return False
    return any(name != arm.name and name in light for name in turn_of(fighter).made)


def is_off_hand(fighter: Fighter, arm: Arm) -> bool:
    """Whether an attack with this now is the second of two-weapon fighting."""
    turn = turn_of(fighter)
    if not turn.acted or turn.bonus or fighter.turn != "up" or arm.bonus or sheet_of(fighter).monster:
        return False
    return _suits_off_hand(fighter, arm) and not _is_granted(fighter, arm)


def is_alert(fight: Fight, fighter: Fighter) -> bool:
    """Able to act on another's turn."""
    return not (incapacitated_by(fighter) or fight.is_surprised(fighter))


def can_react(fight: Fight, fighter: Fighter) -> bool:
    barred = turn_of(fighter).reacted or active.forbidden_by(fighter, "reaction")
    return not barred and is_alert(fight, fighter)


def quick_ways(fighter: Fighter) -> list[str]:
    """Which of Dash, Disengage and Hide would take the bonus action."""
    rules = active.on(fighter)
    return [] if turn_of(fighter).bonus else [way for way, moment in QUICK_WAYS.items() if moment in rules]


def legendary_left(fighter: Fighter) -> int:
    monster = sheet_of(fighter).monster
    return max(0, monster.legendary_actions - turn_of(fighter).legendary) if monster else 0


def legendary_actions(fighter: Fighter) -> list[FifthSpell]:
    """Those that it has enough left for."""
    left = legendary_left(fighter)
    spells = sheet_of(fighter).spells if left else ()
    return [spell for spell in spells if spell.own and spell.own.time == "legendary" and spell.own.cost <= left]


def slots_left(fighter: Fighter) -> list[int]:
    had, spent = sheet_of(fighter).slots, kit_of(fighter).slots
    return [*[max(0, count - gone) for count, gone in zip(had, spent, strict=False)], *had[len(spent) :]]


def takes_slot(fighter: Fighter, spell: FifthSpell) -> bool:
    sheet = sheet_of(fighter)
    return bool(spell.power.level) and spell.uses is None and not (spell.innate or (sheet.monster and not sheet.slots))


def lowest_slot(fighter: Fighter, level: int) -> int | None:
    return next((n for n, left in enumerate(slots_left(fighter), 1) if n >= level and left), None)


def still_lasting(caster: Fighter, spell: FifthSpell) -> Mark | None:
    """The mark of an earlier casting that can be used again."""
    if not caster.effects or spell.power.again is None:
        return None
    return next((mark for _, mark in marks_on(caster) if mark.anchor and mark.cause == spell.name), None)


def silenced_by(caster: Fighter, spell: FifthSpell) -> str | None:
    """What keeps them from casting a spell. One that still lasts can be used again."""
    if not caster.effects or spell.power.level is None or still_lasting(caster, spell):
        return None
    return active.forbidden_by(caster, "spell")


def _uses_of_feature(fighter: Fighter, use: Use) -> int | None:
    for rule in use.does:
        if isinstance(rule, RegainSlot | SpendSlot):
            return None if pools.slots_to_trade(fighter, rule, slots_left(fighter)) else 0
    return pools.left(fighter, use.pool) // use.cost if use.pool and pools.has_limit(fighter, use.pool) else None


def uses_left(caster: Fighter, spell: FifthSpell) -> int | None:
    power = spell.power
    if silenced_by(caster, spell):
        return 0
    if still_lasting(caster, spell):
        return None
    if (use := pools.use_of(caster, spell)) and spell.uses is None:
        return _uses_of_feature(caster, use)
    if power.recharge and (power.shares or spell.name) in kit_of(caster).recharging:
        return 0
    if power.after and not caster.spent.get(key(power.after)):
        return 0
    if spell.uses is not None:
        return max(0, spell.uses - caster.spent.get(key(spell.name), 0))
    if not takes_slot(caster, spell):
        return None
    return sum(slots_left(caster)[(power.level or 1) - 1 :]) + (at_least_cost(caster, spell) is not spell)


def at_least_cost(caster: Fighter, spell: FifthSpell) -> FifthSpell:
    """One that they cast with slots, and that a feature gives once a day too, uses that casting first."""
    gift = sheet_of(caster).features.spells.get(spell.name)
    if gift and gift.uses and takes_slot(caster, spell) and pools.spent(caster, spell.name) < gift.uses:
        return spell.but(uses=gift.uses, level=gift.level)
    return spell


def time_of(caster: Fighter, spell: FifthSpell) -> Time:
    power = spell.power
    if power.again and still_lasting(caster, spell):
        return power.again
    quickens = caster.effects and power.time == "action" and power.level is not None and not turn_of(caster).bonus
    return "bonus" if quickens and active.find(caster, Allow, "bonus casting") else power.time


def has_no_attack_for(fighter: Fighter, spell: FifthSpell) -> bool:
    """It is chosen ahead of a hit, as a smite may be, and this turn's attacks are spent."""
    use = pools.use_of(fighter, spell) if spell.feature else None
    return use is not None and use.is_beforehand and not weapons_allowed(fighter)


def has_time(caster: Fighter, spell: FifthSpell) -> bool:
    """On their own turn."""
    turn, time = turn_of(caster), time_of(caster, spell)
    use = pools.use_of(caster, spell) if spell.feature else None
    if use and (pools.hindrance(caster, use) or has_no_attack_for(caster, spell)):
        return False
    if time in ("action", "long"):
        if spell.name in traits_of(caster).preludes:
            return _is_left_of_multiattack(caster, spell.name)
        return not turn.acted and not caster.committed
    if time == "free":
        return spell.name not in turn.repeated
    return {"bonus": not turn.bonus, "reaction": not turn.reacted}.get(time, False)


def _is_left_of_multiattack(caster: Fighter, power: str) -> bool:
    turn, traits = turn_of(caster), traits_of(caster)
    used = any(name in turn.repeated for name in (traits.preludes if traits.one_prelude else (power,)))
    return not used and (not turn.acted or (bool(turn.made) and power in traits.sequels))


def _is_worth_waiting_for(fighter: Fighter, spell: FifthSpell) -> bool:
    """A turn is not kept open for a feature that is seldom wanted."""
    if spell.feature and (use := pools.use_of(fighter, spell)):
        return use.automatic != "never"
    return time_of(fighter, spell) == "bonus"


def bonus_left(fighter: Fighter) -> bool:
    """Whether they have anything to do once the action is spent, movement apart."""
    sheet = sheet_of(fighter)
    if bonus_weapons(fighter):
        return True
    if not turn_of(fighter).bonus and any(
        arm.bonus and arm.name not in kit_of(fighter).recharging for arm in sheet.weapons
    ):
        return True
    sequels = traits_of(fighter).sequels
    return bool(sheet.spells) and any(
        (
            _is_worth_waiting_for(fighter, spell)
            or spell.name in sequels
            or (spell.power.again == "free" and still_lasting(fighter, spell))
        )
        and has_time(fighter, spell)
        and uses_left(fighter, spell) != 0
        and not (spell.heals and not spell.needs_target and not fighter.healable)
        for spell in sheet.spells
    )
