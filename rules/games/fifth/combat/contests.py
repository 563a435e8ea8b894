"""Grappling, shoving and hiding."""

from typing import Literal

from rules.core import effects
from rules.core.flow import turns
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.dice import Part, total
from rules.games.fifth.combat import active, conditions, economy, pushing, saves, space
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import change_turn, sheet_of
from rules.games.fifth.model.effects import HIDING, HOLDS
from rules.games.fifth.model.events import Contested
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction
from rules.games.fifth.model.terms import MELEE_FEET, SIZES
from rules.model.events import Versus
from rules.model.fight import Effect, Fight, Fighter
from rules.model.rule import Allow
from rules.refusal import Refusal

Hold = Literal["grapple", "shove", "push"]
_PASSIVE = 10


def why_not(fight: Fight, fighter: Fighter, target: Fighter, hold: Hold) -> str | None:
    if not economy.can_forgo_an_attack(fighter):
        return f"It takes the place of one attack, and {fighter.name} has none left for it. Try next turn."
    if SIZES.index(sheet_of(target).size) > SIZES.index(sheet_of(fighter).size) + 1:
        return f"{target.name} is too large for {fighter.name} to {hold}. Attack instead."
    if not space.within(fight, fighter, target, MELEE_FEET):
        return f"{fighter.name} must be within 5 ft of {target.name} to {hold} them. Move first."
    if hold == "push":
        return None if fight.grid else "This fight has no map to push them across. Shove them over instead."
    condition = HOLDS[hold]
    if active.is_immune(target, condition) or active.bears(target, condition):
        return f"{target.name} is already {condition}, or cannot be. Attack instead."
    return None


def wrestle(play: Play, fighter: Fighter, target: Fighter, hold: Hold) -> None:
    """Athletics against the better of Athletics and Acrobatics. A tie changes nothing."""
    economy.require_able(fighter)
    conditions.require_free_to("attack", fighter, target)
    if why := why_not(play.fight, fighter, target, hold):
        raise Refusal(why)
    turns.note_fighting(play)
    contest = None
    if not incapacitated_by(target):
        own, theirs = saves.skill_test(fighter, "athletics"), saves.slipping_test(target)
        parts, mark = own.roll(play.dice), theirs.roll(play.dice)
        contest = Versus(label="Athletics", parts=parts, against="", mark=mark, success=total(parts) > total(mark))
    play.emit(Contested(who=who(fighter), what=hold, other=who(target), contest=contest))
    if contest is None or contest.success:
        _take_hold(play, fighter, target, hold)
    active.end(play, play.current(fighter), "attack or spell")
    economy.forgo_an_attack(play, play.change(fighter, last_target=target.id))


def _take_hold(play: Play, fighter: Fighter, target: Fighter, hold: Hold) -> None:
    if hold == "push":
        pushing.push(play, fighter, target, MELEE_FEET, "")
        return
    dc = max(1, min(_PASSIVE + total(sheet_of(fighter).skill("athletics")), 99))
    infliction = Infliction(name=HOLDS[hold], escape=dc if hold == "grapple" else None)
    conditions.inflict(play, target, [infliction], conditions.Origin(fighter, Mark(terms=infliction)))


def _enemies(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [other for other in space.seen(fight) if other.side != fighter.side and not incapacitated_by(other)]


def why_seen(fight: Fight, fighter: Fighter) -> str | None:
    """Why they cannot hide."""
    if any(effect.name == HIDING for effect in fighter.effects):
        return f"{fighter.name} is already hiding."
    if active.forbidden_by(fighter, "being seen"):
        return None
    enemies = _enemies(fight, fighter)
    if not fight.grid:
        watcher = next((enemy for enemy in enemies if space.is_set_upon(enemy, fighter)), None)
        return f"{watcher.name} is hand to hand with {fighter.name}, who has nowhere to hide." if watcher else None
    size = SIZES.index(sheet_of(fighter).size)
    screened = any(
        f.side == fighter.side and SIZES.index(sheet_of(f).size) > size for f in space.beside(fight, fighter)
    )
    covered = ground.covered(fight, fighter) or active.find(
        fighter, Allow, "hiding", {"beside a larger ally": screened}
    )
    for enemy in enemies:
        if not ground.walled_off(fight, enemy, fighter) and (not covered or ground.feet(enemy, fighter) <= MELEE_FEET):
            return f"{enemy.name} can see {fighter.name} clearly. Move into cover, or behind a wall."
    return None


def hide(play: Play, fighter: Fighter) -> None:
    """Stealth against the best passive Perception among their enemies."""
    quick = "hide" in economy.quick_ways(fighter)
    economy.require_able(fighter)
    economy.require_action(fighter, quick)
    if why := why_seen(play.fight, fighter):
        raise Refusal(why)
    keenest = max((total(sheet_of(enemy).skill("perception")) for enemy in _enemies(play.fight, fighter)), default=0)
    parts = saves.skill_test(fighter, "stealth", slow=2 * fighter.moved <= space.speed(fighter)).roll(play.dice)
    mark = (Part("", _PASSIVE + keenest),)
    contest = Versus(label="Stealth", parts=parts, against="Perception", mark=mark, success=total(parts) >= total(mark))
    play.emit(Contested(who=who(fighter), what="hide", contest=contest, bonus=quick))
    if contest.success:
        effects.afflict(play, fighter, Effect(name=HIDING, own=Mark(terms=Infliction(name=HIDING))))
    if quick:
        play.system.after_casting(play, change_turn(play, fighter, bonus=True))
    else:
        play.system.after_action(play, fighter)
