"""The quint game's attack: to hit, defense, damage."""

from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core import damage_rules, harm, percentile
from rules.core.effects import helplessness
from rules.core.play import Play, who
from rules.core.system import Blow
from rules.dice import Part, Parts, nonzero, rolled, total
from rules.games.quint import injuries
from rules.games.quint.damage import DAMAGE_TYPES
from rules.games.quint.kit import STANCE_NAMES, QuintKit
from rules.games.quint.sheet import Armament, Character, QuintSheet
from rules.model.events import Attacked, Sum, Waived, Working
from rules.model.fight import Fight, Fighter

DIE = 10
GRIEVOUS = 7
ATTACK_ONLY_BONUS = 20


def sheet_of(fighter: Fighter) -> QuintSheet:
    assert isinstance(fighter.sheet, QuintSheet)
    return fighter.sheet


def kit_of(fighter: Fighter) -> QuintKit:
    assert isinstance(fighter.kit, QuintKit)
    return fighter.kit


def attacks_a_turn(fight: Fight, fighter: Fighter) -> int:
    return 1 if fight.surprise_round else sheet_of(fighter).attacks


class Chances(NamedTuple):
    """All that is known of an attack before its dice."""

    to_hit: Parts
    defense: Parts
    undefended: str | None  # why there is no defense roll
    added: Parts  # to the damage die, armour included
    damage_type: str
    adjustments: damage_rules.Adjustments = damage_rules.NONE


def _improvised(sheet: QuintSheet) -> Armament:
    chance = (Part(f"DX {sheet.dx}×3", 3 * sheet.dx),) if isinstance(sheet, Character) else sheet.armament(0).chance
    return Armament(chance, Part("DB", 0), "C")


@lru_cache(maxsize=256)  # the autopilot asks of every target that it weighs
def _by_the_sheets(
    sheet: QuintSheet, weapon: int | None, improvised: bool, all_out: bool, modifier: int, target: QuintSheet
) -> Chances:
    """Before any effect, and the target's stance."""
    chance, bonus, damage_type = _improvised(sheet) if improvised else sheet.armament(weapon)
    boost = nonzero(Part(STANCE_NAMES["attack"], ATTACK_ONLY_BONUS if all_out else 0), Part("modifier", modifier))
    armour = target.armour_against(damage_type)
    added = nonzero(
        bonus, Part(f"{bonus.label} again", bonus.value if all_out else 0), armour._replace(value=-armour.value)
    )
    return Chances(chance + boost, target.defense_parts(), None, added, damage_type)


def chances(attacker: Fighter, target: Fighter, blow: Blow) -> Chances:
    all_out, stance = kit_of(attacker).stance == "attack", kit_of(target).stance
    bare = _by_the_sheets(
        attacker.sheet, attacker.weapon, bool(blow.improvised), all_out, blow.modifier or 0, target.sheet
    )
    if stance == "normal" and target.status == "up" and not (attacker.effects or target.effects or blow.surprise):
        return bare
    to_hit, defense, _, added, damage_type, _ = bare
    if attacker.effects:
        to_hit += attacker.effect_modifiers
    if target.effects:
        added += target.effect_parts("armour", -1)
        defense += target.effect_parts("defense")
    if stance == "defend":
        defense += (Part(STANCE_NAMES["defend"], total(defense)),)
    undefended = None
    if not target.standing:
        undefended = "unconscious"
    elif cause := helplessness(target):
        undefended = f"helpless ({cause})"
    elif blow.surprise:
        undefended = "surprised"
    elif stance == "attack":
        undefended = STANCE_NAMES["attack"]
    adjustments = damage_rules.between(attacker, target, [DAMAGE_TYPES[damage_type]])
    return Chances(to_hit, defense, undefended, added, damage_type, adjustments)


def attack(play: Play, attacker: Fighter, target: Fighter, blow: Blow) -> None:
    known = chances(attacker, target, blow)
    all_out = kit_of(attacker).stance == "attack"
    if all_out:
        _note(play, attacker, stance_used=True)
    hit = percentile.check(play, "To hit", known.to_hit, attacker.side, target.side)
    working: list[Working] = [hit]
    outcome: Literal["hit", "miss", "defended"] = "hit" if hit.success else "miss"
    if hit.success and (hit.boon or known.undefended):
        cause = "the 100" if hit.boon else known.undefended or ""
        working.append(Waived(label="Defense", cause=cause))
        if cause == STANCE_NAMES["attack"]:
            _note(play, target, stance_used=True)
    elif hit.success:
        defense = percentile.check(play, "Defense", known.defense, target.side, attacker.side)
        working.append(defense)
        kit = kit_of(target)
        _note(play, target, defended=True, stance_used=kit.stance != "normal" and not kit.guarding)
        outcome = "defended" if defense.success else "hit"
    damage = 0
    if outcome == "hit":
        parts = known.adjustments.applied_to((rolled(play.dice, DIE), *known.added), play.dice)
        damage = max(0, total(parts))
        working.append(Sum(label="Damage", parts=parts, value=damage))
    if play.watched:
        play.emit(
            Attacked(
                who=who(attacker),
                target=who(target),
                weapon=f"{blow.improvised}, improvised" if blow.improvised else attacker.weapon_name,
                outcome=outcome,
                damage=damage,
                working=tuple(working),
                feet=blow.distance,
                surprise=blow.surprise,
                free=blow.free and not blow.occasion,
                stance="attack" if all_out else None,
            )
        )
    harm.wound(play, target, damage, attacker)
    if damage >= GRIEVOUS:
        injuries.threaten(play, target, known.damage_type)


def _note(play: Play, fighter: Fighter, **changes: bool) -> None:
    play.change(fighter, kit=kit_of(play.current(fighter)).but(**changes))
