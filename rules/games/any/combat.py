"""One attack: its dice, then the defense's, then the damage."""

from typing import Literal

from rules.core import harm
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.dice import total
from rules.games.any import rulings
from rules.games.any.contest import Contest, adjustments_of, armour_of, contest_of, damage_dice, edges_of, weapon_of
from rules.model.events import Attacked, Sum, Tested, Waived, Working
from rules.model.fight import Fighter
from rules.refusal import Refusal

_NAMELESS = "Weapon"  # what a sheet calls one that was given only dice


def attack(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    weapon, contest = weapon_of(attacker, blow), contest_of(attacker, target, blow)
    if not weapon.has_dice:
        raise Refusal(
            f"{attacker.name} has no dice for that attack. Give them on /attack, as in attack:d20+5 damage:d8+3."
        )
    working: list[Working] = []
    outcome: Literal["hit", "miss", "defended"] = "hit"
    rolled, critical = contest.attack.resolve(play.dice) if contest.attack else None, False
    if rolled:
        d20 = contest.d20 if play.system.setting(play.table.settings, "critical") else None
        critical = d20 is not None and rolled.parts[d20].value == 20
        working.append(Tested(label="Attack", result=rolled, against=contest.against, overruled=critical))
        if rolled.success is False and not critical:
            outcome = "miss"
    if outcome == "hit" and (defense := _defense(play, contest, critical)):
        working.append(defense)
        if isinstance(defense, Tested) and defense.result.success:
            outcome = "defended"
    damage = 0
    if outcome == "hit" and weapon.damage:
        dice = damage_dice(attacker, weapon.damage, contest.margin(rolled), critical)
        parts = dice.roll(play.dice) + armour_of(target)
        parts = adjustments_of(attacker, target, weapon.damage).applied_to(parts, play.dice, critical)
        damage = max(0, total(parts))
        working.append(Sum(label="Damage", parts=parts, value=damage))
    event = Attacked(
        who=who(attacker),
        target=who(target),
        weapon="" if weapon.name == _NAMELESS else weapon.name,
        outcome=outcome,
        damage=damage,
        working=tuple(working),
        surprise=blow.surprise,
        free=blow.free and not blow.occasion,
        notes=_notes(edges_of(attacker, target, blow) if rolled else [], critical),
    )
    if contest.undecided and not critical:
        rulings.leave_open(play, event)
    else:
        play.emit(event)
        harm.wound(play, target, damage, attacker)


def _notes(edges: list[tuple[str, int]], critical: bool) -> tuple[str, ...]:
    named = tuple(f"{'advantage' if sign > 0 else 'disadvantage'}: {name}" for name, sign in edges if name)
    return ("critical hit", *named) if critical else named


def _defense(play: Play, contest: Contest, critical: bool) -> Tested | Waived | None:
    if contest.waived or (contest.dodge and critical):
        return Waived(label="Defense", cause=contest.waived or "a critical hit")
    return Tested(label="Defense", result=contest.dodge.resolve(play.dice)) if contest.dodge else None
