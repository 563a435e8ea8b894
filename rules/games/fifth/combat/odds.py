"""Exact odds of an attack or a spell, from the same descriptions that the engine rolls."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rules.core.magic.spell_choice import chance_of
from rules.core.system import Blow, Odds, Wound
from rules.core.system.odds import OddsRules
from rules.core.view import in_sight
from rules.dice import total
from rules.games.fifth.combat import (
    active,
    areas,
    damage,
    economy,
    estimates,
    matchup,
    pools,
    saves,
    space,
    threats,
    wounds,
)
from rules.games.fifth.combat.damage import DamageRoll
from rules.games.fifth.combat.matchup import Matchup, Threat
from rules.games.fifth.combat.state import endurance, own, sheet_of, turn_of, with_turn
from rules.games.fifth.model.grants import Option
from rules.games.fifth.model.kit import FRESH_TURN
from rules.games.fifth.model.powers import Arm, Power
from rules.model.fight import Fight, Fighter
from rules.model.rule import Moment
from rules.model.spell import Spell
from rules.model.table import Settings
from rules.refusal import Refusal, listing


class Result(NamedTuple):
    amount: int = 0
    types: tuple[str, ...] = ()
    critical: bool = False
    fatal: bool = False  # it drops them, whatever its damage


Spread = dict[Result, float]  # the chance of each
_NOTHING: Spread = {Result(): 1}
_WAYS_SHOWN = 6


class FifthOdds(OddsRules):
    hurt_back_words = "Hurt by their next attack"
    slow_odds = True

    def attack_odds(
        self, settings: Settings, fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool
    ) -> list[Odds]:
        if attacker.turn != "up" or not economy.attacks_left(attacker):
            attacker = with_turn(attacker, FRESH_TURN)
        sheet = sheet_of(attacker)
        weapons = (
            [attacker.weapon] if weapon_chosen else list(dict.fromkeys([attacker.weapon, *range(len(sheet.weapons))]))
        )
        back = _of_attack(_in_reach(fight, target, attacker, sheet_of(target).arm(target.weapon)))
        hurt_back = sum(chance for result, chance in back.items() if result.amount) if target.standing else 0
        found = []
        for arm in map(sheet.arm, weapons[:_WAYS_SHOWN]):
            known = _in_reach(fight, attacker, target, arm, not in_sight(attacker))
            rest = _then(fight, attacker, target, arm)
            first = _of_attack(known)
            later = [_in_reach(*_after_one_attack(fight, attacker, target), one) for one in rest]
            plain = [_of_attack(_once_used(fight, one)) for one in later]
            fresh = [_of_attack(one) if one.once else spread for one, spread in zip(later, plain, strict=True)]
            notes = [] if known.feet == space.feet(fight, attacker, target) else [f"From {known.feet} ft"]
            notes += known.test.notes()
            if any(one != arm for one in rest):
                notes.append(f"then {listing(one.name for one in rest)}")
            if chosen := dict.fromkeys(option.name for option in active.find(attacker, Option, "hit", known.facts)):
                notes.append(f"without {listing(chosen, 'or')}")
            found.append(
                Odds(
                    way=arm.name,
                    hit=known.chances()[0],
                    damage=_mean(first),
                    drop=_drop_within([first], target),
                    hurt_back=hurt_back,
                    attacks=1 + len(rest),
                    drop_in_turn=_drop_within([first, *fresh], target, [first, *plain]),
                    assumes=" · ".join(notes),
                )
            )
        return found

    def spell_odds(self, fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
        spell = own(spell)
        power, _ = areas.power_now(caster, spell)
        if power.strikes or power.gives == "pool" or power.also == "arm":
            raise Refusal(f"{spell.name} has no odds of its own.")
        way, caster = f"Cast {spell.name}", _past(caster, "attack or spell")
        if power.concentration and not economy.still_lasting(caster, spell):  # whatever they kept up ends first
            caster, target = (
                fighter.but(effects=tuple(e for e in fighter.effects if not (e.sustained and e.caster == caster.id)))
                for fighter in (caster, target)
            )
        if threats.cannot_affect(caster, spell, target):
            return Odds(way=way, hit=0, hurt_back=None, assumes="It does not affect them")
        if power.attack:
            known = threats.matchup_of(fight, caster, target, spell, power, unseen=not in_sight(caster))
            works, shots = known.chances()[0], [_of_attack(known, _fatality(power))]
            if power.shots > 1:
                later = _of_attack(
                    threats.matchup_of(*_after_one_attack(fight, caster, target), spell, power, first=False)
                )
                shots += [later for _ in range(power.shots - 1)]
        else:
            threat = threats.threat_of(fight, caster, target, spell, power, power.shots)
            works, shots = saves.chance_to_fail(target, threat.save), [_of_threat(target, threat)]
        cast = chance_of(spell)
        notes = ["A hit is a failed save" if power.save else "", *(f"It leaves {i.name}" for i in power.inflicts[:1])]
        return Odds(
            way=way,
            hit=cast * works,
            damage=cast * _mean(shots[0]),
            drop=cast * _drop_within(shots[:1], target),
            hurt_back=None,
            attacks=len(shots),
            drop_in_turn=cast * _drop_within(shots, target),
            assumes=" · ".join(filter(None, notes)),
        )


def _both(one: Spread, other: Spread) -> Spread:
    both: Spread = defaultdict(float)
    for a, chance in one.items():
        for b, share in other.items():
            joined = Result(a.amount + b.amount, a.types + b.types, a.critical or b.critical, a.fatal or b.fatal)
            both[joined] += chance * share
    return both


def _mixed(weighted: Iterable[tuple[float, Spread]]) -> Spread:
    mixed: Spread = defaultdict(float)
    for weight, spread in weighted:
        for result, chance in spread.items() if weight else ():
            mixed[result] += weight * chance
    return mixed


def _of_damage(target: Fighter, roll: DamageRoll | None, critical: bool = False) -> Spread:
    from rules.dice.exact import distribution  # it is slow to load, and seldom needed

    if roll is None:
        return _NOTHING
    by_type: dict[str | None, Spread] = {}
    for pack in roll.to_roll(critical):
        bonus = total(pack.bonus) + (0 if by_type else total(roll.armour))
        rolled = distribution(pack.dice)
        by_type[pack.type] = _both(by_type.get(pack.type, _NOTHING), {Result(n + bonus): c for n, c in rolled.items()})
    whole = {Result(critical=critical): 1.0}
    for kind, spread in by_type.items():
        through: Spread = defaultdict(float)
        for result, chance in spread.items():
            amount = damage.through(target, kind, result.amount, roll)
            through[Result(amount, (kind,) if kind and amount else ())] += chance
        whole = _both(whole, through)
    return whole


def _fatality(power: Power) -> Spread:
    return {Result(fatal=power.also in ("kill", "drop")): 1}


def _of_threat(target: Fighter, threat: Threat) -> Spread:
    fails = saves.chance_to_fail(target, threat.save)
    failed = _both(_of_damage(target, threat.damage_if(saved=False)), _fatality(threat.power))
    return _mixed([(fails, failed), (1 - fails, _of_damage(target, threat.damage_if(saved=True)))])


def _of_attack(known: Matchup, also: Spread = _NOTHING) -> Spread:
    target, (hits, criticals) = known.target, known.chances()
    plain, critical = _of_damage(target, known.on_hit), _of_damage(target, known.on_hit, critical=True)
    hit = _mixed([(hits - criticals, plain), (criticals, critical)])
    if threat := known.follow_up:
        slain = {result: chance for result, chance in hit.items() if wounds.would_slay(target, result.amount)}
        alive = {result: chance for result, chance in hit.items() if result not in slain}
        hit = _mixed([(1, slain), (1, _both(alive, _of_threat(target, threat)))])
    return _mixed([(1, _both(hit, also)), (1 - hits, _of_damage(target, known.on_miss))])


def _drop_within(blows: list[Spread], target: Fighter, after_a_hit: list[Spread] | None = None) -> float:
    """`after_a_hit` has the same blows without what only a turn's first hit adds."""
    if target.life <= 0:
        return 0
    whole = endurance(target)
    standing = {(whole, False): 1.0}  # by the life that is left, and whether they have endured a fall
    for fresh, later in zip(blows, after_a_hit or blows, strict=True):
        after: dict[tuple[int, bool], float] = defaultdict(float)
        survival = {result: _survival(target, result) for result in fresh | later}
        for (life, endured), chance in standing.items():
            for result, share in (fresh if life == whole else later).items():
                saves_self, endures = survival[result]
                if result.amount < life and not result.fatal:
                    after[life - result.amount, endured] += chance * share
                elif not result.fatal:
                    after[1, endured] += chance * share * saves_self
                    after[1, True] += 0 if endured else chance * share * (1 - saves_self) * endures
        standing = after
    return max(0, 1 - sum(standing.values()))


