"""All that is known of a spell or a save action before its dice. The engine, odds and estimates all read it."""

from rules.core.system import Blow
from rules.dice import Parts, nonzero
from rules.dice.notation import parse_amount
from rules.games.fifth.combat import active, damage, matchup, saves, shaping, space
from rules.games.fifth.combat.damage import DamageRoll, Nature, Pack
from rules.games.fifth.combat.matchup import Matchup, Threat
from rules.games.fifth.combat.state import kit_of, sheet_of
from rules.games.fifth.model.effects import CASTINGS
from rules.games.fifth.model.events import Remark
from rules.games.fifth.model.kit import Proof
from rules.games.fifth.model.powers import Arm, Power
from rules.games.fifth.model.spell import FifthSpell
from rules.games.fifth.model.terms import MELEE_FEET
from rules.model.fight import Fight, Fighter
from rules.model.rule import Forbid, Immune, Moment


def dc_of(caster: Fighter, power: Power) -> int:
    return max(1, power.dc or sheet_of(caster).spell_dc)


def modifier(caster: Fighter, power: Power) -> Parts:
    return nonzero(sheet_of(caster).casting_modifier) if power.adds_modifier else ()


def damage_of(caster: Fighter, spell: FifthSpell, power: Power, first: bool = True) -> DamageRoll:
    """Of one ray or dart."""
    dice = () if power.also == "arm" else power.damage
    if spell.damage:  # a home-made spell's dice may name its caster's values
        numbers = caster.sheet.numbers()
        packs = tuple(Pack(parse_amount(part.dice, numbers), part.type) for part in dice)
    else:
        packs = damage.packs(dice, modifier(caster, power))
    return shaping.damage(caster, spell, DamageRoll(packs, Nature(spell=spell.own is None)), first)


def matchup_of(
    fight: Fight,
    caster: Fighter,
    target: Fighter,
    spell: FifthSpell,
    power: Power,
    unseen: bool = False,
    first: bool = True,
) -> Matchup:
    feet = space.ANY_RANGE if power.feet is None else max(power.feet, MELEE_FEET)
    arm = Arm(name=spell.name, spell=True, reach=feet if power.attack == "melee" else None, near=feet, far=feet)
    bonus, own = sheet_of(caster).spell_attack, damage_of(caster, spell, power, first)
    known = matchup.describe(fight, caster, target, arm, Blow(unseen=unseen), bonus, own)
    return known._replace(on_miss=known.on_hit._replace(halved="half on a miss")) if power.half else known


def threat_of(
    fight: Fight, caster: Fighter, target: Fighter, spell: FifthSpell, power: Power, darts: int = 0
) -> Threat:
    save, own = None, damage_of(caster, spell, power)
    if power.save and not power.shots and not matchup.is_futile(target, power):
        cover = () if _forbids(spell, "cover", target) else space.cover(fight, target)
        grave = bool(power.inflicts and not power.damage) or power.also in ("kill", "drop")
        save = saves.Demand(
            power.save, dc_of(caster, power), power.magical, grave, cover, against=saves.at_stake(power)
        )
        save = save.among(fight, target)
    if power.shots:
        later = damage_of(caster, spell, power, first=False).packs
        own = own._replace(packs=own.packs + later * (darts - 1) if darts else ())
    return Threat(power, save, own, matchup.evasion(target, power))


def _forbids(spell: FifthSpell, at: Moment, target: Fighter) -> bool:
    if spell.own or spell.name not in CASTINGS:
        return False
    facts = {f"immune to {name}": True for name in sheet_of(target).condition_immunities}
    rules = (rule for rule in CASTINGS[spell.name] if isinstance(rule, Forbid) and rule.at == at)
    return any(active.Active(rule, spell.name).holds(facts) for rule in rules)


def why_spared(caster: Fighter, spell: FifthSpell, target: Fighter) -> Remark | None:
    power = spell.power
    if power.once and Proof(caster.id, spell.name) in kit_of(target).proof:
        return "proof"
    lacking = power.needs is not None and not active.bears(target, power.needs)
    immune = not spell.own and any(i.rule.to == spell.name for i in active.find(target, Immune, "affliction"))
    spared = lacking or immune or matchup.is_spared(target, power) or _forbids(spell, "affliction", target)
    return "unaffected" if spared else None


def stops(target: Fighter, power: Power) -> bool:
    """It is aimed at them all the same."""
    if power.shots and not power.attack:
        return active.is_immune(target, "darts")
    return power.gives == "pool" and active.is_immune(target, "pools")


def cannot_affect(caster: Fighter, spell: FifthSpell, target: Fighter) -> bool:
    """Whether it can do nothing to this target, however the dice fall."""
    power = spell.power
    futile = matchup.is_futile(target, power) and spell.harmful
    return futile or stops(target, power) or why_spared(caster, spell, target) is not None
