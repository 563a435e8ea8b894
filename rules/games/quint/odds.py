"""Exact odds in the quint game, for each stance."""

from collections import defaultdict

from rules.core.percentile import favoured, succeeds
from rules.core.system import Blow, Odds
from rules.core.view import in_sight
from rules.dice import total
from rules.games.quint.combat import DIE, GRIEVOUS, attacks_a_turn, chances, kit_of
from rules.games.quint.kit import STANCE_NAMES
from rules.model.fight import Fight, Fighter
from rules.model.table import Stance

Spread = dict[int, float]  # the chance of each amount of damage; a blow that does not land is left out


def _damage(fight: Fight, attacker: Fighter, target: Fighter, surprise: bool) -> Spread:
    known = chances(attacker, target, Blow(surprise=surprise))

    def winning_rolls(chance: int, own: str, opposed: str) -> list[int]:
        boon = favoured(fight, own, opposed)
        return [roll for roll in range(1, 101) if succeeds(roll, chance, own, boon if roll == 100 else None)]

    hits = winning_rolls(total(known.to_hit), attacker.side, target.side)
    boons = 100 in hits and favoured(fight, attacker.side, target.side) is not None
    saves = 0 if known.undefended else len(winning_rolls(total(known.defense), target.side, attacker.side))
    lands = (boons + (len(hits) - boons) * (1 - saves / 100)) / 100
    return known.adjustments.spread({face + total(known.added): lands / DIE for face in range(1, DIE + 1)})


def _at_least(spread: Spread, amount: int) -> float:
    return sum(chance for damage, chance in spread.items() if damage >= amount)


def _drop_within(blows: list[Spread], life: int) -> float:
    dealt: Spread = {0: 1.0}
    for blow in blows:
        after: Spread = defaultdict(float)
        for so_far, chance in dealt.items():
            after[so_far] += chance * (1 - sum(blow.values()))
            for damage, share in blow.items():
                after[so_far + damage] += chance * share
        dealt = after
    return _at_least(dealt, life) if life > 0 else 0


def odds(fight: Fight, attacker: Fighter, target: Fighter) -> list[Odds]:
    ambush = fight.ambushes(attacker, target)
    attacks = attacks_a_turn(fight, attacker) - attacker.attacks_made
    stances: tuple[Stance, ...] = ("normal", "attack", "defend")
    surprise, lurking = ambush or not in_sight(attacker), not in_sight(target)
    found = []
    for stance in stances:
        fighter = attacker.but(kit=kit_of(attacker).but(stance=stance))
        hurt_back = _at_least(_damage(fight, target, fighter, lurking), 1) if target.standing else 0
        assumed = ["The answering blow comes by surprise"] if lurking else []
        if stance == "defend":
            found.append(Odds(way=STANCE_NAMES[stance], hit=None, hurt_back=hurt_back, assumes="".join(assumed)))
            continue
        first = _damage(fight, fighter, target, surprise)
        if surprise:
            assumed.insert(0, "A surprise attack, with no defense roll")
        later = [_damage(fight, fighter, target, ambush)] * (attacks - 1)
        found.append(
            Odds(
                way=STANCE_NAMES[stance],
                hit=sum(first.values()),
                damage=sum(damage * chance for damage, chance in first.items()),
                drop=_drop_within([first], target.life),
                hurt_back=hurt_back,
                grievous=_at_least(first, GRIEVOUS),
                attacks=attacks,
                drop_in_turn=_drop_within([first, *later], target.life),
                assumes=". ".join(assumed),
            )
        )
    return found
