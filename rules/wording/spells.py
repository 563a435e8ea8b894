"""A saved spell or an effect in a few words, for menus, sheets' cards and rulebooks."""

from collections.abc import Iterator, Mapping

from rules.core.magic import spells
from rules.core.system import System
from rules.model.fight import Effect, Fighter
from rules.model.sheet import Sheet
from rules.model.spell import Spell
from rules.refusal import counted
from rules.wording.terms import effect_words


def gist(system: System, caster: Fighter, spell: Spell) -> str:
    """Plain text, for a menu: 2 uses left · 70% · 2d6+2 damage."""
    left = system.uses_left(caster, spell)
    terms = [] if left is None else [f"{counted(left, system.uses_word(caster, spell))} left"]
    if own := caster.sheet.spell_words(spell):
        return " · ".join([*terms, own])
    if spell.is_reaction:
        terms.append("reaction")
    terms += _rolls(spell, system.damage_types)
    if effect := spells.effect_of(caster, spell):
        terms.append(_effect(spell) if spell.is_fleeting else _with_words(effect, system))
    return " · ".join(terms) or "Just words"


def effect_label(effect: Effect, system: System) -> str:
    return _with_words(effect, system)[:100].strip()


def _with_words(effect: Effect, system: System) -> str:
    return f"{effect.name} ({effect_words(effect, system)})"


def spell_figures(spell: Spell, damage_types: Mapping[str, str]) -> str:
    """Such as "2 uses, 70%, 2d6+2 damage". It holds users' text, not yet made plain."""
    words = [counted(spell.uses, "use")] if spell.uses else []
    words += [spell.takes] if spell.takes else []
    own = {option: text for option, text in spell.cells().items() if option not in Spell.columns}
    words += [f"{spell.columns[option].title.lower()} {text}" for option, text in own.items()]
    words += _rolls(spell, damage_types)
    if spell.effect_name:
        words.append(_effect(spell))
    return ", ".join(words) or "no figures"


def figures_on(sheet: Sheet, spell: Spell, damage_types: Mapping[str, str]) -> str:
    """The same, unless the sheet has words of its own for it."""
    own = sheet.spell_words(spell)
    if own is None:
        return spell_figures(spell, damage_types)
    return f"{counted(spell.uses, 'use')}, {own}" if spell.uses else own


def stock_entry(sheet: Sheet, life_word: str, damage_types: Mapping[str, str]) -> str:
    """A sheet that comes with a game, for its rulebook."""
    spells = [f"{spell.name}: {spell_figures(spell, damage_types)}." for spell in sheet.spells]
    return " ".join([f"{sheet.life} {life_word}, {sheet.summary()}.", *spells])


def _rolls(spell: Spell, damage_types: Mapping[str, str]) -> Iterator[str]:
    if spell.chance is not None:
        yield f"{spell.chance}%"
    if spell.damage:
        kind = spell.damage_type and damage_types.get(spell.damage_type, spell.damage_type)
        yield f"{spell.damage} {kind} damage" if kind else f"{spell.damage} damage"
    if spell.heal:
        yield f"heals {spell.heal}"


def _effect(spell: Spell) -> str:
    text = "an effect" if spell.effect is None else spell.effect
    if spell.rounds:
        text += f" for {counted(spell.rounds, 'turn')}"
        if spell.until == "caster":
            text += " of the caster's"
    figures = {
        "sustained": spell.sustained,
        "until the caster's next turn": spell.until == "caster" and not spell.rounds,
    }
    does = ", ".join([*spell.effect_phrases(), *(words for words, given in figures.items() if given)])
    return f"{text} ({does})" if does else text
