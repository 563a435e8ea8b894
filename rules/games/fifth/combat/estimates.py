"""What attacks and spells should do on average. It is quick and rough, for choosing; `odds` is exact."""

from functools import lru_cache

from rules.core.system import Blow
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import active, damage, economy, matchup, saves, shaping, threats
from rules.games.fifth.combat.active import bears
from rules.games.fifth.combat.matchup import Matchup, Threat
from rules.games.fifth.combat.state import sheet_of, with_turn
from rules.games.fifth.model.effects import CONDITIONS, STATES
from rules.games.fifth.model.kit import FRESH_TURN
from rules.games.fifth.model.monster import Routine
from rules.games.fifth.model.powers import Power
from rules.games.fifth.model.spell import FifthSpell
from rules.model.fight import Fight, Fighter
from rules.model.rule import DOWN, Edge, Forbid

_A_CONDITION = 3  # reckoned as this much damage
_TURNS_LOST = 2  # what taking an enemy out of the fight is reckoned to be worth


def of_attack(fight: Fight, attacker: Fighter, target: Fighter, weapon: int | None, feet: int | None = None) -> float:
    arm = sheet_of(attacker).arm(weapon)
    if arm.restricted or (arm.needs and not bears(target, arm.needs)) or matchup.stands_in(attacker, arm):
        return 0
    known = matchup.of_weapon(fight, attacker, target, arm, Blow(distance=feet))
    riders = _A_CONDITION if arm.inflicts and not bears(target, arm.inflicts[0].name) else 0.0
    if threat := known.follow_up:
        fails, hurt = _of_threat(target, threat)
        riders += hurt + (fails * _A_CONDITION if threat.power.inflicts else 0)
    hits, hurt = _of_matchup(known)
    return hurt + hits * riders


def _of_matchup(known: Matchup) -> tuple[float, float]:
    """The chance that it works, and its damage."""
    hits = known.chances()[0]
    missed = known.on_miss.average(known.target) if known.on_miss else 0
    return hits, hits * known.on_hit.average(known.target) + (1 - hits) * missed


def _of_threat(target: Fighter, threat: Threat) -> tuple[float, float]:
    fails, saved = saves.chance_to_fail(target, threat.save), threat.damage_if(saved=True)
    return fails, fails * threat.damage.average(target) + (1 - fails) * (saved.average(target) if saved else 0)


def of_spell(fight: Fight, caster: Fighter, spell: FifthSpell, power: Power, target: Fighter) -> float:
    """The damage that it should do to this one, or keep them from doing."""
    if not spell.harmful or power.restricted or threats.cannot_affect(caster, spell, target):
        return 0
    if target.side == caster.side and target.id != caster.id and shaping.spares_friends(caster, spell):
        return 0
    if power.strikes:
        return of_attack(fight, caster, target, caster.sheet.weapon_index(power.strikes))
    if power.attack:
        works, hurt = _of_matchup(threats.matchup_of(fight, caster, target, spell, power))
    elif power.gives == "pool":
        works, hurt = float(target.life <= parse_amount(power.amount or "0").average / 2), 0
    else:
        works, hurt = _of_threat(target, threats.threat_of(fight, caster, target, spell, power, darts=1))
    if power.also in ("kill", "drop"):
        hurt += works * target.life
    hindrance = works * _hindrance(fight, caster, spell, power, target) if works else 0
    return min(hurt * (power.shots or 1), target.max_life) + hindrance


def _hindrance(fight: Fight, caster: Fighter, spell: FifthSpell, power: Power, target: Fighter) -> float:
    if not power.inflicts or active.incapacitated_by(target):
        return 0
    first = power.inflicts[0]
    if active.is_immune(target, first.name) or any(effect.name == first.name for effect in target.effects):
        return 0
    if power.also == "arm":
        return _TURNS_LOST * damage.average(power.damage)
    share = 1 if spell.skip else max((_share_lost(i.name) for i in power.inflicts if not i.margin), default=0)
    turns = 1 if first.fragile else min(first.rounds or _TURNS_LOST, _TURNS_LOST)
    return share and share * turns * of_turn(fight, target, caster)


@lru_cache(maxsize=128)
def _share_lost(condition: str) -> float:
    """Of its bearer's attacks."""
    entry = CONDITIONS.get(condition) or STATES.get(condition)
    rules = entry.rules if entry else []
    if Forbid("action") in rules:
        return 1
    return 0.3 if any(isinstance(rule, Edge) and (rule.at, rule.sign) == ("attack", DOWN) for rule in rules) else 0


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
    fresh, unmapped = with_turn(attacker, FRESH_TURN), fight.but(grid=None) if fight.grid else fight
    allowed = economy.weapons_allowed(fresh)
    weapons = [weapon for weapon in allowed if weapon is not None or len(allowed) == 1]
    return best_routine(fresh, {weapon: of_attack(unmapped, fresh, target, weapon) for weapon in weapons})[0]
