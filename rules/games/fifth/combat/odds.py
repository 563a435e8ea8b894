"""Exact odds of an attack or a spell."""

from collections import defaultdict
from collections.abc import Iterable

from rules.core.aiming import chance_of
from rules.core.system import Blow, Odds
from rules.dice import Parts, total
from rules.games.fifth.combat import aim, areas, attack, damage, economy, magic, promises, saves, space
from rules.games.fifth.combat.damage import Nature, Pack
from rules.games.fifth.combat.state import kit_of, sheet_of, traits_of
from rules.games.fifth.model.kit import Turn
from rules.games.fifth.model.powers import Arm
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fight, Fighter
from rules.refusal import Refusal, listing

Spread = dict[int, float]  # the chance of each amount of damage
Outcomes = list[tuple[float, Spread, bool]]  # each with its chance, and whether Undead Fortitude can answer it
_NOTHING: Spread = {0: 1}
_WAYS_SHOWN = 6


def _sum(one: Spread, other: Spread) -> Spread:
    both: Spread = defaultdict(float)
    for amount, chance in one.items():
        for more, share in other.items():
            both[amount + more] += chance * share
    return both


def _mixed(weighted: Iterable[tuple[float, Spread]]) -> Spread:
    mixed: Spread = defaultdict(float)
    for weight, spread in weighted:
        for amount, chance in spread.items():
            mixed[amount] += weight * chance
    return mixed


def _spread(
    target: Fighter, packs: list[Pack], nature: Nature, critical: bool = False, halved: str = "", armour: Parts = ()
) -> Spread:
    from rules.dice.exact import distribution  # it is slow to load, and seldom needed

    by_type: dict[str | None, Spread] = {}
    for pack in packs:
        rolled = dict(distribution(pack.dice.doubled() if critical else pack.dice))
        bonus = total(pack.bonus) + (0 if by_type else total(armour))
        by_type[pack.type] = _sum(by_type.get(pack.type, _NOTHING), {n + bonus: c for n, c in rolled.items()})
    whole = _NOTHING
    for kind, spread in by_type.items():
        through = ((chance, {damage.through(target, kind, n, nature, halved): 1.0}) for n, chance in spread.items())
        whole = _sum(whole, _mixed(through))
    return whole


def _is_radiant(packs: list[Pack]) -> bool:
    return any(pack.type == "radiant" for pack in packs)


def _rolled(target: Fighter, known: aim.Aim, packs: list[Pack], nature: Nature, halved: str, more: Spread) -> Outcomes:
    """A plain hit, then a critical one."""
    _, hits, twenty = known.test.chances(total(known.ac))
    critical, armour = hits if known.critical else twenty, aim.armour_terms(target)
    return [
        (
            chance,
            _sum(_spread(target, packs, nature, doubled, halved, armour), more),
            not (doubled or _is_radiant(packs)),
        )
        for chance, doubled in ((hits - critical, False), (critical, True))
    ]


def _of_weapon(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, blow: Blow) -> Outcomes:
    known = aim.aim(fight, attacker, target, arm, sheet_of(attacker).to_hit(arm), blow)
    more = _NOTHING
    if (follows := arm.follows) and follows.save and follows.damage and not attack.unaffected(target, follows):
        fails, packs = saves.chance_to_fail(target, follows.save, follows.dc or 10, False), damage.packs(follows.damage)
        saved = _spread(target, packs, Nature(), halved="half") if follows.half else _NOTHING
        more = _mixed([(fails, _spread(target, packs, Nature())), (1 - fails, saved)])
    packs = aim.weapon_packs(attacker, target, arm, known.melee)
    return _rolled(target, known, packs, aim.nature_of(attacker, arm), aim.enfeebled(attacker, arm), more)


def _drop_within(blows: list[Outcomes], target: Fighter) -> float:
    standing: Spread = {target.life + kit_of(target).temporary: 1.0} if target.life > 0 else {}
    for outcomes in blows:
        after: Spread = defaultdict(float)
        for life, chance in standing.items():
            after[life] += chance * (1 - sum(share for share, _, _ in outcomes))
            for share, spread, answerable in outcomes:
                for amount, part in spread.items():
                    if amount < life:
                        after[life - amount] += chance * share * part
                    elif answerable and traits_of(target).undead_fortitude:
                        after[1] += chance * share * part * (1 - saves.chance_to_fail(target, "con", 5 + amount, False))
        standing = after
    return max(0, 1 - sum(standing.values())) if target.life > 0 else 0


def _mean(outcomes: Outcomes) -> float:
    return sum(share * amount * chance for share, spread, _ in outcomes for amount, chance in spread.items())


