"""The exact odds of a fighter's harmful spells."""

from contextlib import suppress

from rules.core import damage_rules
from rules.core.magic import spell_choice, spells
from rules.core.percentile import favoured, succeeds
from rules.core.system import Odds, System
from rules.dice.notation import parse_amount
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.refusal import Refusal

MOST_LISTED = 6


def listed(fight: Fight, system: System, caster: Fighter, target: Fighter) -> list[Odds]:
    """The most promising first. One whose dice are too hard to work out is left off."""
    harmful = [spell for spell in spells.castable(system, caster) if spell.harmful]
    harmful.sort(key=lambda spell: -system.spell_promise(fight, caster, spell, target))
    found = []
    for spell in harmful[:MOST_LISTED]:
        with suppress(Refusal):
            found.append(system.spell_odds(fight, caster, spell, target))
    return found


def exact(fight: Fight, system: System, caster: Fighter, spell: Spell, target: Fighter) -> Odds:
    from rules.dice.exact import distribution  # it is slow to load, and seldom needed

    works = 1.0
    if spell.chance is not None:
        boon = favoured(fight, caster.side, target.side)
        works = (min(spell.chance, 99) + succeeds(100, spell.chance, caster.side, boon)) / 100
    totals = distribution(parse_amount(spell.damage, caster.sheet.numbers())) if spell.damage else {}
    soaked = spell_choice.soaked(system, spell, target)
    resisted = damage_rules.against_type(target, spell.damage_type, system.damage_types)
    dealt = [(resisted.dealt(rolled - soaked), chance) for rolled, chance in totals.items()]
    return Odds(
        way=f"Cast {spell.name}",
        hit=works,
        damage=works * sum(damage * chance for damage, chance in dealt),
        drop=works * sum(chance for damage, chance in dealt if damage >= target.life > 0),
        hurt_back=None,
        assumes=f"It leaves {spell.effect_name}" if spell.effect_name else "",
    )
