"""What attacks should do on average. It is quick and rough, for choosing; `odds` is exact."""

from rules.core.system import Blow
from rules.dice import total
from rules.games.fifth.combat import aim, damage, economy, saves
from rules.games.fifth.combat.state import kit_of, sheet_of
from rules.games.fifth.combat.sways import bears
from rules.games.fifth.model.kit import Turn
from rules.games.fifth.model.monster import Routine
from rules.games.fifth.model.powers import Arm
from rules.model.fight import Fight, Fighter

_A_CONDITION = 3  # reckoned as this much damage


def of_attack(fight: Fight, attacker: Fighter, target: Fighter, weapon: int | None, feet: int | None = None) -> float:
    sheet = sheet_of(attacker)
    arm = sheet.arm(weapon)
    if arm.needs and not bears(target, arm.needs):
        return 0
    known = aim.aim(fight, attacker, target, arm, sheet.to_hit(arm), Blow(distance=feet))
    nature = aim.nature_of(attacker, arm)
    packs = aim.weapon_packs(attacker, target, arm, known.melee)
    hurt = sum(max(0, pack.average) * damage.share_through(target, pack.type, nature) for pack in packs)
    return known.test.chances(total(known.ac))[1] * (hurt + _riders(arm, target))


def _riders(arm: Arm, target: Fighter) -> float:
    worth = _A_CONDITION if arm.inflicts and not bears(target, arm.inflicts[0].name) else 0.0
    if (follows := arm.follows) and follows.save:
        fails = saves.chance_to_fail(target, follows.save, follows.dc or 10, False)
        packs = damage.packs(follows.damage)
        hurt = sum(pack.average * damage.share_through(target, pack.type, damage.Nature()) for pack in packs)
        worth += hurt * (fails + (1 - fails) * follows.half / 2) + (fails * _A_CONDITION if follows.inflicts else 0)
    return worth


def best_routine(fighter: Fighter, worth: dict[int | None, float]) -> tuple[float, list[int | None]]:
    """Of what is left of the attack action, using only the weapons that `worth` lists."""
    sheet = sheet_of(fighter)
    by_name = {sheet.arm(weapon).name: weapon for weapon in worth}

    def filled(routine: Routine) -> tuple[float, list[int | None]]:
        usable = [[by_name[name] for name in choices if name in by_name] for choices in routine]
        weapons = [max(choices, key=worth.__getitem__) for choices in usable if choices]
        return sum(map(worth.__getitem__, weapons)), weapons

    return max(map(filled, economy.routines_left(fighter)), key=lambda found: found[0], default=(0, []))


def of_turn(fight: Fight, attacker: Fighter, target: Fighter) -> float:
    """With a whole action, and wherever they would have to stand."""
    fresh, unmapped = attacker.but(kit=kit_of(attacker).but(turn=Turn())), fight.but(grid=None)
    allowed = economy.weapons_allowed(fresh)
    weapons = [weapon for weapon in allowed if weapon is not None or len(allowed) == 1]
    return best_routine(fresh, {weapon: of_attack(unmapped, fresh, target, weapon) for weapon in weapons})[0]