def _blow(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm, unseen: bool) -> tuple[Blow, str]:
    """Out of reach, it is reckoned from where they would have to be."""
    if aim.can_reach(arm, space.feet(fight, attacker, target)):
        return Blow(unseen=unseen), ""
    feet = arm.near or arm.reach or 0
    return Blow(distance=feet, unseen=unseen), f"From {feet} ft"


def of_attacks(fight: Fight, attacker: Fighter, target: Fighter, weapon_chosen: bool, unseen: bool) -> list[Odds]:
    if attacker.turn != "up" or not economy.attacks_left(attacker):
        attacker = attacker.but(kit=kit_of(attacker).but(turn=Turn()))
    sheet = sheet_of(attacker)
    weapons = [attacker.weapon] if weapon_chosen else list(dict.fromkeys([attacker.weapon, *range(len(sheet.weapons))]))
    theirs = sheet_of(target).arm(target.weapon)
    back = _of_weapon(fight, target, attacker, theirs, _blow(fight, target, attacker, theirs, False)[0])
    hurt_back = sum(share * (1 - spread.get(0, 0)) for share, spread, _ in back) if target.standing else 0
    found = []
    for weapon in weapons[:_WAYS_SHOWN]:
        arm = sheet.arm(weapon)
        blow, assumes = _blow(fight, attacker, target, arm, unseen)
        first, rest = _of_weapon(fight, attacker, target, arm, blow), _then(fight, attacker, target, arm)
        later = [
            _of_weapon(fight, attacker, target, one, _blow(fight, attacker, target, one, False)[0]) for one in rest
        ]
        notes = [assumes, *aim.aim(fight, attacker, target, arm, (), blow).test.notes()]
        if any(one != arm for one in rest):
            notes.append(f"then {listing(one.name for one in rest)}")
        found.append(
            Odds(
                way=arm.name,
                hit=sum(share for share, _, _ in first),
                damage=_mean(first),
                drop=_drop_within([first], target),
                hurt_back=hurt_back,
                attacks=1 + len(rest),
                drop_in_turn=_drop_within([first, *later], target),
                assumes=" · ".join(filter(None, notes)),
            )
        )
    return found


def _then(fight: Fight, attacker: Fighter, target: Fighter, arm: Arm) -> list[Arm]:
    """The attacks that would follow this one in the same action."""
    sheet, kit = sheet_of(attacker), kit_of(attacker)
    after = attacker.but(kit=kit.but(turn=kit.turn.but(made=(*kit.turn.made, arm.name))))
    if not sheet.routines:
        return [arm for _ in range(economy.attacks_left(after))]
    worth = {w: promises.of_attack(fight.but(grid=None), after, target, w) for w in economy.weapons_allowed(after)}
    return list(map(sheet.arm, promises.best_routine(after, worth)[1]))


def of_spell(fight: Fight, caster: Fighter, spell: FifthSpell, target: Fighter) -> Odds:
    power, _ = areas.power_now(caster, spell)
    if power.strikes or power.gives == "pool" or power.also == "arm":
        raise Refusal(f"{spell.name} has no odds of its own.")
    packs, nature, way = magic.packs_of(caster, power), magic.nature_of(spell), f"Cast {spell.name}"
    if magic.is_unmoved(power, target) or magic.is_proof(caster, spell.name, power, target):
        return Odds(way=way, hit=0, hurt_back=None, assumes="It does not affect them")
    halved = _spread(target, packs, nature, halved="half") if power.half else _NOTHING
    shots, answerable = power.shots or 1, not _is_radiant(packs)
    if power.attack:
        known = aim.aim(fight, caster, target, magic.as_arm(spell.name, power), sheet_of(caster).spell_attack, Blow())
        outcomes = _rolled(target, known, packs, nature, "", _NOTHING)
        works = sum(share for share, _, _ in outcomes)
    else:
        works, cover = 1.0, magic.cover_against(fight, spell, target)
        if power.save:
            works = saves.chance_to_fail(target, power.save, magic.dc_of(caster, power), power.magical, cover)
        whole = _spread(target, [pack for _ in range(shots) for pack in packs], nature)
        outcomes, shots, halved = [(works, whole, answerable)], 1, whole if power.regardless else halved
    cast = chance_of(spell)
    outcomes.append((1 - works, halved, answerable))
    notes = ["A hit is a failed save" if power.save else "", *(f"It leaves {i.name}" for i in power.inflicts[:1])]
    return Odds(
        way=way,
        hit=cast * works,
        damage=cast * _mean(outcomes),
        drop=cast * (works if power.also in ("kill", "drop") else _drop_within([outcomes], target)),
        hurt_back=None,
        attacks=shots,
        drop_in_turn=cast * _drop_within([outcomes for _ in range(shots)], target),
        assumes=" · ".join(filter(None, notes)),
    )
