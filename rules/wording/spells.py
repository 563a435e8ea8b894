"""A saved spell or an effect, in a line of a menu."""

from rules.core import spells
from rules.core.system import System
from rules.model.fight import Effect, Fighter
from rules.model.spell import Spell
from rules.refusal import counted
from rules.wording.terms import effect_words


def gist(system: System, caster: Fighter, spell: Spell) -> str:
    """Plain text, for a menu: 2 uses left · 70% · 2d6+2 damage."""
    left = system.uses_left(caster, spell)
    terms = [] if left is None else [f"{counted(left, 'use')} left"]
    if own := caster.sheet.spell_words(spell):
        return " · ".join([*terms, own])
    if spell.chance is not None:
        terms.append(f"{spell.chance}%")
    if spell.damage:
        terms.append(f"{spell.damage} damage")
    if spell.heal:
        terms.append(f"heals {spell.heal}")
    if effect := spells.effect_of(caster, spell):
        terms.append(f"{effect.name} ({effect_words(effect, system)})")
    return " · ".join(terms) or "Just words"


def effect_label(effect: Effect, system: System) -> str:
    return f"{effect.name} ({effect_words(effect, system)})"[:100].strip()
