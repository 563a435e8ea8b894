"""Traits that act by themselves: auras, death bursts, and getting up again. `model.traits` has their rules."""

from collections.abc import Sequence

from rules.core import harm
from rules.core.magic import spells
from rules.core.play import Play
from rules.core.system import Wound
from rules.core.system.harm import HarmRules
from rules.core.system.turns import TurnRules
from rules.core.view import in_sight
from rules.dice import Part, Parts, total
from rules.games.fifth.combat import active, charging, conditions, damage, magic, space, threats, wounds
from rules.games.fifth.combat.active import incapacitated_by
from rules.games.fifth.combat.state import change_kit, dies_at_zero, kit_of, remark, traits_of
from rules.games.fifth.model.grants import Inflict
from rules.games.fifth.model.marks import Mark
from rules.games.fifth.model.powers import Infliction, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.events import Event
from rules.model.fight import Fight, Fighter
from rules.model.rule import Absorb, Forbid, Moment
from rules.refusal import listing

_MELEE_AURA = 10  # feet: with no map, one this small reaches only those in melee with it


class FifthTraits(HarmRules[Play], TurnRules[Play]):
    """It comes first among the game's bases, and adds to what the others do."""

    def can_act(self, fighter: Fighter) -> bool:
        return super().can_act(fighter) or (kit_of(fighter).rising and fighter.turn != "up")

    def begin_turn(self, play: Play, fighter: Fighter) -> None:
        for other in play.fight.fighters:
            if other.status == "up" and traits_of(other).traits and other.id != fighter.id:
                _unleash(play, other, "turn start nearby", only=fighter)
        if traits_of(fighter).traits and play.current(fighter).standing:
            _unleash(play, play.current(fighter), "turn start")
        super().begin_turn(play, play.current(fighter))
        if kit_of(now := play.current(fighter)).rising:
            change_kit(play, now, rising=False)
            if now.status == "down":  # something kept it from regenerating
                wounds.kill(play, now)

    def finish_turn(self, play: Play, fighter: Fighter) -> None:
        if traits_of(fighter).traits and fighter.standing:
            _unleash(play, fighter, "turn end")
        super().finish_turn(play, play.current(fighter))

    def take_damage(self, play: Play, victim: Fighter, wound: Wound) -> Sequence[Event]:
        told = super().take_damage(play, victim, wound)
        if not traits_of(victim).traits:
            return told
        now = play.current(victim)
        if now.standing:
            return [*told, *_answer(play, now, wound)]
        if now.status == "dead" and (victim.standing or kit_of(victim).rising) and _regenerates_from_nothing(now):
            change_kit(play, play.change(now, status="down"), rising=True)
            return [*told, remark(now, "will rise", _banes(now))] if victim.standing else told
        return told

    def soak(self, play: Play, victim: Fighter, parts: Parts, damage_type: str | None) -> Parts:
        if total(parts) > 0 and (cause := damage.absorbs(victim, damage_type)):
            harm.heal(play, victim, parts, cause)
        return super().soak(play, play.current(victim), parts, damage_type)

    def give_temporary_life(self, play: Play, fighter: Fighter, parts: Parts) -> None:
        if active.is_immune(fighter, "temporary life"):
            play.emit(remark(fighter, "unaffected", "Temporary HP"))
        else:
            super().give_temporary_life(play, fighter, parts)

    def end_lapsed(self, play: Play) -> None:
        while burst := next((f for f in play.fight.fighters if f.status == "dead" and _has_yet_to_burst(f)), None):
            names = (found.name for found in active.find(burst, Inflict, "death"))
            change_kit(play, burst, recharging=tuple(dict.fromkeys((*kit_of(burst).recharging, *names))))
            if play.fight.phase == "fighting":
                _unleash(play, burst, "death")
        for fighter in play.fight.fighters:
            if fighter.status != "down" and kit_of(fighter).rising:
                change_kit(play, fighter, rising=False)
        super().end_lapsed(play)


def _answer(play: Play, victim: Fighter, wound: Wound) -> list[Event]:
    """What it tells is held back, to follow the wound's own line."""
    before = len(play.events)
    for absorbing in active.find(victim, Absorb, "damage taken")[:1] if wound.absorbed else ():
        harm.heal(play, victim, (Part("", wound.absorbed),), absorbing.told())
    for found in active.find(victim, Inflict, "wounded", dict.fromkeys(wound.types, True)):
        origin = conditions.Origin(victim, Mark(terms=Infliction(name=found.name), cause=found.name))
        conditions.inflict(play, victim, found.rule.power.inflicts, origin)
    told = play.events[before:]
    del play.events[before:]
    return told


def _banes(fighter: Fighter) -> str:
    regeneration = traits_of(fighter).regeneration
    return listing(regeneration.stopped_by, "or") if regeneration and regeneration.stopped_by else "some special"


def _has_yet_to_burst(fighter: Fighter) -> bool:
    bursts = active.find(fighter, Inflict, "death")
    return bool(bursts) and any(burst.name not in kit_of(fighter).recharging for burst in bursts)


def _regenerates_from_nothing(fighter: Fighter) -> bool:
    """One that has been burnt since its turn would die as its next began, and so dies at once."""
    return dies_at_zero(fighter) and not kit_of(fighter).scorched and bool(active.find(fighter, Forbid, "death"))


def _unleash(play: Play, bearer: Fighter, at: Moment, only: Fighter | None = None) -> None:
    if not (active.every(bearer, Inflict, at) and in_sight(bearer)) or (only and not in_sight(only)):
        return
    caught: dict[tuple[str, Power], list[Fighter]] = {}
    for other in [play.current(only)] if only else space.seen(play.fight):
        if other.id == bearer.id or not other.in_play:
            continue
        for found in active.find(bearer, Inflict, at, _facts(bearer, other)):
            if _reaches(play.fight, bearer, found.rule.power, other):
                caught.setdefault((found.name, found.rule.power), []).append(other)
    for (name, power), targets in caught.items():
        spell = FifthSpell(name=name, own=power)
        affected = [t for t in {t.id: t for t in targets}.values() if not threats.cannot_affect(bearer, spell, t)]
        if affected:
            play.emit(spells.announcement(play, bearer, spell, affected).but(used=True, uses_left=None))
            with play.own_dice():
                magic.work(play, play.current(bearer), spell, power, None, affected, unseen=False)


def _facts(bearer: Fighter, other: Fighter) -> active.Facts:
    return {
        "able to act": not incapacitated_by(bearer),
        "gripping it": charging.holds(other, bearer),
        "target in its grip": charging.holds(bearer, other),
    }


def _reaches(fight: Fight, bearer: Fighter, power: Power, other: Fighter) -> bool:
    if power.area is None:
        return True
    enemy = other.side != bearer.side
    if fight.grid:
        return (enemy or power.area.shape != "around") and space.within(fight, bearer, other, power.area.feet)
    return enemy and (power.area.feet > _MELEE_AURA or other in charging.in_melee_with(fight, bearer))
