"""Hit points: temporary ones, falling, dying, and what damage breaks."""

from collections.abc import Sequence
from typing import cast

from rules import limits
from rules.core import effects, harm
from rules.core.magic import spells
from rules.core.play import Play, who
from rules.core.system import Wound
from rules.core.system.harm import HarmRules
from rules.core.view import vitals
from rules.dice import Part, Parts, total
from rules.games.fifth.combat import active, damage, pools, saves, shapes
from rules.games.fifth.combat.damage import DamageRoll
from rules.games.fifth.combat.state import change_kit, change_turn, dies_at_zero, endurance, is_bloodied, kit_of, remark
from rules.games.fifth.model.events import DeathSaved, Saved
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.terms import Ability
from rules.model.events import Event, LifeChanged
from rules.model.fight import Fighter, Status
from rules.model.rule import End, Endure, Heal, Scale, Survive
from rules.model.table import Settings

DEATH_DC = 10
CONCENTRATION_DC = 10
ENOUGH = 3  # successes, or failures


class FifthHarm(HarmRules[Play]):
    life_word = "HP"
    has_temporary_life = True

    def settle_life(self, fighter: Fighter, life: int, settings: Settings) -> tuple[int, Status]:
        return (life, "up") if life > 0 else (0, _status_at_zero(fighter))

    def soak(self, play: Play, victim: Fighter, parts: Parts, damage_type: str | None) -> Parts:
        """For damage from the GM or from an effect, which is no weapon's."""
        if not damage_type and total(parts) <= 0:
            return ()
        return damage.adjustments(victim, damage_type, total(parts), damage.Nature())

    def take_damage(self, play: Play, victim: Fighter, wound: Wound) -> Sequence[Event]:
        if not wound.amount or victim.status == "dead":
            return []
        kit = kit_of(victim)
        told: list[Event] = []
        absorbed = min(kit.temporary, wound.amount)
        amount = wound.amount - absorbed
        if absorbed:
            change_kit(play, victim, temporary=kit.temporary - absorbed)
            told.append(remark(victim, "absorbed", number=absorbed))
        if amount and (borne := min(kit.borrowed, amount)):
            amount -= borne
            change_kit(play, victim, borrowed=kit.borrowed - borne, borne=kit.borne + borne)
            told.append(remark(victim, "borne by the shape", shapes.beast_of(victim) or "beast", borne))
            if borne == kit.borrowed:
                shapes.leave(play, victim)
                victim = play.current(victim)
        for healing in active.find(victim, Heal, "turn start", {"standing": True}):
            if any(kind in healing.rule.stopped_by for kind in wound.types):
                change_kit(play, victim, scorched=True)
        if amount < victim.life or victim.has_left or not (amount or victim.life):
            harm.set_life(play, victim, victim.life - amount)
            return told
        if victim.life and (survival := save_to_survive(victim, wound)):
            save = saves.roll(play, victim, survival[1])
            told.append(Saved(who=who(victim), save=save, against=survival[0]))
            if save.success:
                harm.set_life(play, victim, 1)
                return [*told, remark(victim, "fortitude")]
        if victim.life and _endures(play, victim, amount, told):
            return told
        return told + _at_zero(play, victim, amount - victim.life, wound.critical)

    def after_damage(self, play: Play, before: Fighter, amount: int, damage_type: str | None) -> None:
        if not amount:
            return
        active.end(play, before, "wounded")
        if before.effects and active.find(before, End, "turn end"):
            change_turn(play, before, fought=True)
        if play.current(before).standing and (spell := spells.sustained_by(play.fight.fighters, before)):
            save = saves.roll(play, before, saves.Demand("con", max(CONCENTRATION_DC, amount // 2)))
            play.emit(Saved(who=who(before), save=save, against=f"concentration on {spell}"))
            if not save.success:
                effects.end_sustained(play, before)

    def take_healing(self, play: Play, fighter: Fighter, amount: int) -> Sequence[Event]:
        kit = kit_of(fighter)
        if not kit.borrowed:
            harm.set_life(play, fighter, fighter.life + amount)
            return ()
        mended = min(amount, kit.borne)
        change_kit(play, fighter, borrowed=kit.borrowed + mended, borne=kit.borne - mended)
        return (remark(fighter, "shape healed", shapes.beast_of(fighter) or "beast", kit.borrowed + mended),)

    def healing_terms(self, fighter: Fighter, parts: Parts) -> Parts:
        cause = festering(fighter)
        return (Part(f"{cause} allows no healing", -total(parts)),) if cause and total(parts) > 0 else ()

    def give_temporary_life(self, play: Play, fighter: Fighter, parts: Parts) -> None:
        """They never add up: the larger lot stays."""
        fighter = play.current(fighter)
        points = min(max(kit_of(fighter).temporary, total(parts)), limits.LIFE)
        lent_by = kit_of(fighter).lent_by if total(parts) < points else None
        change_kit(play, fighter, temporary=points, lent_by=lent_by)
        play.emit(remark(fighter, "temporary", number=points, parts=parts))


def _status_at_zero(fighter: Fighter) -> Status:
    knocked_out = fighter.status == "down"  # a monster can be, by the GM's word
    return "dead" if fighter.status == "dead" or (dies_at_zero(fighter) and not knocked_out) else "down"


def would_slay(victim: Fighter, amount: int) -> bool:
    """A monster that a blow itself kills rolls no save against the rest of it."""
    return amount >= endurance(victim) and _status_at_zero(victim) == "dead"


def save_to_survive(victim: Fighter, wound: Wound) -> tuple[str, saves.Demand] | None:
    """If this wound would drop them: what allows a save, and that save."""
    facts = {"critical": wound.critical, **dict.fromkeys(wound.types, True)}
    for survival in active.find(victim, Survive, "falling", facts):
        return survival.told(), saves.Demand(cast(Ability, survival.rule.save), survival.rule.dc + wound.amount)
    return None


def endurances(victim: Fighter, amount: int) -> list[active.Active[Endure]]:
    """What could keep them up through this much damage. That which takes a save is tried first."""
    if amount - victim.life >= victim.max_life and not dies_at_zero(victim):
        return []
    found = [e for e in active.find(victim, Endure, "falling") if amount <= (e.rule.most or amount)]
    return sorted((e for e in found if pools.left(victim, e.rule.pool)), key=lambda e: e.rule.dc is None)


def _endures(play: Play, victim: Fighter, amount: int, told: list[Event]) -> bool:
    for found in endurances(victim, amount):
        rule = found.rule
        pools.spend(play, victim, rule.pool)
        if rule.dc is not None:
            save = saves.roll(play, victim, saves.Demand("con", rule.dc + rule.rises * pools.spent(victim, rule.pool)))
            told.append(Saved(who=who(victim), save=save, against=found.name))
            if not save.success:
                continue
        harm.set_life(play, victim, 1)
        told.append(remark(victim, "endured", found.name))
        return True
    return False


def note_kill(play: Play, killer: Fighter, before: Fighter) -> None:
    """`before` is whom they have just hurt, as they were."""
    dropped = before.standing and before.side != killer.side and not play.current(before).standing
    if dropped and (parts := active.terms(killer, "temporary life", {"kill": True})):
        play.system.give_temporary_life(play, killer, parts)


def hurt(play: Play, victim: Fighter, roll: DamageRoll, source: Fighter | None, cause: str) -> None:
    wound, working = roll.dealt(victim, roll.roll(play.dice))
    harm.lose(play, victim, wound, source, working, cause)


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
        clear_death_saves(play, victim)
        return []
    failures = min(ENOUGH, kit.failures + (2 if critical else 1))
    change_kit(play, victim, failures=failures, stable=False)
    if failures == ENOUGH:
        _die(play, victim)
    return [remark(victim, "failed by damage", number=failures)]


def clear_death_saves(play: Play, fighter: Fighter) -> Fighter:
    return change_kit(play, fighter, successes=0, failures=0, stable=False)


def _die(play: Play, fighter: Fighter) -> None:
    clear_death_saves(play, play.change(fighter, life=0, status="dead"))
    change_kit(play, fighter, temporary=0)


def tell_life(play: Play, fighter: Fighter) -> None:
    play.emit(LifeChanged(who=who(fighter), how="set", vitals=vitals(play.current(fighter), play.table)))


def kill(play: Play, fighter: Fighter) -> None:
    _die(play, fighter)
    tell_life(play, fighter)


def revive(play: Play, fighter: Fighter) -> None:
    tell_life(play, clear_death_saves(play, harm.set_life(play, fighter, 1)))


def stabilise(play: Play, fighter: Fighter) -> None:
    change_kit(play, fighter, successes=0, failures=0, stable=True)
    play.emit(remark(fighter, "stable"))


def death_save(play: Play, fighter: Fighter) -> None:
    parts, kit = saves.death_test(play.fight, fighter).roll(play.dice), kit_of(fighter)
    natural, successes, failures = parts[0].value, kit.successes, kit.failures
    if natural == 1 or total(parts) < DEATH_DC:
        failures = min(ENOUGH, failures + (2 if natural == 1 else 1))
    elif natural < 20:
        successes += 1
    play.emit(DeathSaved(who=who(fighter), parts=parts, natural=natural, successes=successes, failures=failures))
    active.use_up(play, fighter, "save", {"death": True})
    if natural == 20:
        revive(play, fighter)
    elif failures >= ENOUGH:
        kill(play, fighter)
    elif successes >= ENOUGH:
        stabilise(play, fighter)
    else:
        change_kit(play, fighter, successes=successes, failures=failures)


def festering(fighter: Fighter) -> str | None:
    return active.forbidden_by(fighter, "healing")


def finish_off(play: Play, target: Fighter, power: Power, amount: int) -> None:
    """What a failed save does beyond damage and effects."""
    target = play.current(target)
    if power.also == "drain":
        _drain(play, target, amount)
    elif power.also == "kill" and target.status != "dead":
        kill(play, target)
    elif power.also == "drop" and target.standing:
        tell_life(play, clear_death_saves(play, harm.set_life(play, target, 0)))


def _drain(play: Play, victim: Fighter, amount: int) -> None:
    if not amount or victim.status == "dead":
        return
    lost = min(amount, victim.max_life - 1)
    play.change(victim, max_life=victim.max_life - lost, life=min(victim.life, victim.max_life - lost))
    change_kit(play, victim, drained=min(kit_of(victim).drained + lost, limits.LIFE))
    play.emit(remark(victim, "drained", number=amount))
    if amount >= victim.max_life:
        kill(play, victim)


def regenerate(play: Play, fighter: Fighter) -> None:
    """As their turn starts."""
    scorched = kit_of(fighter).scorched
    facts = {"standing": fighter.standing, "bloodied": is_bloodied(fighter)}
    facts["rising"] = kit_of(fighter).will_rise and not fighter.standing
    for healing in active.find(fighter, Heal, "turn start", facts):
        fighter = play.current(fighter)
        if scorched and healing.rule.stopped_by:
            play.emit(remark(fighter, "scorched"))
        elif fighter.status != "dead" and fighter.healable:
            harm.heal(play, fighter, (Part("", healing.rule.amount),), healing.told())
    if scorched:
        change_kit(play, fighter, scorched=False)


def cap_life(play: Play, fighter: Fighter) -> None:
    """A cap needs no undoing, as a lowered maximum would. One of nothing kills."""
    for cap in active.find(fighter, Scale, "life"):
        fighter, most = play.current(fighter), max(1, int(fighter.max_life * cap.rule.factor))
        if cap.rule.factor and fighter.life > most:
            harm.set_life(play, fighter, most)
            tell_life(play, fighter)
        elif not cap.rule.factor and fighter.in_play:
            play.emit(remark(fighter, "exhausted"))
            kill(play, fighter)
