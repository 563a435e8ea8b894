"""Casting a spell, in any game: who may be its targets, and what it does to them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import MappingProxyType

from rules.core import attacks, effects, harm, percentile
from rules.core.movement import ground
from rules.core.play import Play, who
from rules.core.reactions import asking, triggers
from rules.core.system import System
from rules.core.view import in_sight
from rules.dice import Part
from rules.dice.notation import parse_amount, stored_amount
from rules.model.events import SpellCast
from rules.model.fight import Effect, Fight, Fighter
from rules.model.reaction_events import Forestalled
from rules.model.spell import DICE_OPTIONS, Spell
from rules.parsing.names import key
from rules.parsing.values import Column, read_values
from rules.refusal import Refusal

NO_OPTIONS: Mapping[str, object] = MappingProxyType({})
READIED, PAID = "readied", "paid"  # among a casting's options: it was held, and with what slot it was paid for then


def can_cast(system: System, fighter: Fighter, spell: Spell) -> bool:
    return system.uses_left(fighter, spell) != 0


def require_uses(system: System, caster: Fighter, spell: Spell) -> None:
    if not can_cast(system, caster, spell):
        usual = f"{caster.name} has no uses of {spell.name} left. Do something else; /rest brings them back."
        raise Refusal(system.why_spent(caster, spell) or usual)


def castable(system: System, fighter: Fighter) -> list[Spell]:
    return [spell for spell in fighter.sheet.spells if can_cast(system, fighter, spell)]


def timely(system: System, fighter: Fighter) -> list[Spell]:
    """Those that what is left of the turn allows. A parry has no time but an attack's."""
    return [s for s in castable(system, fighter) if system.has_time_for(fighter, s) and not s.is_fleeting]


def may_target(fight: Fight, caster: Fighter, spell: Spell, target: Fighter) -> bool:
    """Of those who can be seen. Menus and automatic play offer no others."""
    possible = target.in_play and not (spell.harmful and target.id == caster.id)
    return possible and not ground.walled_off(fight, caster, target)


def cast(
    play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter], options: Mapping[str, object] = NO_OPTIONS
) -> None:
    """All but the end of the turn. `options` are those that only the game understands."""
    caster = play.current(caster)
    saved = caster.sheet.spell(spell.name)
    if options.get(PAID) is None:
        require_uses(play.system, caster, spell)
    follows, casts = play.system.readied_follows, play.system.is_casting(caster, spell)
    if casts and not follows and _is_forestalled(play, caster, lambda: cast(play, caster, spell, targets, options)):
        return
    caster = play.current(caster)
    if not in_sight(caster) and any(map(in_sight, targets)):
        caster = attacks.reveal(play, caster)
    targets = [play.current(target) for target in targets]
    for target in targets:
        play.require_nameable(caster, target)
        if not options.get("at"):  # an area spreads from its own square
            ground.require_clear_line(play.fight, caster, target)
    caster = _remember(play, caster, spell, saved, targets)
    outer, play.rolling_for = play.rolling_for, f"spell {caster.id}"
    play.system.cast(play, caster, spell, targets, options)
    play.rolling_for = outer
    for target in targets:
        asking.answer_harm(play, target, caster)
    if casts and follows:
        triggers.set_off(play, caster, triggers.watching(play, play.current(caster), "casts"))


def _remember(play: Play, caster: Fighter, spell: Spell, saved: Spell | None, targets: Sequence[Fighter]) -> Fighter:
    """What they cast and at whom, for the buttons of their next turn."""
    aside = spell.is_reaction or spell.is_feature  # and so not what they would most likely do again
    if not (caster.cast_last or aside):
        caster = play.change(caster, cast_last=True)
    if saved and not aside:
        caster = play.change(caster, last_spell=saved.name, last_spell_targets=tuple(target.id for target in targets))
    if spell.harmful and targets and targets[0].side != caster.side:
        caster = play.change(caster, last_target=targets[0].id)
    return caster


