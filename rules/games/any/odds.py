"""Exact odds, from the same contest that is rolled. They can take seconds, so a worker is asked for them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rules.core.system import Odds
from rules.dice import exact, total
from rules.dice.notation import Expression, Term
from rules.dice.rolling import margin
from rules.dice.tree import COMPARE, Group
from rules.games.any.contest import (
    Contest,
    adjustments_of,
    armour_of,
    bounded,
    contest_of,
    damage_dice,
    sheet_of,
    weapon_of,
)
from rules.model.fight import Fighter

_MOST_MARGINS = 2_000
_MOST_PAIRS = 5_000_000


def odds(attacker: Fighter, target: Fighter, criticals: bool) -> Odds:
    weapon = weapon_of(attacker)
    if not weapon.has_dice:
        return Odds(weapon.name, None, hurt_back=_hurts(target, attacker, criticals))
    dealt = _damage(attacker, target, criticals)
    attacks = max(1, sheet_of(attacker).attacks - attacker.attacks_made)
    return Odds(
        way=weapon.name,
        hit=sum(dealt.values()),
        damage=sum(damage * chance for damage, chance in dealt.items()),
        drop=_drops(dealt, target.life, 1),
        hurt_back=_hurts(target, attacker, criticals),
        attacks=attacks,
        drop_in_turn=_drops(dealt, target.life, attacks),
        assumes="If the GM applies it in full." if contest_of(attacker, target).undecided else "",
    )


def _hurts(attacker: Fighter, target: Fighter, criticals: bool) -> float:
    if not attacker.standing:
        return 0
    return sum(chance for damage, chance in _damage(attacker, target, criticals).items() if damage)


def _damage(attacker: Fighter, target: Fighter, criticals: bool) -> dict[int, float]:
    """The chance of a hit for each amount. What is left over is the chance of none."""
    typed, armour = weapon_of(attacker).damage, total(armour_of(target))
    adjustments = adjustments_of(attacker, target, typed)
    rolls: dict[tuple[Expression, bool], float] = defaultdict(float)
    for beaten_by, critical, chance in _hits(contest_of(attacker, target), criticals):
        rolls[damage_dice(attacker, typed, beaten_by, critical), critical and bool(adjustments.dice)] += chance
        if len(rolls) > _MOST_MARGINS:
            raise exact.TooHard
    dealt: dict[int, float] = defaultdict(float)
    for (dice, doubled), chance in rolls.items():
        totals = exact.distribution(dice, max(exact.QUICK // 10, exact.PATIENT // len(rolls)))
        for damage, share in adjustments.spread({n + armour: share for n, share in totals.items()}, doubled).items():
            dealt[damage if typed else 0] += chance * share
    return dealt


def _hits(contest: Contest, criticals: bool) -> Iterator[tuple[int, bool, float]]:
    """Each margin, whether it is critical, and its chance."""
    undodged = 1 - (exact.prospects(contest.dodge, exact.PATIENT).success or 0) if contest.dodge else 1
    attack, d20 = contest.attack, contest.d20 if criticals else None
    if attack is None:
        yield 0, False, undodged
        return
    verdict = attack.verdict
    mark = (Group(verdict.mark, sign=-1),) if verdict else ()
    ordinary = dict(exact.distribution(Expression(attack.terms + mark), exact.PATIENT))

    def beaten_by(excess: int) -> int:
        return bounded(margin(verdict.comparison, excess) + contest.by_count) if verdict else 0

    if d20 is not None:
        natural = exact.distribution(Expression((attack.terms[d20],)), exact.PATIENT).get(20, 0)
        rest = (Term(1, 20), *attack.terms[:d20], *attack.terms[d20 + 1 :], *mark)
        for excess, chance in exact.distribution(Expression(rest), exact.PATIENT).items() if natural else ():
            ordinary[excess] -= natural * chance
            yield beaten_by(excess), True, natural * chance
    for excess, chance in ordinary.items():
        if verdict is None or COMPARE[verdict.comparison](excess, 0):
            yield beaten_by(excess), False, max(0, chance) * undodged


def _drops(dealt: Mapping[int, float], life: int, attacks: int) -> float:
    if life <= 0:
        return 0
    blows = {**dealt, 0: dealt.get(0, 0) + 1 - sum(dealt.values())}
    standing = {life: 1.0}
    for _ in range(attacks):
        if len(standing) * len(blows) > _MOST_PAIRS // attacks:
            raise exact.TooHard
        after: dict[int, float] = defaultdict(float)
        for left, chance in standing.items():
            for damage, share in blows.items():
                if damage < left:
                    after[left - damage] += chance * share
        standing = after
    return max(0, 1 - sum(standing.values()))
