"""What is left of a turn, and of a day: attacks, the bonus action, slots and uses."""

from collections.abc import Sequence

from rules.dice import total
from rules.games.fifth.combat import active
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import kit_of, marks_on, sheet_of, traits_of, turn_of
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.monster import Routine
from rules.games.fifth.model.powers import Time
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fight, Fighter
from rules.model.rule import Allow, AtMost, Moment
from rules.parsing.names import key

_QUICK_WAYS: dict[str, Moment] = {"dash": "bonus dash", "disengage": "bonus disengage"}


def _left_after(routine: Routine, made: Sequence[str]) -> list[Routine]:
    """Each way that the attacks made could have filled its places, as the places still open."""
    ways = {routine}
    for name in made:
        ways = {(*way[:n], *way[n + 1 :]) for way in ways for n, choices in enumerate(way) if name in choices}
    return sorted(ways)


def routines_left(fighter: Fighter) -> list[Routine]:
    """What the attack action still allows. A routine with no places is finished."""
    sheet, turn = sheet_of(fighter), turn_of(fighter)
    if turn.acted:
        return []
    anything = (*(arm.name for arm in sheet.weapons if not arm.bonus), "unarmed")
    more, most = 0, turn.most_attacks
    if active.on(fighter):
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


def weapons_allowed(fighter: Fighter) -> list[int | None]:
    """For the next attack, in the sheet's order. Bare hands come last."""
    sheet, kit = sheet_of(fighter), kit_of(fighter)
    names = {name for routine in routines_left(fighter) for choices in routine for name in choices}
    allowed: list[int | None] = [
        index
        for index, arm in enumerate(sheet.weapons)
        if (not kit.turn.bonus if arm.bonus else arm.name in names) and arm.name not in kit.recharging
    ]
    return [*allowed, None] if "unarmed" in names else allowed


def is_alert(fight: Fight, fighter: Fighter) -> bool:
    """Able to act on another's turn."""
    return not (incapacitated_by(fighter) or fight.is_surprised(fighter))


def can_react(fight: Fight, fighter: Fighter) -> bool:
    barred = turn_of(fighter).reacted or active.forbidden_by(fighter, "reaction")
    return not barred and is_alert(fight, fighter)


def quick_ways(fighter: Fighter) -> tuple[str, ...]:
    """Which of Dash and Disengage would take the bonus action."""
    if turn_of(fighter).bonus or not active.on(fighter):
        return ()
    return tuple(way for way, moment in _QUICK_WAYS.items() if active.find(fighter, Allow, moment))


def legendary_left(fighter: Fighter) -> int:
    return max(0, traits_of(fighter).legendary_actions - turn_of(fighter).legendary)


def slots_left(fighter: Fighter) -> list[int]:
    spent = kit_of(fighter).slots
    return [max(0, had - sum(spent[n : n + 1])) for n, had in enumerate(sheet_of(fighter).slots)]


def takes_slot(fighter: Fighter, spell: FifthSpell) -> bool:
    sheet = sheet_of(fighter)
    return bool(spell.power.level) and spell.uses is None and not (spell.innate or (sheet.monster and not sheet.slots))


def lowest_slot(fighter: Fighter, level: int) -> int | None:
    return next((n for n, left in enumerate(slots_left(fighter), 1) if n >= level and left), None)


def still_lasting(caster: Fighter, spell: FifthSpell) -> Mark | None:
    """The mark of an earlier casting that can be used again."""
    if spell.power.again is None:
        return None
    return next((mark for _, mark in marks_on(caster) if mark.anchor and mark.cause == spell.name), None)


def uses_left(caster: Fighter, spell: FifthSpell) -> int | None:
    power = spell.power
    if still_lasting(caster, spell):
        return None
    if power.recharge and (power.shares or spell.name) in kit_of(caster).recharging:
        return 0
    if spell.uses is not None:
        return max(0, spell.uses - caster.spent.get(key(spell.name), 0))
    return sum(slots_left(caster)[(power.level or 1) - 1 :]) if takes_slot(caster, spell) else None


def time_of(caster: Fighter, spell: FifthSpell) -> Time:
    power = spell.power
    return power.again if power.again and still_lasting(caster, spell) else power.time


def has_time(caster: Fighter, spell: FifthSpell) -> bool:
    """On their own turn."""
    turn, time = turn_of(caster), time_of(caster, spell)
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


def bonus_left(fighter: Fighter) -> bool:
    """Whether they have anything to do once the action is spent, movement apart."""
    sheet = sheet_of(fighter)
    if not turn_of(fighter).bonus and any(
        arm.bonus and arm.name not in kit_of(fighter).recharging for arm in sheet.weapons
    ):
        return True
    sequels = traits_of(fighter).sequels
    return bool(sheet.spells) and any(
        (
            time_of(fighter, spell) == "bonus"
            or spell.name in sequels
            or (spell.power.again == "free" and still_lasting(fighter, spell))
        )
        and has_time(fighter, spell)
        and uses_left(fighter, spell) != 0
        and not (spell.heals and not spell.needs_target and fighter.life >= fighter.max_life)
        for spell in sheet.spells
    )
