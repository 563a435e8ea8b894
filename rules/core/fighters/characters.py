"""Who a character is, and what of them outlasts a fight."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterable

from rules.core.system import System
from rules.core.view import vitals, without_secrets
from rules.model.fight import FOES, PARTY, Fight, Fighter, Origin, Status
from rules.model.party_events import Health
from rules.model.sheet import Sheet
from rules.model.table import Table
from rules.parsing.names import key

LifeRule = Callable[[Fighter, int], tuple[int, Status]]


def life_rule(system: System, table: Table) -> LifeRule:
    return lambda fighter, life: system.settle_life(fighter, life, table.settings)


def present(fight: Fight) -> list[Fighter]:
    """The players', on any side, the NPCs on the party's, and members wherever they have got to.

    A side that all the players share is the party's, whatever it is called, unless it is the foes.
    """
    played = {fighter.side for fighter in fight.fighters if fighter.player}
    sides = {PARTY} | (played - {FOES} if len(played) == 1 else set())
    return [f for f in fight.fighters if f.player or f.side in sides or f.member is not None]


def of(fight: Fight) -> list[Fighter]:
    """In the order that they came, with those who were taken out."""
    return sorted((*present(fight), *fight.departed), key=lambda fighter: fighter.id)


def identity(fighter: Fighter) -> tuple[int | None, str]:
    """A player's character is known by their sheet, whatever a fight calls them. NPCs may share one."""
    return fighter.player, key(fighter.sheet.name if fighter.player else fighter.name)


def same_character(one: Fighter, other: Fighter) -> bool:
    if one.member is not None and other.member is not None:
        return one.member == other.member
    return identity(one) == identity(other)


def members_for(fight: Fight, members: Iterable[Fighter]) -> dict[int, Fighter]:
    """By fighter, the member that they were brought as, or else are a fresh copy of. No two share one."""
    free = {member.id: member for member in members}
    cast = of(fight)
    found = {f.id: free.pop(f.member) for f in cast if f.member is not None and f.member in free}
    for fighter in cast:
        namesakes = [member for member in free.values() if identity(member) == identity(fighter)]
        if fighter.id not in found and namesakes:
            found[fighter.id] = free.pop(min(namesakes, key=lambda member: member.name != fighter.name).id)
    return found


def shortfall(fighter: Fighter) -> int:
    return fighter.max_life - fighter.life


def _health(fighter: Fighter) -> tuple[object, ...]:
    effects = [effect.but(counting=False, caster=None) for effect in fighter.effects]
    return shortfall(fighter), fighter.status == "dead", effects, sorted(fighter.spent.items())


def same_health(one: Fighter, other: Fighter) -> bool:
    """Whatever their sheets."""
    fresh = one.sheet.new_kit()
    return _health(one) == _health(other) and one.kit.carried_into(fresh) == other.kit.carried_into(fresh)


def fingerprint(fighter: Fighter) -> str:
    """It changes when they do, in anything but their sheet."""
    lasting = (_health(fighter), role_of(fighter), fighter.kit.carried_into(fighter.sheet.new_kit()))
    return hashlib.blake2b(repr(lasting).encode(), digest_size=6).hexdigest()


def role_of(fighter: Fighter) -> dict[str, object]:
    """Who they are to the table."""
    return {name: getattr(fighter, name) for name in ("name", "side", "player", "hidden")}


def fresh_copy(fighter: Fighter) -> Fighter:
    """The same person, with nothing that has ever befallen them."""
    sheet = fighter.sheet
    return Fighter(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        life=fighter.max_life,
        max_life=fighter.max_life,
        member=fighter.member,
        origin=fighter.origin and fighter.origin.but(last_played=None),
        sheet=sheet,
        kit=sheet.new_kit(),
        weapon=0 if sheet.weapons else None,
    ).but(**role_of(fighter))


def detached(fighter: Fighter) -> Fighter:
    """A copy for someone else to keep, which no saved sheet will reach."""
    origin = fighter.origin or Origin(joined_by=fighter.player)
    return fighter.but(origin=Origin(joined_by=origin.joined_by))


def differs_from_fresh(fighter: Fighter) -> bool:
    """Whether anything has befallen them that outlasts a fight."""
    return not same_health(fighter, fresh_copy(fighter))


def out_of_fight(fighter: Fighter, rule: LifeRule) -> Fighter:
    """With nothing of the fight that they were in: no place, no turn, and no tally."""
    return fresh_copy(fighter).but(
        life=fighter.life,
        status=rule(fighter, fighter.life)[1] if fighter.has_left else fighter.status,
        effects=tuple(e.but(counting=False, caster=None if e.lasting else e.caster) for e in fighter.effects),
        spent=fighter.spent,
        kit=fighter.kit.carried_into(fighter.sheet.new_kit()),
    )


def after_fight(fighter: Fighter, rule: LifeRule) -> Fighter:
    """And with the timed effects lapsed."""
    member = out_of_fight(fighter, rule)
    return member.but(effects=tuple(effect for effect in member.effects if effect.lasting))


def short_by(fighter: Fighter, points: int, rule: LifeRule) -> Fighter:
    """That far short of full, or as near as leaves them alive: no bookkeeping kills, or raises the dead."""
    if fighter.status == "dead":
        return fighter
    wanted = fighter.max_life - points
    spared = bisect_left(range(wanted, 1), True, key=lambda life: rule(fighter, life)[1] != "dead")
    life, status = rule(fighter, wanted + spared)
    return fighter.but(life=life, status=fighter.status if fighter.has_left else status)


def with_sheet(fighter: Fighter, sheet: Sheet, rule: LifeRule) -> Fighter:
    """They stay as many points short of full. A maximum that a GM set holds until the sheet's own changes."""
    old = fighter.sheet
    if sheet == old:
        return fighter
    in_hand = None if fighter.weapon is None else sheet.weapon_index(fighter.weapon_name)
    if in_hand is None and sheet.weapons and (fighter.weapon is not None or not sheet.fights_unarmed):
        in_hand = 0
    in_place = all(
        fighter.kit.carries(n) or sheet.weapon_index(weapon.name) == n for n, weapon in enumerate(old.weapons)
    )
    kit = fighter.kit if in_place and fighter.kit.suits(sheet) else fighter.kit.carried_into(sheet.new_kit())
    changed = fighter.but(sheet=sheet, kit=kit, weapon=in_hand if in_hand is None or kit.carries(in_hand) else None)
    if sheet.life == old.life:
        return changed
    return short_by(changed.but(max_life=sheet.life), shortfall(fighter), rule)


def health(fighter: Fighter, table: Table) -> Health:
    """As much of it as the whole channel may know."""
    known = vitals(fighter, table)
    known = known.but(life=None, max_life=None) if known.veiled else known
    effects = tuple(effect.name for effect in without_secrets(fighter).effects)
    spent = bool(fighter.player and fighter.spent)
    return Health(name=fighter.name, player=fighter.player, vitals=known, effects=effects, spent=spent)
