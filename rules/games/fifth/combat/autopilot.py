"""How the game plays itself: which weapon, which spell, and when to close in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.caching import by_identity
from rules.core import attacks
from rules.core.flow import turns
from rules.core.magic import spells
from rules.core.movement import closing, ground
from rules.core.play import Play
from rules.core.system import Blow
from rules.core.system.automatic import AutomaticRules
from rules.core.view import condition, in_sight
from rules.games.fifth.combat import (
    areas,
    conditions,
    contests,
    economy,
    estimates,
    matchup,
    space,
    torch,
    turn,
    wounds,
)
from rules.games.fifth.combat.active import bears, incapacitated_by
from rules.games.fifth.combat.state import on_autopilot, own, sheet_of, traits_of, turn_of
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.model.sheet import FifthSheet
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell

_SLOT_WORTH = 1.2  # a slot is spent only on a spell that promises this many times as much


class Choice(NamedTuple):
    weapon: int | None
    must_close: bool


class FifthAutopilot(AutomaticRules[Play]):
    def open_turn(self, play: Play, fighter: Fighter, enemy: Callable[[], Fighter | None]) -> bool:
        """All that the autopilot does ahead of its attacks: it gets up, breaks free, heals, breathes and casts."""
        if not fighter.standing:
            wounds.death_save(play, fighter)
            turns.end_turn(play, fighter)
            return True
        turn.stand(play, fighter)
        _finish_the_fallen(play, fighter)
        fighter = play.current(fighter)
        if fighter.turn != "up" or play.fight.decided:
            return True
        if fighter.effects and not fighter.committed and (bond := conditions.bond_of(fighter)) and enemy() is None:
            conditions.struggle(play, fighter, *bond)
            play.system.after_action(play, fighter)
        if _has_opening_features(fighter):
            _open_with_features(play, play.current(fighter), enemy())
        if fighter.sheet.spells:
            _open_with_spells(play, fighter, enemy())
        return True

    def feet_to_close(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> int | None:
        """0 if they can attack from where they are, and none if they never could."""
        fight = play.fight
        if not fight.grid:
            return 0 if economy.weapons_allowed(fighter) and conditions.charmer_of(fighter) != target.id else None
        choice = _weapon_for(fight, fighter, target, choose_weapon)
        if choice is None or not choice.must_close:
            return choice and 0
        reach = sheet_of(fighter).arm(choice.weapon).comfortable
        return max(1, ground.feet(fighter, target)) if closing.can_close(fight, fighter, target, reach) else None

    def attack_or_approach(self, play: Play, fighter: Fighter, target: Fighter, choose_weapon: bool) -> None:
        turn.stand(play, fighter)
        fighter = play.current(fighter)
        choice = _weapon_for(play.fight, fighter, target, choose_weapon)
        if choice is None:
            turns.pass_turn(play, fighter)
            return
        if choice.weapon != fighter.weapon:
            fighter = play.change(fighter, weapon=choice.weapon)
        arm = sheet_of(fighter).arm(choice.weapon)
        if choice.must_close and _close_in(play, fighter, target, arm, choose_weapon):
            return
        fighter = play.current(fighter)
        in_reach = space.within(play.fight, fighter, target, arm.furthest)
        if fighter.turn != "up" or incapacitated_by(fighter):
            turn.carry_on(play, fighter)
        elif in_reach and choice.weapon in economy.weapons_allowed(fighter):
            attacks.strike(play, fighter, target, Blow())
            if on_autopilot(play):
                _finish_the_fallen(play, fighter)
        else:
            play.system.guard(play, fighter)

    def attack_promise(self, fight: Fight, attacker: Fighter, target: Fighter) -> float:
        return estimates.of_turn(fight, attacker, target)

    def spell_promise(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> float:
        return estimates.of_spell(fight, caster, own(spell), areas.power_now(caster, own(spell))[0], target)

    def finish_turn(self, play: Play, fighter: Fighter) -> None:
        with play.own_dice():
            conditions.finish_turn(play, fighter)
            table = play.table
            if table.settings.autopilot and not (table.paused or table.rewound) and fighter.status != "dead":
                _use_legendary_actions(play, play.current(fighter))


def _finish_the_fallen(play: Play, fighter: Fighter) -> None:
    fighter = play.current(fighter)
    fallen = torch.to_burn(play.fight, fighter) if fighter.turn == "up" else None
    if fallen and conditions.charmer_of(fighter) != fallen.id:
        torch.burn(play, fighter)


def _must_dash(play: Play, fighter: Fighter, enemy: Fighter) -> bool:
    """The bonus action is better kept for that."""
    reach = max((arm.furthest for arm in sheet_of(fighter).weapons), default=MELEE_FEET)
    return (space.feet(play.fight, fighter, enemy) or 0) > space.stride(fighter) + reach


@by_identity
def _harming_or_healing(sheet: FifthSheet) -> list[FifthSpell]:
    return [spell for spell in sheet.spells if spell.harmful or spell.heals]


def _open_with_spells(play: Play, fighter: Fighter, foe: Fighter | None) -> None:
    by_time: dict[str, list[FifthSpell]] = {}
    for spell in _harming_or_healing(sheet_of(fighter)):
        by_time.setdefault(_time(fighter, spell), []).append(spell)
    for time in filter(by_time.__contains__, ("free", "bonus", "prelude", "action")):
        fighter = play.current(fighter)
        if fighter.turn != "up" or incapacitated_by(fighter) or play.fight.decided:
            return
        foe = play.current(foe) if foe and play.current(foe).standing else None
        known = _at_hand(play, fighter, by_time[time])
        if known and not _heal(play, fighter, known):
            _harm(play, fighter, known, foe, against_attack=time == "action")


def _has_opening_features(fighter: Fighter) -> bool:
    sheet = sheet_of(fighter)
    may_hide = bool(sheet.classes) and "hide" in economy.quick_ways(fighter)
    return may_hide or any(use.automatic == "first" for use in sheet.features.uses.values())


def _open_with_features(play: Play, fighter: Fighter, enemy: Fighter | None) -> None:
    if enemy is None or fighter.turn != "up" or incapacitated_by(fighter) or _has_a_patient(play, fighter):
        return
    fighter = turn.use_features(play, fighter, "first")
    may_hide = "hide" in economy.quick_ways(fighter) and not contests.why_seen(play.fight, fighter)
    if may_hide and not _must_dash(play, fighter, enemy):
        contests.hide(play, fighter)


def _has_a_patient(play: Play, fighter: Fighter) -> bool:
    """One who has fallen, and whom a bonus action could get up."""
    if not any(ally.side == fighter.side and ally.status == "down" for ally in play.public.fighters):
        return False
    return any(s.heals and s.needs_target and own(s).power.time == "bonus" for s in spells.timely(play.system, fighter))


def _weapon_for(fight: Fight, fighter: Fighter, target: Fighter, freely: bool) -> Choice | None:
    """The best that can be brought to bear this turn, or else the one to close in for."""
    allowed, sheet = economy.weapons_allowed(fighter), sheet_of(fighter)
    if not allowed or conditions.charmer_of(fighter) == target.id:
        return None
    if len(allowed) > 1 and allowed[-1] is None and (freely or fighter.weapon is not None):
        allowed = allowed[:-1]
    if not freely and fighter.weapon in allowed and not sheet.routines:
        allowed = [fighter.weapon]
    if not fight.grid:
        if len(allowed) == 1:
            return Choice(allowed[0], False)
        worth = {weapon: estimates.of_attack(fight, fighter, target, weapon) for weapon in allowed}
        return Choice(_first_of(fighter, worth), False)
    return _choose_on_a_map(fight, fighter, target, allowed)


def _choose_on_a_map(fight: Fight, fighter: Fighter, target: Fighter, allowed: Sequence[int | None]) -> Choice | None:
    sheet, gap, stride = sheet_of(fighter), ground.feet(fighter, target), space.stride(fighter)
    clear = not ground.walled_off(fight, fighter, target)
    worth, walk = {}, set()
    for weapon in allowed:
        arm = sheet.arm(weapon)
        if stride >= MELEE_FEET and (gap > arm.comfortable or not clear) and gap - stride <= arm.comfortable:
            walk.add(weapon)
            worth[weapon] = estimates.of_attack(fight, fighter, target, weapon, min(gap, arm.comfortable))
        elif clear and matchup.can_reach(arm, gap):
            worth[weapon] = estimates.of_attack(fight, fighter, target, weapon)
    if worth:
        best = _first_of(fighter, worth)
        return Choice(best, best in walk)
    return Choice(allowed[0], True) if stride >= MELEE_FEET or _can_dash(fighter) else None


def _first_of(fighter: Fighter, worth: dict[int | None, float]) -> int | None:
    sheet = sheet_of(fighter)
    quick = [weapon for weapon in worth if sheet.arm(weapon).bonus]
    return (quick or estimates.best_routine(fighter, worth)[1] or list(worth))[0]


def _can_dash(fighter: Fighter) -> bool:
    return space.speed(fighter) > 0 and (not fighter.committed or "dash" in economy.quick_ways(fighter))


def _close_in(play: Play, fighter: Fighter, target: Fighter, arm: Arm, freely: bool) -> bool:
    """Whether they got any nearer. One who has run out of movement and still cannot attack, dashes."""
    closing.close_in(play, fighter, target, arm.comfortable)
    moved = play.current(fighter)
    stuck = moved.turn == "up" and not incapacitated_by(moved) and space.stride(moved) < MELEE_FEET
    if stuck and (choice := _weapon_for(play.fight, moved, target, freely)) and choice.must_close:
        turn.dash_on(play, moved)
        closing.close_in(play, play.current(fighter), target, arm.comfortable)
    return play.current(fighter).square != fighter.square


def _time(fighter: Fighter, spell: FifthSpell) -> str:
    return "prelude" if spell.name in traits_of(fighter).preludes else economy.time_of(fighter, spell)


def _at_hand(play: Play, fighter: Fighter, known: list[FifthSpell]) -> list[FifthSpell]:
    """It keeps its concentration, and casts only a cantrip after a spell that took the bonus action."""
    concentrating, quickened = spells.sustained_by(play.fight.fighters, fighter), turn_of(fighter).cast == "bonus"
    return [
        spell
        for spell in known
        if economy.has_time(fighter, spell)
        and economy.uses_left(fighter, spell) != 0
        and (
            economy.still_lasting(fighter, spell)
            or not ((concentrating and spell.power.concentration) or (quickened and spell.power.level))
        )
    ]


def _cast(play: Play, fighter: Fighter, spell: FifthSpell, plan: areas.Plan) -> None:
    spells.cast(play, fighter, spell, plan.targets, plan.options)
    turn.carry_on(play, fighter)


def _heal(play: Play, fighter: Fighter, known: list[FifthSpell]) -> bool:
    healing = [spell for spell in known if spell.heals]
    if not healing:
        return False
    allies = [f for f in play.public.fighters if f.side == fighter.side and condition(f) in ("down", "bloodied")]
    allies.sort(key=lambda ally: ally.life / ally.max_life)
    for spell in sorted(healing, key=lambda spell: spell.power.level or 0):
        patients = [ally for ally in allies if play.system.would_help(play.fight, fighter, spell, ally)]
        if patients:
            _cast(play, fighter, spell, areas.Plan(0, patients[: play.system.most_targets(fighter, spell)]))
            return True
    return False


def _harm(play: Play, fighter: Fighter, known: list[FifthSpell], enemy: Fighter | None, against_attack: bool) -> None:
    known = [spell for spell in known if not spell.helpful and not _marks_already(play, fighter, spell)]
    enemy = enemy or play.public.obvious_target(fighter)
    if not known or enemy is None:
        return
    least = estimates.of_turn(play.fight, fighter, enemy) if against_attack else 0
    if play.fight.grid and against_attack:
        _get_in_range(play, fighter, known, enemy, least)
        fighter = play.current(fighter)
        if incapacitated_by(fighter) or fighter.turn != "up":
            return
        choice = _weapon_for(play.fight, fighter, enemy, True)
        arm = sheet_of(fighter).arm(choice.weapon) if choice else None
        if not arm or ground.feet(fighter, enemy) - space.stride(fighter) > arm.furthest:
            least = 0
    seen, best = play.public, None
    for spell in known:
        plan = areas.plan(play.fight, seen, fighter, spell, enemy)
        worth = plan.promise / (_SLOT_WORTH if economy.takes_slot(fighter, spell) else 1)
        if worth > least:
            best, least = (spell, plan), worth
    if best:
        _cast(play, fighter, *best)


def _marks_already(play: Play, fighter: Fighter, spell: FifthSpell) -> bool:
    if spell.power.also != "arm":
        return False
    marks = (bears(other, spell.name) for other in play.fight.fighters if other.standing)
    return any(mark and mark.caster == fighter.id for mark in marks)


def _get_in_range(play: Play, fighter: Fighter, known: list[FifthSpell], enemy: Fighter, least: float) -> None:
    """For the spell that would be best, if a move can do it."""
    powers = [(spell, areas.power_now(fighter, spell)[0]) for spell in known]
    worth, power = max(
        ((estimates.of_spell(play.fight, fighter, spell, power, enemy), power) for spell, power in powers),
        key=lambda pair: pair[0],
    )
    reach = power.feet or (power.area.feet if power.area else 0)
    if worth > least and reach and not space.within(play.fight, fighter, enemy, reach):
        closing.close_in(play, fighter, enemy, max(MELEE_FEET, reach))


def _use_legendary_actions(play: Play, ended: Fighter) -> None:
    """At the end of an enemy's turn, for monsters that the autopilot plays."""
    for fighter in play.fight.fighters:
        if fighter.side == ended.side or fighter.player or not traits_of(fighter).legendary_actions:
            continue
        fighter = play.current(fighter)
        if not in_sight(fighter) or play.fight.decided or not economy.is_alert(play.fight, fighter):
            continue
        known = [s for s in economy.legendary_actions(fighter) if economy.uses_left(fighter, s) != 0]
        plans = [(spell, areas.plan(play.fight, play.public, fighter, spell, ended)) for spell in known]
        spell, plan = max(plans, key=lambda pair: pair[1].promise / max(1, pair[0].power.cost), default=(None, None))
        if spell and plan and plan.promise > 0:
            was, play.automatic = play.automatic, "autopilot"
            spells.cast(play, fighter, spell, plan.targets, plan.options)
            play.automatic = was