def _is_forestalled(play: Play, caster: Fighter, casting: Callable[[], None]) -> bool:
    """By the readied actions that it sets off."""
    watchers = triggers.watching(play, caster, "casts")
    if not (watchers and triggers.ahead_of(play, caster, watchers, casting)):
        return False
    if play.system.is_alert(play.fight, play.current(caster)):
        return False
    play.emit(Forestalled(who=who(caster), deed="spell"))
    return True


def spend(play: Play, caster: Fighter, spell: Spell) -> None:
    if spell.uses is not None:
        spent = play.current(caster).spent
        play.change(caster, spent={**spent, key(spell.name): spent.get(key(spell.name), 0) + 1})


def announcement(play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter]) -> SpellCast:
    """For once its use has been spent."""
    saved = caster.sheet.spell(spell.name)
    return SpellCast(
        who=who(caster),
        spell=spell.name,
        targets=tuple(map(who, targets)),
        uses_left=play.system.uses_left(play.current(caster), spell) if caster.player else None,
        unsaved=None if saved else spell.cells(),
    )


def resolve(play: Play, caster: Fighter, spell: Spell, targets: Sequence[Fighter]) -> None:
    """A spell as its caster describes it: an optional chance, then damage, healing and an effect."""
    numbers, damage_type = caster.sheet.numbers(), harm.type_named(play, spell.damage_type)
    columns = {option: Column(option, partial(parse_amount, values=numbers)) for option in DICE_OPTIONS}
    amounts = read_values(columns, {option: getattr(spell, option) for option in DICE_OPTIONS})
    damage, healing = amounts.get("damage"), amounts.get("heal")
    effect = effect_of(caster, spell)
    spend(play, caster, spell)
    check = None
    if spell.chance is not None:
        others = targets or [fighter for fighter in play.public.fighters if fighter.player]
        opposed = next((other.side for other in others if other.side != caster.side), None)
        check = percentile.check(play, "Chance", (Part("", spell.chance),), caster.side, opposed)
    told = announcement(play, caster, spell, targets).but(check=check)
    if spell.is_reaction and play.fight.phase == "fighting":
        play.change(caster, reacted=True)
        told = told.but(used=True, notes=("reaction",))
    play.emit(told)
    if check and not check.success:
        return
    if spell.sustained:
        effects.end_sustained(play, caster)
    hurt, mended = (amount.roll(play.dice) if amount else () for amount in (damage, healing))
    for target in targets:
        if damage and hurt:
            harm.damage(play, target, hurt, damage_type, None, caster, harm.word_in(damage))
        if mended:
            harm.heal(play, target, mended)
        if effect:
            effects.afflict(play, target, effect)


def effect_of(caster: Fighter, spell: Spell) -> Effect | None:
    if (name := spell.effect_name) is None:
        return None
    numbers, until_caster = caster.sheet.numbers(), spell.until == "caster"
    return Effect(
        name=name,
        rounds=spell.rounds or (1 if until_caster else None),
        modifier=spell.modifier,
        damage=spell.turn_damage and stored_amount(spell.turn_damage, numbers),
        heal=spell.turn_heal and stored_amount(spell.turn_heal, numbers),
        skip=spell.skip,
        defense=spell.defense,
        armour=spell.armour,
        helpless=spell.helpless,
        does=spell.does,
        caster=caster.id if until_caster or spell.sustained or spell.turn_damage else None,
        until_caster=until_caster,
        sustained=spell.sustained,
    )


def sustained_by(fighters: Sequence[Fighter], caster: Fighter) -> str | None:
    borne = (effect for fighter in fighters for effect in fighter.effects)
    effect = next((effect for effect in borne if effect.sustained and effect.caster == caster.id), None)
    if effect is None:
        return None
    return (effect.own.spell() if effect.own else None) or effect.name