def _survival(target: Fighter, result: Result) -> tuple[float, float]:
    """If it would drop them: the chance of a save that keeps them up, and that of enduring it once."""
    save = wounds.save_to_survive(target, Wound(result.amount, result.types, result.critical))
    falls = 1.0
    for rule in (found.rule for found in wounds.endurances(target, result.amount)):
        dc = rule.dc and rule.dc + rule.rises * pools.spent(target, rule.pool)
        falls *= saves.chance_to_fail(target, saves.Demand("con", dc)) if dc else 0
    return 1 - saves.chance_to_fail(target, save[1]) if save else 0, 1 - falls


def _once_used(fight: Fight, known: Matchup) -> Matchup:
    if not known.once:
        return known
    attacker = with_turn(known.attacker, turn_of(known.attacker).but(used=known.once)).but(turn="up")
    return _in_reach(fight, attacker, known.target, known.arm)


def _mean(spread: Spread) -> float:
    return sum(result.amount * chance for result, chance in spread.items())


def _past(fighter: Fighter, *moments: Moment) -> Fighter:
    for moment in moments:
        fighter = fighter.but(effects=active.outlasting(fighter, moment))
    return fighter


def _after_one_attack(fight: Fight, attacker: Fighter, target: Fighter) -> tuple[Fight, Fighter, Fighter]:
    """Without the help and the effects that it is sure to use up."""
    if helper := matchup.helper_of(fight, attacker, target):
        idle = with_turn(helper, turn_of(helper).but(helping=None))
        fight = fight.but(fighters=tuple(idle if fighter is helper else fighter for fighter in fight.fighters))
    return fight, _past(attacker, "attack", "attack or spell"), _past(target, "attacked")


def _in_reach(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, unseen: bool = False) -> Matchup:
    """Out of reach, it is reckoned from where they would have to be."""
    reaches = matchup.can_reach(arm, space.feet(fight, attacker, target))
    blow = Blow(distance=None if reaches else arm.near or arm.reach or 0, unseen=unseen)
    return matchup.of_weapon(fight, attacker, target, arm, blow)


def _then(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm) -> list[Arm]:
    """The attacks that would follow this one in the same action."""
    sheet, turn = sheet_of(attacker), turn_of(attacker)
    after = with_turn(attacker, turn.but(made=(*turn.made, arm.name)))
    if not sheet.routines:
        return [arm for _ in range(economy.attacks_left(after))]
    worth = {w: estimates.of_attack(fight.but(grid=None), after, target, w) for w in economy.weapons_allowed(after)}
    return list(map(sheet.arm, estimates.best_routine(after, worth)[1]))
