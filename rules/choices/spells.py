"""Whom, or where, a saved spell could be cast on."""

from rules.choices.verbs import AT_SQUARE
from rules.core.magic import spell_choice, spells
from rules.core.system import Centre, Offer, System
from rules.core.view import View
from rules.model.fight import Fight, Fighter
from rules.model.spell import Spell
from rules.refusal import listing
from rules.wording.terms import life

_TARGETS_NAMED = 4  # in a button's id; beyond that they are worked out again as it is tapped


def _cast(label: str, spell: Spell, on: int | str = AT_SQUARE, about: str = "") -> Offer:
    return Offer(label, "✨", "aim", f"{on} {spell.name}", about=about)


def _deed(spell: Spell) -> str:
    return spell.name if spell.is_feature else f"Cast {spell.name}"


def _names(fighters: list[Fighter], most: int = 2) -> str:
    return listing((fighter.name for fighter in fighters), most=most)


def without_asking(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> Offer | None:
    """The casting, if there is only one way that it could be meant."""
    if not spell.needs_target:
        return _cast(_deed(spell), spell)
    if spell_choice.is_for_oneself(fight, seen, system, caster, spell) or (fight.grid and system.surrounds(spell)):
        return _cast(_deed(spell), spell, caster.id if spell.helpful else AT_SQUARE)
    return None


def at_centre(caster: Fighter, spell: Spell, centre: Centre) -> Offer:
    """Friends are named first, since a menu may cut the rest short."""
    friends = [fighter for fighter in centre.caught if fighter.side == caster.side]
    foes = _names([fighter for fighter in centre.caught if fighter.side != caster.side], most=4)
    about = f"⚠️ Catches {_names(friends, 3)} of your side, with {foes}" if friends else f"Catches {foes}"
    about += f", and spares {_names([*centre.spared])}" if centre.spared else ""
    return _cast(f"Aim at {centre.square}", spell, AT_SQUARE + centre.square, about)


def on_target(seen: View, system: System, caster: Fighter, spell: Spell, target: Fighter) -> Offer:
    """One on the wrong side for the spell is marked."""
    label, side = target.name, target.side
    if target.side == caster.side and spell.harmful:
        label, side = f"{label} (ally)", "⚠️ On your side"
    elif target.side != caster.side and spell.helpful:
        label, side = f"{label} (enemy)", "⚠️ Not on your side"
    return _cast(label, spell, target.id, f"{side} · {life(seen.vitals(target), system)}")


def likeliest_casting(fight: Fight, seen: View, system: System, caster: Fighter, spell: Spell) -> Offer | None:
    if not spell.needs_target:
        return _cast(_deed(spell), spell)
    if (centres := system.centres(fight, seen.fighters, caster, spell)) is not None:
        centre = spell_choice.safe_centre(centres, caster)
        return centre and _cast(f"{_deed(spell)} on {_names([*centre.caught])}", spell, AT_SQUARE + centre.square)
    target = spell_choice.best_target(fight, seen, system, caster, spell)
    return _cast(f"{_deed(spell)} on {target.name}", spell, target.id) if target else None


def repeat(fight: Fight, seen: View, system: System, caster: Fighter) -> Offer | None:
    """Their last spell again. An area is aimed afresh as it is tapped."""
    if not (spell := spell_choice.last_spell(system, caster)):
        return None
    if (centres := system.centres(fight, seen.fighters, caster, spell)) is not None:
        centre = spell_choice.safe_centre(centres, caster)
        return centre and Offer(f"{_deed(spell)} on {_names([*centre.caught])}", "✨", "again")
    if not (found := spell_choice.again(fight, seen, system, caster)):
        return None
    targets = found[1]
    ids = " ".join(str(target.id) for target in targets) if len(targets) <= _TARGETS_NAMED else ""
    return Offer(_deed(spell) + (f" on {_names(targets)}" if targets else ""), "✨", "again", ids)


def healing_for(seen: View, system: System, patient: Fighter) -> Offer | None:
    """Once no enemy is left: the most plentiful healing that a player's fighter has for one of the fallen."""
    cures = [
        (healer, spell)
        for healer in seen.fighters
        if healer.player and healer.standing and healer.side == patient.side
        for spell in spells.castable(system, healer)
        if spell.heals and spell.needs_target
    ]
    if not cures:
        return None

    def scarcity(cure: tuple[Fighter, Spell]) -> float:
        left = system.uses_left(*cure)
        return 0 if left is None else 1 / left

    healer, spell = min(cures, key=scarcity)
    label = f"{spell.name} on {patient.name} ({healer.name})"
    return Offer(label, "💚", "tend", f"{healer.id} {patient.id} {spell.name}")
