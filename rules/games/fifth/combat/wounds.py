"""Hit points: temporary ones, falling, dying, and what damage breaks."""

from rules.core import effects, harm, spells
from rules.core.play import Play, who
from rules.core.system import Wound
from rules.core.view import public_name, vitals
from rules.dice import Part, Parts, total
from rules.games.fifth.combat import saves
from rules.games.fifth.combat.state import change_kit, dies_at_zero, kit_of, marks_on, remark, traits_of
from rules.games.fifth.model.events import DeathSaved, Saved
from rules.games.fifth.model.marks import Mark
from rules.model.events import Event, LifeChanged
from rules.model.fight import Fighter, Status

DEATH_DC = 10
CONCENTRATION_DC = 10
ENOUGH = 3  # successes, or failures


def settle(fighter: Fighter, life: int) -> tuple[int, Status]:
    if life > 0:
        return life, "up"
    knocked_out = fighter.status == "down"  # a monster can be, by the GM's word
    return 0, "dead" if fighter.status == "dead" or (dies_at_zero(fighter) and not knocked_out) else "down"


def take(play: Play, victim: Fighter, wound: Wound) -> list[Event]:
    """What it returns is told after the damage itself."""
    if not wound.amount or victim.status == "dead":
        return []
    kit, traits = kit_of(victim), traits_of(victim)
    told: list[Event] = []
    absorbed = min(kit.temporary, wound.amount)
    amount = wound.amount - absorbed
    if absorbed:
        change_kit(play, victim, temporary=kit.temporary - absorbed)
        told.append(remark(victim, "absorbed", number=absorbed))
    if traits.regeneration and not set(wound.types).isdisjoint(traits.regeneration.stopped_by):
        change_kit(play, victim, scorched=True)
    if amount < victim.life or victim.has_left or not (amount or victim.life):
        harm.set_life(play, victim, victim.life - amount)
        return told
    if victim.life and traits.undead_fortitude and not wound.critical and "radiant" not in wound.types:
        save = saves.roll(play, victim, "con", 5 + wound.amount)
        told.append(Saved(who=who(victim), save=save, against="Undead Fortitude"))
        if save.success:
            harm.set_life(play, victim, 1)
            return [*told, remark(victim, "fortitude")]
    return told + _at_zero(play, victim, amount - victim.life, wound.critical)


def _at_zero(play: Play, victim: Fighter, left_over: int, critical: bool) -> list[Event]:
    was_down, kit = victim.status == "down", kit_of(victim)
    if harm.set_life(play, victim, 0).status == "dead":
        return []
    if dies_at_zero(victim):
        _die(play, victim)
        return []
    if left_over >= victim.max_life:
        _die(play, victim)
        return [remark(victim, "massive", number=left_over)]
    if not was_down:
        change_kit(play, victim, successes=0, failures=0, stable=False)
        return []
    failures = min(ENOUGH, kit.failures + (2 if critical else 1))
    change_kit(play, victim, failures=failures, stable=False)
    if failures == ENOUGH:
        _die(play, victim)
    return [remark(victim, "failed by damage", number=failures)]


def _die(play: Play, fighter: Fighter) -> None:
    change_kit(play, play.change(fighter, life=0, status="dead"), successes=0, failures=0, stable=False, temporary=0)


def tell_life(play: Play, fighter: Fighter) -> None:
    play.emit(LifeChanged(who=who(fighter), how="set", vitals=vitals(play.current(fighter), play.table)))


def kill(play: Play, fighter: Fighter) -> None:
    _die(play, fighter)
    tell_life(play, fighter)


def drop(play: Play, fighter: Fighter) -> None:
    change_kit(play, harm.set_life(play, fighter, 0), successes=0, failures=0, stable=False)
    tell_life(play, fighter)


def revive(play: Play, fighter: Fighter) -> None:
    change_kit(play, harm.set_life(play, fighter, 1), successes=0, failures=0, stable=False)
    tell_life(play, fighter)


def stabilise(play: Play, fighter: Fighter) -> None:
    change_kit(play, fighter, successes=0, failures=0, stable=True)
    play.emit(remark(fighter, "stable"))


def after_damage(play: Play, before: Fighter, amount: int) -> None:
    if not amount:
        return
    if before.effects:
        effects.end(play, before, lambda effect: isinstance(effect.own, Mark) and effect.own.terms.fragile)
    if play.current(before).standing and (spell := spells.sustained_by(play.fight.fighters, before)):
        save = saves.roll(play, before, "con", max(CONCENTRATION_DC, amount // 2))
        play.emit(Saved(who=who(before), save=save, against=f"concentration on {spell}"))
        if not save.success:
            effects.end_sustained(play, before)


def death_save(play: Play, fighter: Fighter) -> None:
    parts, kit = saves.death_test(fighter).roll(play.dice), kit_of(fighter)
    natural, successes, failures = parts[0].value, kit.successes, kit.failures
    if natural == 1 or total(parts) < DEATH_DC:
        failures = min(ENOUGH, failures + (2 if natural == 1 else 1))
    elif natural < 20:
        successes += 1
    play.emit(DeathSaved(who=who(fighter), parts=parts, natural=natural, successes=successes, failures=failures))
    saves.spend(play, fighter, "save")
    if natural == 20:
        revive(play, fighter)
    elif failures >= ENOUGH:
        kill(play, fighter)
    elif successes >= ENOUGH:
        stabilise(play, fighter)
    else:
        change_kit(play, fighter, successes=successes, failures=failures)


def festering(fighter: Fighter) -> str | None:
    return next((public_name(effect) for effect, mark in marks_on(fighter) if mark.terms.festers), None)


def healing_terms(fighter: Fighter, parts: Parts) -> Parts:
    cause = festering(fighter)
    return (Part(f"{cause} allows no healing", -total(parts)),) if cause and total(parts) > 0 else ()


def give_temporary(play: Play, fighter: Fighter, parts: Parts) -> None:
    """They never add up: the larger lot stays."""
    fighter = play.current(fighter)
    points = min(max(kit_of(fighter).temporary, total(parts)), 9_999)
    change_kit(play, fighter, temporary=points)
    play.emit(remark(fighter, "temporary", number=points, parts=parts))


def drain(play: Play, victim: Fighter, amount: int) -> None:
    victim = play.current(victim)
    if not amount or victim.status == "dead":
        return
    lost = min(amount, victim.max_life - 1)
    play.change(victim, max_life=victim.max_life - lost, life=min(victim.life, victim.max_life - lost))
    change_kit(play, victim, drained=min(kit_of(victim).drained + lost, 9_999))
    play.emit(remark(victim, "drained", number=amount))
    if amount >= victim.max_life:
        kill(play, victim)


def regenerate(play: Play, fighter: Fighter) -> None:
    regeneration = traits_of(fighter).regeneration
    if regeneration and kit_of(fighter).scorched:
        change_kit(play, fighter, scorched=False)
        if fighter.standing:
            play.emit(remark(fighter, "scorched"))
    elif regeneration and fighter.standing and fighter.life < fighter.max_life:
        harm.heal(play, fighter, (Part("", regeneration.amount),), "Regeneration")
