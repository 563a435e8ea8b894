"""Which spell is worth casting, and on whom. Menus, orders and the autopilot all ask here."""

from collections.abc import Sequence

from rules.core import damage_rules, harm
from rules.core.magic import spells
from rules.core.system import Centre, System
from rules.core.view import View, condition
from rules.dice import Part, total
from rules.dice.notation import parse_amount
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.parsing.names import key

TURNS_COUNTED = 3  # of a lasting effect, since few fights outlast it by more
WORST_FIRST = ("dead", "down", "bloodied", "hurt", "unhurt")


def _bears(target: Fighter, spell: Spell) -> bool:
    name = spell.effect_name
    return name is not None and any(key(effect.name) == key(name) for effect in target.effects)


def would_work(spell: Spell, target: Fighter) -> bool:
    """Whether it would change anything about this target."""
    if spell.heals:
        return target.healable > 0
    return target.standing and bool(spell.damage or not _bears(target, spell))


def would_help(caster: Fighter, spell: Spell, target: Fighter) -> bool:
    own_side = target.side == caster.side
    return (not own_side if spell.harmful else own_side or not spell.helpful) and would_work(spell, target)


def candidates(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> list[Fighter]:
    """Everyone whom it could be cast on, the likeliest first."""

    def unlikelihood(target: Fighter) -> tuple[float, ...]:
        vitals = seen.vitals(target)
        wounds = WORST_FIRST.index(condition(target)), (vitals.life or 0) / (vitals.max_life or 1)
        own_side, needless = target.side == caster.side, not system.would_help(fight, caster, spell, target)
        if spell.heals:
            return needless, not own_side, *wounds
        favourite = caster.id if spell.helpful else caster.last_target
        return needless, own_side != spell.helpful, target.id != favourite, wounds[0]

    return sorted((f for f in seen.fighters if system.may_target(fight, caster, spell, f)), key=unlikelihood)


def best_target(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> Fighter | None:
    """None if the spell would be needless."""
    ranked = candidates(fight, seen, system, caster, spell)
    return ranked[0] if ranked and system.would_help(fight, caster, spell, ranked[0]) else None


def safe_centre(centres: Sequence[Centre], caster: Fighter) -> Centre | None:
    """One tap may aim an area only where it spares the caster's side."""
    return next((centre for centre in centres if all(f.side != caster.side for f in centre.caught)), None)


def is_for_oneself(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> bool:
    """There is nobody else whom it could be meant for."""
    friends = (f for f in seen.fighters if f.side == caster.side and system.may_target(fight, caster, spell, f))
    return spell.helpful and [friend.id for friend in friends] == [caster.id]


def last_spell(system: System, caster: Fighter) -> Spell | None:
    """If it can be cast again now."""
    spell = caster.sheet.spell(caster.last_spell) if caster.last_spell else None
    return spell if spell and spells.can_cast(system, caster, spell) and system.has_time_for(caster, spell) else None


def again(fight: Fight, seen: View, system: System, caster: Fighter) -> tuple[Spell, list[Fighter]] | None:
    """The fighter's last spell and its targets now: the same ones while that makes sense, but for healing."""
    if not (spell := last_spell(system, caster)):
        return None
    if not spell.needs_target:
        needless = spell.heals and not system.would_help(fight, caster, spell, caster)
        return None if needless else (spell, [])
    useful = [f for f in candidates(fight, seen, system, caster, spell) if system.would_help(fight, caster, spell, f)]
    same = [target for target in useful if target.id in caster.last_spell_targets]
    targets = useful[: len(caster.last_spell_targets) or 1] if spell.heals else same or useful[:1]
    return (spell, targets[: system.most_targets(caster, spell)]) if targets else None


def likeliest(seen: View, system: System, caster: Fighter) -> list[Spell]:
    """The last one cast, healing if an ally needs it badly, harm, and then the rest, each in the sheet's order."""
    urgent = bool(_in_need(seen.fighters, caster))

    def unlikelihood(spell: Spell) -> tuple[bool, ...]:
        return spell.name != caster.last_spell, not (urgent and spell.heals), not spell.harmful

    return sorted(spells.timely(system, caster), key=unlikelihood)


def _in_need(fighters: Sequence[Fighter], caster: Fighter) -> list[Fighter]:
    return [f for f in fighters if f.side == caster.side and condition(f) in ("down", "bloodied")]


def chance_of(spell: Spell) -> float:
    return 1 if spell.chance is None else min(spell.chance, 100) / 100


def _average(amount: str | None, caster: Fighter) -> float:
    return parse_amount(amount, caster.sheet.numbers()).average if amount else 0


def soaked(system: System, spell: Spell, target: Fighter) -> int:
    """What the target's armour, worn or conjured, takes off the spell's damage."""
    if not spell.damage_type:
        return 0
    code = harm.type_code(system, spell.damage_type)
    worn: Part = target.sheet.armour_against(code or spell.damage_type.upper())
    return worn.value + total(target.effect_parts("armour"))


def harm_promised(fight: Fight, system: System, caster: Fighter, spell: Spell, target: Fighter) -> float:
    """The damage that it is expected to do, or to prevent."""
    promised = max(0, _average(spell.damage, caster) - soaked(system, spell, target)) if spell.damage else 0
    if spell.damage and target.effects:
        kind = spell.damage_type or harm.word_in(parse_amount(spell.damage, caster.sheet.numbers()))
        promised = damage_rules.against_type(target, kind, system.damage_types).average(promised)
    if spell.effect_name and not _bears(target, spell):
        turns = min(spell.rounds or TURNS_COUNTED, TURNS_COUNTED)
        promised += turns * _average(spell.turn_damage, caster)
        if spell.skip and not any(effect.skip for effect in target.effects):
            promised += turns * system.attack_promise(fight, target, caster)
    return chance_of(spell) * promised


def choose(
    fight: Fight, seen: View, system: System, caster: Fighter, enemy: Fighter | None
) -> tuple[Spell, Fighter] | None:
    """The autopilot's choice: healing for a bloodied ally, else harm to `enemy` that promises more than an attack."""
    known = [spell for spell in spells.castable(system, caster) if not spell.is_reaction]
    if spells.sustained_by(fight.fighters, caster):
        known = [spell for spell in known if not spell.sustained]
    cures = [spell for spell in known if spell.heals]
    if cures and (in_need := _in_need(seen.fighters, caster)):
        cure = max(cures, key=lambda spell: chance_of(spell) * _average(spell.heal, caster))
        if (patient := best_target(fight, seen, system, caster, cure)) and patient in in_need:
            return cure, patient
    return _best_harm(fight, seen, system, caster, enemy, [spell for spell in known if spell.harmful])


def _best_harm(
    fight: Fight, seen: View, system: System, caster: Fighter, enemy: Fighter | None, harmful: list[Spell]
) -> tuple[Spell, Fighter] | None:
    best, most = None, None
    for spell in harmful:
        in_reach = enemy is not None and system.may_target(fight, caster, spell, enemy)
        if not (target := enemy if in_reach else best_target(fight, seen, system, caster, spell)):
            continue
        if most is None:
            most = max(0, system.attack_promise(fight, caster, enemy)) if enemy else 0
        if (promised := system.spell_promise(fight, caster, spell, target)) > most:
            best, most = (spell, target), promised
    return best
